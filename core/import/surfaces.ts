import type { BufferGeometry, Material, Mesh, Object3D } from 'three';

type Drawn = Mesh<BufferGeometry, Material | Material[]>;

export function drawnUnder(root: Object3D): Drawn[] {
  const drawn: Drawn[] = [];
  root.traverse((part) => void ('geometry' in part && 'material' in part && drawn.push(part as Drawn)));
  return drawn;
}

/** Shows the colors of the meshes that have them. One that has none would be black, so it gets a material of its own. */
export function matchVertexColors(root: Object3D): void {
  const variants = new Map<Material, Map<boolean, Material>>();
  for (const part of drawnUnder(root)) {
    const { color, position } = part.geometry.attributes;
    const vertexColors = Boolean(color && position && color.count >= position.count);
    const variantOf = (material: Material): Material => {
      const made = variants.get(material) ?? new Map([[material.vertexColors, material]]);
      if (!made.has(vertexColors)) made.set(vertexColors, Object.assign(material.clone(), { vertexColors }));
      variants.set(material, made);
      return made.get(vertexColors)!;
    };
    part.material = Array.isArray(part.material) ? part.material.map(variantOf) : variantOf(part.material);
  }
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

/** For a setting that some exporters write as transparency and others as opacity. */
export const shownOpaque = (material: string, setting: string): string =>
  `The material "${material}" would be invisible by ${setting}, which some programs write for opaque. It is imported as opaque.`;
