// What a body collides as. Play cooks this plan, and the viewport outlines it.
import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import type { PhysicsSettings } from '../../model/components/physics';
import { isSkewed } from '../../model/nodes/placement';
import { decompose } from '../../model/nodes/transform';
import { boundsOf } from '../../scene/objects/geometry-entry';
import { boxOf, type Part } from './parts';

/** A sphere's radius is `half.x`. A capsule stands along Y, and `half.y` is half of its straight part. */
export interface Primitive {
  type: 'box' | 'sphere' | 'capsule';
  half: Vector3;
  position: Vector3;
  quaternion: Quaternion;
}

/** The settings of one mesh's convex decomposition. */
export type Splitting = Pick<PhysicsSettings, 'hulls' | 'hullverts' | 'voxels'>;

export type Cooked =
  | { type: 'hull' | 'triangles'; part: Part }
  /** A `Splitter` fills in the points of each piece. */
  | { type: 'pieces'; part: Part; splitting: Splitting; pieces?: Float32Array[] };
export type Planned = Primitive | Cooked;

const PRIMITIVE_OF: Record<string, Primitive['type']> = {
  BoxGeometry: 'box',
  SphereGeometry: 'sphere',
  CapsuleGeometry: 'capsule',
};
/** In meters. PhysX accepts a zero extent without an error, and then misbehaves. */
const MIN_HALF_EXTENT = 0.001;

export const primitiveOf = ({ geometry }: Part): Primitive['type'] | undefined => PRIMITIVE_OF[geometry.type];

/** @param ownMatrix The node's scale: what is left of its world matrix once the body's pose is taken out. */
export function planColliders(settings: PhysicsSettings, parts: Part[], ownMatrix: Matrix4): Planned[] {
  const { shape, body, trigger } = settings;
  if (!parts.length) {
    const unitCube = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1));
    return [fitted(shape === 'sphere' || shape === 'capsule' ? shape : 'box', unitCube, ownMatrix)];
  }
  if (shape === 'box' || shape === 'sphere' || shape === 'capsule') {
    const bounds = new Box3();
    for (const part of parts) bounds.union(boxOf(part));
    return [fitted(shape, bounds, new Matrix4())];
  }
  // A static body can use its exact triangles at no cost. PhysX moves only convex shapes, and a trigger needs a volume.
  const isExact = !trigger && (shape === 'trimesh' || body === 'static');
  const splitting = { hullverts: settings.hullverts, voxels: settings.voxels, hulls: hullsEach(settings, parts) };
  return parts.map((part) => {
    const primitive = shape === 'auto' ? primitiveOf(part) : undefined;
    // In a compound only a box is exact under any scale.
    const fits = parts.length === 1 || (primitive === 'box' && !isSkewed(part.matrix.elements));
    if (primitive && fits) return fitted(primitive, boundsOf(part.geometry), part.matrix);
    if (isExact) return { type: 'triangles', part };
    return shape === 'pieces' && splitting.hulls > 1 ? { type: 'pieces', part, splitting } : { type: 'hull', part };
  });
}

/** How many hulls each mesh of a compound gets. They share the body's budget. */
export function hullsEach({ hulls }: PhysicsSettings, parts: readonly Part[]): number {
  return Math.max(Math.floor(hulls / parts.length), 1);
}

export function fitted(type: Primitive['type'], bounds: Box3, matrix: Matrix4): Primitive {
  const pose = decompose(matrix.elements);
  const position = bounds.getCenter(new Vector3()).applyMatrix4(matrix);
  const halfExtent = (size: number, axis: number): number =>
    Math.max(Math.abs(size * pose.scale[axis]!) / 2, MIN_HALF_EXTENT);
  const half = new Vector3().fromArray(bounds.getSize(new Vector3()).toArray().map(halfExtent));
  const radius = Math.max(half.x, half.z);
  if (type === 'sphere') half.setScalar(Math.max(radius, half.y));
  if (type === 'capsule') half.set(radius, Math.max(half.y - radius, MIN_HALF_EXTENT), radius);
  return { type, half, position, quaternion: new Quaternion(...pose.quaternion) };
}
