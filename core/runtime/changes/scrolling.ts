import { Texture, type Material } from 'three';

/** A copy of a material, whose textures can slide without those of the meshes that share it. */
export class ScrollingMaterial {
  readonly material: Material;
  private readonly starts = new Map<Texture, number>();
  private readonly slots: string[];

  constructor(original: Material) {
    this.material = original.clone();
    this.slots = Object.keys(original).filter(
      (key) => /map$/i.test(key) && key !== 'envMap' && Reflect.get(original, key),
    );
  }

  /** @param distance Along V, in the units of the mesh's own texture coordinates. */
  scrollTo(distance: number): void {
    for (const slot of this.slots) {
      const value: unknown = Reflect.get(this.material, slot);
      // The image may still be loading, and a clone made before then would never get it.
      if (!(value instanceof Texture) || !value.image) continue;
      const texture = this.starts.has(value as Texture) ? (value as Texture) : (value as Texture).clone();
      if (texture !== value) this.starts.set(texture, texture.offset.y);
      // The pattern of a mirrored texture takes two tiles to repeat.
      texture.offset.y = this.starts.get(texture)! - ((distance * texture.repeat.y) % 2);
      Object.assign(this.material, { [slot]: texture });
    }
  }

  dispose(): void {
    this.material.dispose();
    for (const texture of this.starts.keys()) texture.dispose();
  }
}
