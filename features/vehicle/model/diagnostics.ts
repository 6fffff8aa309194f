// What is wrong with a vehicle, from the document alone.
import { Box3 } from 'three/src/math/Box3.js';
import type { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { asString } from '../../../core/document/json';
import type { NodeField } from '../../../core/model/components/fields';
import { geometryEntryOf, pointsIn } from '../../../core/model/components/stored-geometry';
import type { ComponentContext } from '../../../core/model/components/traits';
import { labelOf, nodesUnder, type Node } from '../../../core/model/nodes/format';
import { isInside, worldMatrixOf } from '../../../core/model/nodes/placement';
import type { VehicleSettings } from './component';
import { NO_SIZE } from './measure';
import { countMeshes, springsOf, stanceOf, uprightFrame } from './wheels';

const CENTERED = /^(Box|Sphere|Cylinder|Capsule|Torus)(Buffer)?Geometry$/;

/** A pick that names nothing is reported for every component, so not here. */
export function whyNoVehicle(context: ComponentContext, fields: NodeField[]): string | undefined {
  const { format, node, entries, names } = context;
  const unpicked = fields.filter(({ pick }) => !asString(entries(pick.entry))).map(({ label }) => label.toLowerCase());
  if (unpicked.length === fields.length) return 'It has no wheels yet. Pick all four, or choose Guess Wheels.';
  if (unpicked.length) return `It needs four wheels. Pick the ${unpicked.join(' and the ')} one.`;
  const wheels = fields.map((field) => names.picked(node, field));
  if (!wheels.every((wheel) => wheel !== undefined)) return undefined;

  for (const [i, wheel] of wheels.entries()) {
    const about = `${fields[i]!.label}, "${labelOf(format, wheel)}",`;
    const holder = fields.find((_, other) => other !== i && isInside(format, wheel, wheels[other]!));
    if (holder) return `${about} is the ${holder.label.toLowerCase()} wheel too, or part of it. Pick another.`;
    if (!countMeshes(format, wheel, 1)) return `${about} has no mesh. Pick another.`;
  }
  const upright = uprightFrame(worldMatrixOf(format, node));
  if (!upright) return NO_SIZE;
  const hubs = wheels.map((wheel) => storedHub(context, wheel, upright));
  const stance = hubs.every((hub) => hub !== undefined) && stanceOf(hubs);
  return typeof stance === 'string' ? stance : undefined;
}

/** The center of a wheel, from the stored geometry. Nothing where only the built meshes could tell. */
function storedHub({ format, names }: ComponentContext, wheel: Node, frame: Matrix4): Vector3 | undefined {
  const [bounds, point] = [new Box3(), new Vector3()];
  for (const node of nodesUnder(format, wheel)) {
    if ('threeppAsset' in node.value) return undefined;
    if (format.typeOf(node).role !== 'mesh') continue;
    const entry = geometryEntryOf({ format, node, names });
    const points = CENTERED.test(asString(entry.type)) ? [0, 0, 0] : pointsIn(entry);
    if (!points) return undefined;
    const matrix = frame.clone().invert().multiply(worldMatrixOf(format, node));
    for (let at = 0; at < points.length; at += 3)
      bounds.expandByPoint(point.fromArray(points, at).applyMatrix4(matrix));
  }
  return bounds.getCenter(point);
}

export function springProblem(settings: VehicleSettings): string | undefined {
  const { stiffness, damping } = springsOf(settings);
  if (stiffness === settings.stiffness && damping === settings.damping) return undefined;
  const [most, mostDamping] = [stiffness, damping].map(Math.floor);
  return `Its springs are too hard for ${settings.mass} kg, so Play softens them. Use a stiffness of at most ${most} and a damping of at most ${mostDamping}.`;
}
