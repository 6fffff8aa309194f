import type { Object3D } from 'three';

/** Whether the object and all above it are visible. */
export function isShown(object: Object3D | null): boolean {
  return !object || (object.visible && isShown(object.parent));
}
