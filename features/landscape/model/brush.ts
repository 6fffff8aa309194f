import { asNumber, type Json } from '../../../core/document/json';
import type { Effect } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import type { Node } from '../../../core/model/nodes/format';
import { looseTerrain, type Terrain } from '../../../core/model/world-format/terrain';
import { gridPath, isWhole, tidyHeight, tidyWeight } from './grid';
import type { GridChange, LandscapeIntent } from './intents';

export const BRUSH_MODES = {
  raise: 'Raise',
  lower: 'Lower',
  smooth: 'Smooth',
  flatten: 'Flatten',
  paint: 'Paint',
  erase: 'Erase',
};
export type BrushMode = keyof typeof BRUSH_MODES;

export const isPainting = (mode: unknown): boolean => mode === 'paint' || mode === 'erase';

export interface Brush {
  mode: BrushMode;
  /** In cells. */
  radius: number;
  strength: number;
  /** The height that Flatten moves to, relative to the origin. */
  target: number;
  layer: number;
}

/** A place on the grid, in cells. */
export type Place = readonly [x: number, z: number];

/** The brush works at this rate, however often frames come. */
export const TICK_SECONDS = 1 / 60;
/** Within a tick, dabs lie at most this share of the radius apart, so a quick hand draws a line and not beads. */
const DAB_SPACING = 0.25;

/** The heights or one layer's weights, which a stroke changes in place, with their original values. */
class EditedGrid {
  readonly originals = new Map<number, Json>();
  readonly fresh = new Set<number>();

  constructor(
    readonly values: Json[],
    readonly layer?: number,
  ) {}

  get(i: number): number {
    return asNumber(this.values[i], 0);
  }

  put(i: number, value: number): void {
    if (value === this.get(i)) return;
    if (!this.originals.has(i)) this.originals.set(i, this.values[i]!);
    this.values[i] = value;
    this.fresh.add(i);
  }
}

/** One stroke, from press to release. It changes a view's own values, which `takeBack` restores, and ends in one intent. */
export class BrushStroke {
  isTakenBack = false;
  private readonly terrain: Terrain;
  private readonly grids: EditedGrid[];
  private ticks = 0;
  private pointer: { place?: Place; seconds: number } = { seconds: 0 };
  private lastDab!: Place;

  constructor(
    private readonly node: Node,
    private readonly brush: Brush,
  ) {
    const terrain = (this.terrain = looseTerrain(node.value));
    if (!isWhole(terrain)) throw new UserError('The terrain is damaged. Select it, and choose Repair.');
    if (isPainting(brush.mode) && !terrain.layers[brush.layer]?.weights.length)
      throw new UserError('This layer has no weights. Remove it, and add it again.');
    this.grids = isPainting(brush.mode)
      ? terrain.layers.map(({ weights }, layer) => new EditedGrid(weights, layer))
      : [new EditedGrid(terrain.heights)];
  }

  /** All that the stroke has changed. */
  get effects(): Effect[] {
    return this.effectsOf(({ originals }) => [...originals.keys()]);
  }

  /**
   * Carries the brush to where the pointer is. The first tick falls on the press, so a click leaves a mark.
   * @param place Nothing while the pointer is off the terrain.
   * @param seconds Since the press.
   * @returns What this call has changed.
   */
  advance(place: Place | undefined, seconds: number): Effect[] {
    const from = this.pointer;
    if (place && !from.place) this.lastDab = place;
    for (; this.ticks * TICK_SECONDS <= seconds + 1e-9; this.ticks++) {
      const share = seconds > from.seconds ? (this.ticks * TICK_SECONDS - from.seconds) / (seconds - from.seconds) : 1;
      if (place) this.tick(between(from.place ?? place, place, share));
    }
    this.pointer = { place, seconds };
    const effects = this.effectsOf(({ fresh }) => [...fresh]);
    for (const { fresh } of this.grids) fresh.clear();
    return effects;
  }

  takeBack(): void {
    if (this.isTakenBack) return;
    this.isTakenBack = true;
    for (const { values, originals } of this.grids) for (const [i, value] of originals) values[i] = value;
  }

