import type PhysX from 'physx-js-webidl';
import { Box3, Matrix4, Quaternion, Vector3, type BufferGeometry } from 'three';
import type { PhysicsSettings } from '../../components/physics';
import { decompose } from '../../formats/transform';
import type { Kitchen } from './cooking';
import type { Engine } from './engine';

/** A mesh, placed relative to its body. */
export interface Part {
  geometry: BufferGeometry;
  matrix: Matrix4;
}

export interface Collider {
  geometry: PhysX.PxGeometry;
  position: Vector3;
  quaternion: Quaternion;
}

type Primitive = 'box' | 'sphere' | 'capsule';

const PRIMITIVE_OF: Record<string, Primitive> = {
  BoxGeometry: 'box',
  SphereGeometry: 'sphere',
  CapsuleGeometry: 'capsule',
};
/** PhysX takes a zero extent without a word, and then misbehaves. */
const THINNEST = 0.001;
/** In metres from the origin. Much beyond it, a body's inertia overflows a 32-bit float and its pose turns to NaN. */
const REACH = 1e7;
/** A PhysX capsule lies along X. */
const STAND_UP = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2);

/** @param parts Placed in the world. */
export function isWithinReach(parts: Part[], world: Matrix4): boolean {
  const boxes = parts.map(({ geometry, matrix }) => boundsOf(geometry).clone().applyMatrix4(matrix));
  const numbers = [...world.elements, ...boxes.flatMap(({ min, max }) => [...min, ...max])];
  return numbers.every((number) => Math.abs(number) < REACH);
}

/** @param ownMatrix The node's scale: what is left of its world matrix once the body's pose is taken out. */
export function collidersFor(
  engine: Engine,
  kitchen: Kitchen,
  settings: PhysicsSettings,
  parts: Part[],
  ownMatrix: Matrix4,
): Collider[] {
  const { shape, body, trigger } = settings;
  if (!parts.length) {
    const unitCube = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1));
    return [fitted(engine, shape === 'sphere' || shape === 'capsule' ? shape : 'box', unitCube, ownMatrix)];
  }
  if (shape === 'box' || shape === 'sphere' || shape === 'capsule') {
    const bounds = parts.reduce(
      (box, part) => box.union(boundsOf(part.geometry).clone().applyMatrix4(part.matrix)),
      new Box3(),
    );
    return [fitted(engine, shape, bounds, new Matrix4())];
  }
  // PhysX moves only convex shapes, and a trigger needs an inside.
  const isExact = !trigger && (shape === 'trimesh' ? body !== 'dynamic' : shape !== 'convex' && body === 'static');
  return parts.map(({ geometry, matrix }) => {
    const primitive = shape === 'auto' ? PRIMITIVE_OF[geometry.type] : undefined;
    const cooked = primitive
      ? undefined
      : isExact
        ? kitchen.triangles(geometry, matrix)
        : kitchen.hull(geometry, matrix);
    if (cooked) return { geometry: cooked, position: new Vector3(), quaternion: new Quaternion() };
    return fitted(engine, primitive ?? 'box', boundsOf(geometry), matrix);
  });
}

function fitted({ px }: Engine, primitive: Primitive, bounds: Box3, matrix: Matrix4): Collider {
  const pose = decompose(matrix.elements);
  const position = bounds.getCenter(new Vector3()).applyMatrix4(matrix);
  const quaternion = new Quaternion(...pose.quaternion);
  const halfExtent = (size: number, axis: number): number => Math.max(Math.abs(size * pose.scale[axis]!) / 2, THINNEST);
  const [x, y, z] = bounds.getSize(new Vector3()).toArray().map(halfExtent) as [number, number, number];
  if (primitive === 'box') return { geometry: new px.PxBoxGeometry(x, y, z), position, quaternion };
  if (primitive === 'sphere') return { geometry: new px.PxSphereGeometry(Math.max(x, y, z)), position, quaternion };
  const radius = Math.max(x, z);
  return {
    geometry: new px.PxCapsuleGeometry(radius, Math.max(y - radius, THINNEST)),
    position,
    quaternion: quaternion.multiply(STAND_UP),
  };
}

function boundsOf(geometry: BufferGeometry): Box3 {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return geometry.boundingBox!;
}
