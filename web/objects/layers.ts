import { Layers } from 'three';

/** One render of a level. */
export interface RenderPass {
  /** The layers of its camera, until the renderer has listed what it will draw. */
  layers: Layers | undefined;
}

/**
 * Lets a level take an object out of one render, to draw it in another way. `visible` and the mask stay the user's,
 * and a `Raycaster`, which has layers of its own, still meets the object.
 */
export class LevelLayers extends Layers {
  skippedIn: RenderPass | undefined = undefined;

  constructor(mask: number) {
    super();
    this.mask = mask;
  }

  override test(layers: Layers): boolean {
    return this.skippedIn?.layers !== layers && super.test(layers);
  }
}
