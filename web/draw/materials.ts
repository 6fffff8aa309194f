import type { Material } from 'three';
import { Palette, type Entry } from '../../viewer/palette';

/** A material that is unused for this many renders is forgotten. At once, a blinking mesh would compile shaders anew. */
const KEPT_RENDERS = 300;

/** Keeps the palette in step with materials that the user may change at any time. */
export class LiveMaterials {
  private readonly palette = new Palette();
  private readonly used = new Map<Material, { entry: Entry; render: number; version: number }>();
  private render = 0;

  /** Call it before each render. */
  review(): void {
    const { palette, used } = this;
    this.render++;
    for (const [material, use] of used) {
      // The user asks for a new shader, as after turning shadows on.
      if (use.version !== material.version && use.entry.family.drawn) use.entry.family.drawn.needsUpdate = true;
      use.version = material.version;
      if (this.render - use.render > KEPT_RENDERS && used.delete(material)) palette.release(use.entry);
    }
    palette.sweep();
    palette.review();
  }

  entryOf(material: Material): Entry {
    let use = this.used.get(material);
    if (!use)
      this.used.set(material, (use = { entry: this.palette.use(material), render: 0, version: material.version }));
    use.render = this.render;
    return use.entry;
  }

  /** The material that reads the palette, and draws the entry's whole family. */
  drawnFor(entry: Entry): Material {
    return this.palette.materialOf(entry);
  }

  dispose(): void {
    this.palette.dispose();
  }
}
