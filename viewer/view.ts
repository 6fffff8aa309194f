import type { Box2, Box3, Camera, Matrix4, Ray, Triangle, Vector2, Vector3 } from 'three';
import type { Handle } from '../core/document/record-tree';
import type { Node } from '../core/model/nodes/format';
import type { Part } from '../core/model/scene-format/overrides';
import type { FrameChanges } from '../core/runtime/context/protocol';

/** A point of the viewport, and how it is being looked through. */
export interface Aim {
  camera: Camera;
  /** From -1 to 1, with y up. */
  pointer: Vector2;
  /** Of the viewport, in CSS pixels. */
  size: Vector2;
}

/** Where a ray meets a node. Points and directions are in world space. */
export interface Hit {
  node: Node;
  /** Which one, of an InstancedMesh. */
  instance?: number;
  point: Vector3;
  /** Facing the ray. A marker, a line and a point have none. */
  normal?: Vector3;
  /** The nearest corner of the triangle. */
  vertex?: Vector3;
  isMarker?: boolean;
}

export type NodeTest = (node: Node) => boolean;

/** All that a tool may know of what is drawn. Meshes and instances stay behind it. */
export interface View {
  /** A marker wins over what is behind it. */
  pick(aim: Aim, skips?: NodeTest): Hit | undefined;
  /** Meets surfaces only. */
  cast(ray: Ray, skips?: NodeTest): Hit | undefined;
  /** Visits those that may reach into a box, in world space. The triangle is reused. */
  trianglesIn(box: Box3, skips: NodeTest, visit: (triangle: Triangle, node: Node) => void): void;
  /** The outermost nodes that lie in an area of the viewport, in the units of `Aim.pointer`. */
  nodesIn(camera: Camera, area: Box2, skips?: NodeTest): Node[];
  /** In world space, with the nodes' children. `isTight` looks at every vertex. */
  boundsOf(nodes: readonly Node[], isTight?: boolean): Box3;
  /** At most some thousands, spread evenly. */
  verticesOf(nodes: readonly Node[]): Vector3[];
  /** Of a linked model, once it has loaded. */
  linkedPartsOf(node: Node): Part[];
  highlight(nodes: readonly Node[], instance?: number): void;
  /** Leaves nodes out of the picture, whatever the document says. */
  conceal(isConcealed: NodeTest | undefined): void;
  /** As it is shown, which during a drag or Play is not what the document says. */
  poseOf(handle: Handle): { local: Matrix4; parentWorld: Matrix4 } | undefined;
  setPose(handle: Handle, matrix: ArrayLike<number>, offset?: number): void;
  /** Makes a node's picture again, after a change in how it is to be shown. */
  redraw(node: Node): void;
  /** One frame of Play. */
  showPlayed(changes: FrameChanges): void;
  /** Changes objects as Play would, until `restore`. */
  showOperations(operations: FrameChanges['operations']): void;
  /** Resolves once every image and model has arrived. */
  loaded(): Promise<void>;
  /** Shows a node as the document has it again. Without a handle, every node, and all that Play changed. */
  restore(handle?: Handle): void;
}
