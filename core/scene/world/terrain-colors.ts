import { asNumber } from '../../document/json';
import type { Layer } from '../../model/world-format/terrain';

type Rgb = [number, number, number];

/** These are sRGB, and those of Bloom's editor. */
const BARE_GROUND: Rgb = [0.55, 0.6, 0.5];
const COVERAGE_COLORS: Rgb[] = [
  [0.36, 0.6, 0.24],
  [0.72, 0.68, 0.3],
  [0.55, 0.4, 0.26],
  [0.58, 0.58, 0.6],
  [0.8, 0.74, 0.55],
  [0.9, 0.92, 0.95],
  [0.3, 0.34, 0.42],
  [0.62, 0.3, 0.28],
];

/** A texture with a tile scale of 1 repeats after this many meters. Bloom leaves that to each game. */
export const TILE_METERS = 8;

export const coverageColor = (layer: number): Rgb => COVERAGE_COLORS[layer % COVERAGE_COLORS.length]!;

/**
 * The color of what textures leave uncovered at a vertex: bare ground, and the layers that have no texture.
 * @param textured The indexes of the layers that have one.
 */
export function plainColorAt(layers: readonly Layer[], textured: readonly number[], vertex: number): Rgb {
  const color: Rgb = [...BARE_GROUND];
  let room = 1;
  for (const layer of textured) room -= asNumber(layers[layer]!.weights[vertex], 0);
  for (let layer = 0; layer < layers.length; layer++) {
    const weight = asNumber(layers[layer]!.weights[vertex], 0);
    if (weight <= 0 || textured.includes(layer)) continue;
    const [share, own] = [weight / Math.max(room, weight), coverageColor(layer)];
    for (let channel = 0; channel < 3; channel++) color[channel]! += (own[channel]! - color[channel]!) * share;
  }
  return color;
}
