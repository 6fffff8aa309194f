import { Vector3, type Object3D } from 'three';

/** The layer of a mesh while a batch draws it. The viewport's camera skips this layer. */
export const BATCHED_LAYER = 31;
/** The layer of hidden nodes. No camera renders it. */
const CONCEALED_LAYER = 30;

/** Hides by layer, because `visible` belongs to the document and to scripts, and would also hide the children. */
export function setConcealed(part: Object3D, isConcealed: boolean): void {
  // An editor shows every layer that a file names.
  part.layers.set(isConcealed ? CONCEALED_LAYER : 0);
}

export const isConcealed = (part: Object3D): boolean => part.layers.isEnabled(CONCEALED_LAYER);

/** Whether the part is drawn: it is not concealed, and it and all above it are visible. */
export function isShown(part: Object3D): boolean {
  for (let above: Object3D | null = part; above; above = above.parent) if (!above.visible) return false;
  return !isConcealed(part);
}

export const placeOf = (object: Object3D): Vector3 => new Vector3().setFromMatrixPosition(object.matrixWorld);

/** Frees what the object itself holds on the GPU, such as a shadow map. Geometries and materials are shared. */
export const release = (part: Object3D): void => (part as { dispose?(): void }).dispose?.();
