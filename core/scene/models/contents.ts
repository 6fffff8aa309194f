// What an object tree is made of.
import { Texture, type Material, type Mesh, type Object3D, type SkinnedMesh } from 'three';
import { CHECKER } from '../objects/checker';

/** `root` and its descendants, parents first. */
export function objectsUnder(root: Object3D): Object3D[] {
  const objects: Object3D[] = [];
  root.traverse((object) => objects.push(object));
  return objects;
}

export const materialsUnder = (root: Object3D): Set<Material> =>
  new Set(objectsUnder(root).flatMap((object) => (object as Partial<Mesh>).material ?? []));

/** Each texture with the name of its property, such as `normalMap`. */
export const textureSlotsOf = (material: Material): [slot: string, texture: Texture][] =>
  Object.entries(material).filter((entry): entry is [string, Texture] => entry[1] instanceof Texture);

export const texturesOf = (material: Material): Texture[] => textureSlotsOf(material).map(([, texture]) => texture);

/** Frees all that a model from `loadModel` holds on the GPU. */
export function disposeModel(model: Object3D): void {
  for (const material of materialsUnder(model)) {
    for (const texture of texturesOf(material)) if (texture !== CHECKER) texture.dispose();
    material.dispose();
  }
  for (const { geometry, skeleton } of objectsUnder(model) as Partial<SkinnedMesh>[]) {
    geometry?.dispose();
    skeleton?.dispose?.();
  }
}
