// How the orbit camera behaves, in the editor and on the page of a built site, which move it with different controls.
import { Box3, Fog, Sphere, Vector3, type InstancedMesh, type Mesh, type Object3D, type Scene } from 'three';
import { asString } from '../core/document/json';
import { nodesUnder, type Format, type Node } from '../core/model/nodes/format';
import { placeOf } from './objects';

export const FIELD_OF_VIEW = 50;
/** Where the camera stands until it is told otherwise, looking at the origin. */
export const FIRST_EYE = [6, 5, 8] as const;
export const DISTANCE_LIMITS = { minDistance: 0.01, maxDistance: 1e8 };
/** Up to this distance from what the camera looks at, a world's fog is as the file has it. */
const TRUE_FOG_METERS = 40;
export const TURN_PER_KEY = Math.PI / 18;
/** By `KeyboardEvent.key`. */
export const ARROWS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** The share of the distance that each key moves the camera in by. */
export const ZOOMS: Record<string, number> = { '+': 0.2, '=': 0.2, '-': -0.25 };

/** Tied to the target's distance, so that a gripper and a landscape both get the depth buffer's precision. */
export const clipPlanesAt = (distance: number) => ({ near: distance / 200, far: Math.max(distance * 1000, 5000) });

/** The world bounds of one part, without its children. */
export function boxOf(part: Object3D, into = new Box3()): Box3 {
  const shape = 'boundingBox' in part ? (part as InstancedMesh) : (part as Mesh).geometry;
  if (!shape.boundingBox) shape.computeBoundingBox();
  return into.copy(shape.boundingBox!).applyMatrix4(part.matrixWorld);
}

/** The world bounds of the objects and their children. `isTight` measures every vertex. */
export function boundsOfObjects(objects: readonly Object3D[], isTight = false): Box3 {
  const [bounds, own, box] = [new Box3(), new Box3(), new Box3()];
  // `setFromObject` would work out every world matrix again.
  const expand = (part: Object3D): unknown => 'geometry' in part && own.union(boxOf(part, box));
  for (const object of objects) {
    own.makeEmpty();
    if (isTight) own.setFromObject(object, true);
    else object.traverse(expand);
    bounds.union(own.isEmpty() ? own.expandByPoint(placeOf(object)) : own);
  }
  return bounds;
}

/** The bounds to frame: the middle of the terrain if there is one, since a sea or a sky dome may be far larger. */
export function overviewOf({ tree, root }: Format, view: { boundsOf(nodes: Node[]): Box3 }): Box3 {
  const [terrain] = tree.recordsAt(root, 'terrain');
  const bounds = view.boundsOf([terrain ?? root]);
  return terrain ? bounds.expandByVector(bounds.getSize(new Vector3()).multiplyScalar(-0.2)) : bounds;
}

/** The sphere that the view must hold to frame the bounds. Nothing if they are empty or endless. */
export function sphereToFrame(bounds: Box3): Sphere | undefined {
  const sphere = bounds.getBoundingSphere(new Sphere());
  if (bounds.isEmpty() || !Number.isFinite(sphere.radius + sphere.center.length())) return undefined;
  sphere.radius = 1.15 * (sphere.radius || 2);
  return sphere;
}

/** The node that `editorFollow` names. */
export function followedNodeOf(format: Format, warn: (text: string) => void): Node | undefined {
  const name = asString(format.entryOf(format.root, 'editorFollow'));
  const subject = name ? nodesUnder(format).find((node) => format.nameOf(node) === name) : undefined;
  if (name && !subject) warn(`editorFollow names "${name}", which is not in the scene.`);
  return subject;
}

/** Scales a world's fog with the camera's distance. It is tuned for ground level, and would hide an overview. */
export function drawWithFogFromAfar(fog: Scene['fog'], distance: number, draw: () => void): void {
  const factor = distance / TRUE_FOG_METERS;
  if (!(fog instanceof Fog) || factor <= 1) return draw();
  const { near, far } = fog;
  try {
    Object.assign(fog, { near: factor * near, far: factor * far });
    draw();
  } finally {
    Object.assign(fog, { near, far });
  }
}
