import { DataTexture, NearestFilter, RepeatWrapping, SRGBColorSpace } from 'three';

const SQUARES = 8;
const SHADES = [
  [255, 0, 255, 255],
  [48, 48, 48, 255],
];

/** The slots that show the checker for a missing image. In a normal or roughness map it would only spoil the shading. */
export const COLOR_SLOTS = ['map', 'matcap', 'emissiveMap', 'sheenColorMap', 'specularColorMap'];

const pixels = Array.from({ length: SQUARES ** 2 }, (_, i) => SHADES[(i + Math.floor(i / SQUARES)) % 2]!).flat();

/** Stands in for an image that is missing or damaged. Every document shares it, and none disposes of it. */
export const CHECKER = Object.assign(new DataTexture(Uint8Array.from(pixels), SQUARES, SQUARES), {
  name: 'Missing image',
  colorSpace: SRGBColorSpace,
  magFilter: NearestFilter,
  wrapS: RepeatWrapping,
  wrapT: RepeatWrapping,
  needsUpdate: true,
});
