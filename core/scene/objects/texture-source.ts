import { Texture, type TextureSource } from 'three';

/** The class was called `Source` before r186, and a page's three.js may be older than that. */
export const textureSourceOf = (data: unknown): TextureSource<unknown> => new Texture(data).source;
