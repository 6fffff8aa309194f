import { Quaternion, Vector3, type CylinderGeometry } from 'three';
import { decompose } from '../../../core/model/nodes/transform';
import type { Collider } from '../../../core/runtime/physics/colliders';
import type { Engine } from '../../../core/runtime/physics/engine';
import type { Part } from '../../../core/runtime/physics/parts';
import { QUARTER_TURN } from '../../../core/runtime/physics/poses';
import type { JointRule } from '../model/table';

const [MIN_SIZE, TOLERANCE] = [1e-4, 1e-3];
/** The rounding of a tire's edges, as a share of its radius. Sharp edges give wild contacts, which throw the robot. */
const MAX_ROUNDING = 0.25;

/**
 * A round tire, for a cylinder that turns on its own axis without end. As a hull it would bump along on its facets, and
 * run short. Other cylinders stay hulls, which the walker and a face-to-face contact handle better.
 * @param part In the frame of the joint's body.
 */
export function tireOf(engine: Engine, { geometry, matrix }: Part, joint: JointRule): Collider | undefined {
  if (geometry.type !== 'CylinderGeometry' || joint.type !== 'revolute' || joint.limit) return undefined;
  const { radiusTop, radiusBottom, height } = (geometry as CylinderGeometry).parameters;
  const { position, quaternion, scale } = decompose(matrix.elements);
  const [x, y, z] = scale.map(Math.abs) as [number, number, number];
  const turn = new Quaternion(...quaternion);
  const tilt = new Vector3(0, 1, 0)
    .applyQuaternion(turn)
    .cross(new Vector3(...joint.axis))
    .length();
  const isRound = radiusTop === radiusBottom && Math.abs(x - z) < TOLERANCE * x;
  if (!isRound || tilt > 10 * TOLERANCE || Math.min(radiusTop * x, height * y) < MIN_SIZE) return undefined;
  const { px } = engine;
  const [width, radius] = [height * y, radiusTop * x];
  const rounding = Math.min(0.495 * width, MAX_ROUNDING * radius);
  const core = new px.PxConvexCoreCylinder(width - 2 * rounding, radius - rounding);
  const cylinder = engine.staticsOf(px.PxConvexCoreGeometryFactory).createFromCylinder(core, rounding);
  px.destroy(core);
  return { geometry: cylinder, position: new Vector3(...position), quaternion: turn.multiply(QUARTER_TURN) };
}
