import type { Camera, Vector2, Vector3 } from 'three';
import type { Node } from '../core/model/nodes/format';
import type { MirrorObserver } from './mirror';
import { ViewportScene } from './viewport-scene';

/** A pointer position with the camera and the viewport's size, as picking needs them. */
export interface Aim {
  camera: Camera;
  /** In normalized device coordinates. */
  pointer: Vector2;
  /** The viewport's size, in CSS pixels. */
  size: Vector2;
}

/** Where a ray meets a node. Points and directions are in world space. */
export interface Hit {
  node: Node;
  /** The instance's index, in an InstancedMesh. */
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
export type View = Omit<ViewportScene, 'renderScene' | 'selectedObjects' | 'outlinedObjects' | keyof MirrorObserver>;
