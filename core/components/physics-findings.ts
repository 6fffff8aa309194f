// What is wrong with a body. Problems and the console of Play say it in the same words.
import type { Matrix4 } from 'three';
import { asList, asObject, asString, type Json, type JsonObject } from '../document/json';
import { worldMatrixOf } from '../formats/placement';
import { isFlat } from './flatness';
import type { PhysicsSettings } from './physics';
import type { Carrier } from './traits';

export const FLAT_HULL = 'Its mesh is flat, so it has no hull and collides as a thin box. Choose the Box shape.';
export const TRIGGER_HULL =
  'A trigger needs an inside, so it is a convex hull and not its triangles. Choose Convex pieces to keep a hollow.';

/** @param world The node's world matrix. */
export function bodyFaults({ body, shape, trigger }: PhysicsSettings, world: Matrix4): string[] {
  const volume = world.determinant();
  const faults = [
    volume === 0 && 'It has a scale of 0, so its collider is only 2 mm thick. Give it a size.',
    volume < 0 &&
      'It has a mirrored scale. Its collider is mirrored too, but may not be in threepp. Make the scale positive.',
    shape === 'trimesh' &&
      (trigger
        ? TRIGGER_HULL
        : body === 'dynamic' &&
          'A triangle mesh cannot be dynamic, so it is static. Choose Convex hull to let it move.'),
  ];
  return faults.filter((fault) => fault !== false);
}

export function physicsFindings(carrier: Carrier, settings: PhysicsSettings): string[] {
  const { body, shape, trigger } = settings;
  if (body === 'soft') return [];
  const faults = bodyFaults(settings, worldMatrixOf(carrier.format, carrier.node));
  const isHull = ['auto', 'convex', 'pieces'].includes(shape) && (trigger || body !== 'static');
  return isHull && hasFlatMesh(carrier) ? [...faults, FLAT_HULL] : faults;
}

/** A carrier's `names` last for one pass over one state of the document, and so does this. */
const passes = new WeakMap<object, { entries: Map<Json | undefined, JsonObject>; flat: Map<JsonObject, boolean> }>();

function hasFlatMesh({ format, node, names }: Carrier): boolean {
  if (!node.value.geometry) return false;
  if (!passes.has(names)) {
    const geometries = asList(format.root.parent?.value.geometries).map(asObject);
    passes.set(names, { entries: new Map(geometries.map((entry) => [entry.uuid, entry])), flat: new Map() });
  }
  const { entries, flat } = passes.get(names)!;
  const entry = entries.get(node.value.geometry) ?? {};
  if (!flat.has(entry)) flat.set(entry, isFlatEntry(entry));
  return flat.get(entry)!;
}

function isFlatEntry(entry: JsonObject): boolean {
  if (/^(Plane|Circle|Ring|Shape)(Buffer)?Geometry$/.test(asString(entry.type))) return true;
  const { array, itemSize } = asObject(asObject(asObject(entry.data).attributes).position);
  return itemSize === 3 && Array.isArray(array) && array.length > 0 && isFlat(array as number[]);
}
