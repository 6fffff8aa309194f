import { asNumber } from '../../../core/document/json';
import { riverSamples, type River } from '../../../core/model/world-format/river';
import { cellOf, type Terrain } from '../../../core/model/world-format/terrain';
import { surfaceHeightAt, tidyHeight } from './grid';
import type { GridChange } from './intents';
import { cutsAlong } from './river-course';

/** The bed's depth in the middle, as a share of the water's half width. */
const BED_DEPTH = 0.5;
/** Meters that a bank rises in a meter. */
const BANK_SLOPE = 0.6;
/** In cells. A bank that would reach farther ends in a cliff. */
const MAX_BANK_WIDTH = 40;
/** The least depth of water in the middle of the river, in meters. */
const MIN_WATER_DEPTH = 0.1;

/**
 * Lowers the ground to a bed under a river, with banks that slope up from the water's edge. It raises nothing.
 * @param steepening How much steeper a bank gets with each meter, so that it meets a steep hillside soon.
 */
export function carvedBed(terrain: Terrain, river: River, steepening = 0): GridChange {
  const { width, depth, cellSize, heights, origin } = terrain;
  const cuts = riverSamples(river).map(({ centre, side }) => {
    const [x, z] = cellOf(terrain, centre.x, centre.z);
    return { x, z, level: centre.y - origin[1], half: Math.max(side.length(), 0.01) };
  });
  const nearest = new Map<number, { distance: number; height: number }>();
  cuts.slice(1).forEach((to, span) => {
    const from = cuts[span]!;
    const [alongX, alongZ] = [to.x - from.x, to.z - from.z];
    const reach = MAX_BANK_WIDTH + from.half / cellSize + Math.hypot(alongX, alongZ);
    for (let z = Math.max(0, Math.ceil(from.z - reach)); z <= Math.min(depth - 1, from.z + reach); z++) {
      for (let x = Math.max(0, Math.ceil(from.x - reach)); x <= Math.min(width - 1, from.x + reach); x++) {
        const projected = ((x - from.x) * alongX + (z - from.z) * alongZ) / (alongX ** 2 + alongZ ** 2 || 1);
        const share = Math.max(0, Math.min(projected, 1));
        const distance = cellSize * Math.hypot(x - from.x - share * alongX, z - from.z - share * alongZ);
        if (distance >= (nearest.get(z * width + x)?.distance ?? Infinity)) continue;
        const level = from.level + share * (to.level - from.level);
        // The shore lies a little inside the ribbon, which hides the ribbon's edge.
        const shore = 0.8 * (from.half + share * (to.half - from.half));
        const rise =
          distance < shore
            ? BED_DEPTH * shore * ((distance / shore) ** 2 - 1)
            : (BANK_SLOPE + (steepening * (distance - shore)) / 2) * (distance - shore);
        nearest.set(z * width + x, { distance, height: tidyHeight(level + rise) });
      }
    }
  });
  const carved = heights.map((height, i) => Math.min(asNumber(height, 0), nearest.get(i)?.height ?? Infinity));
  uncover({ ...terrain, heights: carved }, river);
  const items = [...nearest.keys()].filter((i) => carved[i]! < asNumber(heights[i], 0));
  items.sort((a, b) => a - b);
  return { items, values: items.map((i) => carved[i]!) };
}

/** A river that is narrower than a cell passes between the vertices, so each cell that still covers it is lowered whole. */
function uncover(terrain: Terrain & { heights: number[] }, river: River): void {
  const { width, depth, heights } = terrain;
  for (const { centre } of cutsAlong(river, terrain.cellSize)) {
    const excess = (surfaceHeightAt(terrain, centre.x, centre.z) ?? -Infinity) + MIN_WATER_DEPTH - centre.y;
    if (excess <= 0) continue;
    const [x, z] = cellOf(terrain, centre.x, centre.z).map(Math.floor) as [number, number];
    const first = Math.min(z, depth - 2) * width + Math.min(x, width - 2);
    for (const i of [first, first + 1, first + width, first + width + 1]) heights[i] = tidyHeight(heights[i]! - excess);
  }
}
