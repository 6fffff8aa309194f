import { Facet } from '../../../core/facet';

export interface LayerTexture {
  label: string;
  section: string;
  /** Copies the image into the project. @returns Its `textureRef`, or nothing if that failed. */
  copy(): Promise<string | undefined>;
}

/** Images from outside the project that other features offer for a terrain layer. */
export const LAYER_TEXTURES = new Facet<() => Promise<LayerTexture[]>>('editor');
