import { asNumber } from '../document/json';
import type { GridChange } from './intents';
import { riverSamples, type River } from './river';
import { cellOf, tidyHeight, type Terrain } from './terrain';

/** Of the water's half width: how deep the bed is in the middle. */
const BED_DEPTH = 0.5;
/** Meters that a bank rises in a meter. */
const BANK_SLOPE = 0.6;
/** In cells. A bank that would reach farther ends in a cliff. */
const LONGEST_BANK = 40;

/** Lowers the ground to a bed under a river, with banks that slope up from the water's edge. It raises nothing. */
export function carvedBed(terrain: Terrain, river: River): GridChange {
  const { width, depth, cellSize, heights, origin } = terrain;
  const cuts = riverSamples(river).map(({ centre, side }) => {
    const [x, z] = cellOf(terrain, centre.x, centre.z);
    return { x, z, level: centre.y - origin[1], half: Math.max(side.length(), 0.01) };
  });
  const nearest = new Map<number, { distance: number; height: number }>();
  cuts.slice(1).forEach((to, span) => {
    const from = cuts[span]!;
    const [alongX, alongZ] = [to.x - from.x, to.z - from.z];
    const reach = LONGEST_BANK + from.half / cellSize + Math.hypot(alongX, alongZ);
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
          distance < shore ? BED_DEPTH * shore * ((distance / shore) ** 2 - 1) : BANK_SLOPE * (distance - shore);
        nearest.set(z * width + x, { distance, height: tidyHeight(level + rise) });
      }
    }
  });
  const items = [...nearest.keys()].filter((i) => nearest.get(i)!.height < asNumber(heights[i], 0));
  items.sort((a, b) => a - b);
  return { items, values: items.map((i) => nearest.get(i)!.height) };
}
