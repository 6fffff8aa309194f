import { Texture, type Material, type Mesh, type Object3D, type SkinnedMesh } from 'three';
import { CHECKER } from '../objects/checker';

interface TextureSlot {
  material: Material;
  slot: string;
  texture: Texture;
}

export function textureSlotsOf(model: Object3D): TextureSlot[] {
  return materialsOf(model).flatMap((material) =>
    Object.entries(material).flatMap(([slot, value]) =>
      value instanceof Texture ? [{ material, slot, texture: value as Texture }] : [],
    ),
  );
}

/** Frees all that a model from `loadModel` holds on the GPU. */
export function disposeModel(model: Object3D): void {
  for (const { texture } of textureSlotsOf(model)) if (texture !== CHECKER) texture.dispose();
  for (const material of materialsOf(model)) material.dispose();
  model.traverse((part) => {
    const { geometry, skeleton } = part as Partial<SkinnedMesh>;
    geometry?.dispose();
    skeleton?.dispose?.();
  });
}

function materialsOf(model: Object3D): Material[] {
  const materials = new Set<Material>();
  model.traverse((part) => {
    for (const material of [(part as Partial<Mesh>).material ?? []].flat()) materials.add(material);
  });
  return [...materials];
}
