import type { Box3, Camera, Matrix4, Vector2 } from 'three';
import type { Handle } from '../../core/document/record-tree';

/** A point of the viewport, and how it is being looked through. */
export interface Aim {
  camera: Camera;
  /** From -1 to 1, with y up. */
  pointer: Vector2;
  /** Of the viewport, in CSS pixels. */
  size: Vector2;
}

/** All that a tool may know of what is drawn. Meshes and instances stay behind it. */
export interface View {
  pick(aim: Aim): Handle | undefined;
  /** In world space, with the node's children. Without a handle, of everything. */
  boundsOf(handle?: Handle): Box3;
  highlight(handle: Handle | undefined): void;
  /** As it is shown, which during a drag or Play is not what the document says. */
  poseOf(handle: Handle): { local: Matrix4; parentWorld: Matrix4 } | undefined;
  setPose(handle: Handle, matrix: ArrayLike<number>, offset?: number): void;
  setVisible(handle: Handle, isVisible: boolean): void;
  /** Shows a node as the document has it again. Without a handle, every node. */
  restore(handle?: Handle): void;
}
