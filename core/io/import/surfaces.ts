import type { BufferGeometry, Material, Mesh, Object3D } from 'three';
import { getOrInsert } from '../../collections';
import { objectsUnder } from '../../scene/models/contents';

type Drawn = Mesh<BufferGeometry, Material | Material[]>;

export const drawnUnder = (root: Object3D) =>
  objectsUnder(root).filter((part): part is Drawn => 'geometry' in part && 'material' in part);

/** Sets a flag of each part's materials. Where parts that share a material disagree, some get a copy. */
function setMaterialFlag(parts: readonly Drawn[], key: string, valueOf: (part: Drawn) => boolean): void {
  const variants = new Map<Material, Map<unknown, Material>>();
  for (const part of parts) {
    const value = valueOf(part);
    const variantOf = (material: Material): Material => {
      const byValue = getOrInsert(variants, material, () => new Map([[Reflect.get(material, key), material]]));
      return getOrInsert(byValue, value, () => Object.assign(material.clone(), { [key]: value }));
    };
    part.material = Array.isArray(part.material) ? part.material.map(variantOf) : variantOf(part.material);
  }
}

/** Shows the colors of the meshes that have them. One that has none would be black with that setting. */
export function matchVertexColors(root: Object3D): void {
  setMaterialFlag(drawnUnder(root), 'vertexColors', ({ geometry: { attributes } }) =>
    Boolean(attributes.color && attributes.color.count >= attributes.position!.count),
  );
}

/** For a file with one normal to a face. Flat shading looks the same, and lets faces share their vertices. */
export function shadeFlat(root: Object3D): void {
  // A displacement map moves vertices along their normals.
  const canDoWithout = (material: Material): boolean =>
    'flatShading' in material && !Reflect.get(material, 'displacementMap');
  const meshes = drawnUnder(root).filter(({ material }) => [material].flat().every(canDoWithout));
  for (const { geometry } of meshes) geometry.deleteAttribute('normal');
  setMaterialFlag(meshes, 'flatShading', () => true);
}

export function warnOfInvisible(root: Object3D, warn: (message: string) => void): void {
  for (const part of drawnUnder(root)) {
    for (const { name, opacity, transparent, alphaTest } of [part.material].flat()) {
      if (opacity < alphaTest || (transparent && opacity <= 0))
        warn(
          `The material "${name || part.name}" is fully transparent, so it is invisible. Raise its opacity to see it.`,
        );
    }
  }
}

/** The warning for a setting that some exporters write as transparency and others as opacity. */
export const shownOpaque = (material: string, setting: string): string =>
  `The material "${material}" would be invisible by ${setting}, which some programs write for opaque. It is imported as opaque.`;