  intent(): LandscapeIntent {
    const { width, depth } = this.terrain;
    const grids = this.grids.map((grid): GridChange => {
      const items = [...grid.originals.keys()].sort((a, b) => a - b);
      const stored = (i: number) => (grid.layer === undefined ? tidyHeight(grid.get(i)) : this.weightOf(grid, i));
      return { layer: grid.layer, items, values: items.map(stored) };
    });
    const verb = BRUSH_MODES[this.brush.mode];
    return { kind: 'stroke', node: this.node.handle, verb, size: { width, depth }, grids };
  }

  /** Weights are rounded only at the end, or a gentle brush would stall. Other layers round down, to keep the sum ≤ 1. */
  private weightOf(grid: EditedGrid, i: number): number {
    return grid.layer === this.brush.layer ? tidyWeight(grid.get(i)) : Math.floor(grid.get(i) * 1000) / 1000;
  }

  private effectsOf(itemsOf: (grid: EditedGrid) => number[]): Effect[] {
    return this.grids
      .map((each) => ({ target: this.node, path: gridPath(each.layer), items: itemsOf(each), added: [], removed: [] }))
      .filter(({ items }) => items.length);
  }

  private tick(place: Place): void {
    const from = this.lastDab;
    const distance = Math.hypot(place[0] - from[0], place[1] - from[1]);
    const dabs = Math.max(1, Math.ceil(distance / (DAB_SPACING * this.brush.radius)));
    for (let dab = 1; dab <= dabs; dab++) this.dab(between(from, place, dab / dabs), TICK_SECONDS / dabs);
    this.lastDab = place;
  }

  private dab([centreX, centreZ]: Place, seconds: number): void {
    const { radius, strength } = this.brush;
    const { width, depth } = this.terrain;
    for (let z = Math.max(0, Math.ceil(centreZ - radius)); z <= Math.min(depth - 1, centreZ + radius); z++) {
      for (let x = Math.max(0, Math.ceil(centreX - radius)); x <= Math.min(width - 1, centreX + radius); x++) {
        const falloff = 1 - Math.sqrt((x - centreX) ** 2 + (z - centreZ) ** 2) / radius;
        if (falloff <= 0) continue;
        if (isPainting(this.brush.mode)) this.paint(z * width + x, strength * falloff * seconds);
        else this.sculpt(x, z, strength * falloff * seconds);
      }
    }
  }

  /** The factors here and in `paint` are those of Bloom's editor. */
  private sculpt(x: number, z: number, amount: number): void {
    const { mode, target } = this.brush;
    const [heights, i] = [this.grids[0]!, z * this.terrain.width + x];
    const height = heights.get(i);
    if (mode === 'raise' || mode === 'lower') return heights.put(i, height + (mode === 'raise' ? 10 : -10) * amount);
    const goal = mode === 'flatten' ? target : this.meanAround(x, z);
    heights.put(i, height + (goal - height) * Math.min(5 * amount, 1));
  }

  private meanAround(x: number, z: number): number {
    const { width, depth } = this.terrain;
    let [sum, count] = [0, 0];
    for (let row = Math.max(0, z - 1); row <= Math.min(depth - 1, z + 1); row++) {
      for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
        if (row === z && column === x) continue;
        sum += this.grids[0]!.get(row * width + column);
        count++;
      }
    }
    return count ? sum / count : this.grids[0]!.get(0);
  }

  private paint(i: number, amount: number): void {
    const { mode, layer } = this.brush;
    const active = this.grids[layer]!;
    const weight = active.get(i) + (Number(mode === 'paint') - active.get(i)) * Math.min(4 * amount, 1);
    active.put(i, weight);
    if (mode === 'erase') return;
    const others = this.grids.reduce((sum, grid) => (grid === active ? sum : sum + grid.get(i)), 0);
    const room = Math.max(0, 1 - weight);
    if (others <= room) return;
    for (const grid of this.grids) if (grid !== active) grid.put(i, (grid.get(i) * room) / others);
  }
}

const between = (from: Place, to: Place, share: number): Place => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];
