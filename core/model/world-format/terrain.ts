import { asList, asNumber, asObject, asString, type Json, type JsonObject, type Path } from '../../document/json';
import { UserError } from '../../errors';
import type { Format, Node } from '../nodes/format';
import { asVec3, type Vec3 } from '../nodes/transform';

/** Vertices along a side. Twice as many would make a file too long for a JavaScript string. */
export const LONGEST_SIDE = 2049;

/** Counted in vertices. */
export interface GridSize {
  width: number;
  depth: number;
}

export interface Layer {
  id: string;
  textureRef: string;
  tileScale: number;
  weights: Json[];
}

/** A terrain's values as far as they can be used. The lists are the document's own, indexed by z × width + x. */
export interface Terrain extends GridSize {
  cellSize: number;
  origin: Vec3;
  heights: Json[];
  layers: Layer[];
}

export const terrainNodeOf = ({ tree, root }: Format): Node | undefined => tree.recordsAt(root, 'terrain')[0];

/** From a terrain's record to its heights, or to the weights of a layer. */
export const gridPath = (layer?: number): Path => (layer === undefined ? ['heights'] : ['layers', layer, 'weights']);

/** Whatever the lengths of its lists. */
export function looseTerrain(value: JsonObject): Terrain {
  return {
    width: asNumber(value.width, 0),
    depth: asNumber(value.depth, 0),
    cellSize: asNumber(value.cellSize, 1),
    origin: asVec3(value.origin, 0),
    heights: asList(value.heights),
    layers: asList(value.layers)
      .map(asObject)
      .map(({ id, textureRef, tileScale, weights }) => ({
        id: asString(id),
        textureRef: asString(textureRef),
        tileScale: asNumber(tileScale, 1),
        weights: asList(weights),
      })),
  };
}

export const isGridSize = ({ width, depth }: GridSize, fewest = 1): boolean =>
  [width, depth].every((side) => Number.isInteger(side) && side >= fewest);

export function terrainSizeFault({ width, depth }: GridSize): string | undefined {
  if (Math.max(width, depth) <= LONGEST_SIDE) return undefined;
  return `It has ${width} × ${depth} vertices, and the limit is ${LONGEST_SIDE} a side. Resample it to fewer.`;
}

/** Why it has no surface, if it has none. */
export const terrainFault = (terrain: Terrain): string | undefined => gridFault(terrain) ?? terrainSizeFault(terrain);

function gridFault(terrain: Terrain): string | undefined {
  if (!(terrain.cellSize > 0)) return 'Its cell size is not above zero.';
  const isFilled = isGridSize(terrain) && terrain.heights.length === terrain.width * terrain.depth;
  return isFilled ? undefined : 'Its heights do not fill width × depth.';
}

/** Whether the weights of every layer that has any fill the grid too. */
export const isWhole = (terrain: Terrain): boolean =>
  !gridFault(terrain) &&
  terrain.layers.every(({ weights }) => !weights.length || weights.length === terrain.heights.length);

export function readTerrain(value: JsonObject): Terrain {
  const terrain = looseTerrain(value);
  const fault = terrainFault(terrain);
  if (fault) throw new UserError(fault);
  return terrain;
}

/** Nothing, if the world has none or it is damaged. */
export function usableTerrainOf(format: Format): Terrain | undefined {
  const node = terrainNodeOf(format);
  const terrain = node && looseTerrain(node.value);
  return terrain && !terrainFault(terrain) && isWhole(terrain) ? terrain : undefined;
}

const within = (value: number, most: number): number => Math.max(0, Math.min(value, most));

/** An edge vertex stands in for those beyond it. */
function valueAtVertex({ width, depth }: GridSize, grid: ArrayLike<Json>, x: number, z: number): number {
  return asNumber(grid[within(z, depth - 1) * width + within(x, width - 1)], 0);
}

/** Bilinear. `x` and `z` count cells. */
export function sampleGrid(size: GridSize, grid: ArrayLike<Json>, x: number, z: number): number {
  const [left, near] = [Math.floor(x), Math.floor(z)];
  const alongX = (row: number): number => {
    const first = valueAtVertex(size, grid, left, row);
    return first + (valueAtVertex(size, grid, left + 1, row) - first) * (x - left);
  };
  const first = alongX(near);
  return first + (alongX(near + 1) - first) * (z - near);
}

/** From the world's x and z to a place on the grid, in cells. */
export function cellOf({ origin, cellSize }: Terrain, x: number, z: number): [x: number, z: number] {
  return [(x - origin[0]) / cellSize, (z - origin[2]) / cellSize];
}

/** In world space, as a Bloom game asks for it. It differs slightly from the triangles. */
export function heightAt(terrain: Terrain, x: number, z: number): number {
  return terrain.origin[1] + sampleGrid(terrain, terrain.heights, ...cellOf(terrain, x, z));
}

export function normalAt(terrain: Terrain, x: number, z: number): Vec3 {
  const { heights, cellSize } = terrain;
  const fallX = valueAtVertex(terrain, heights, x - 1, z) - valueAtVertex(terrain, heights, x + 1, z);
  const fallZ = valueAtVertex(terrain, heights, x, z - 1) - valueAtVertex(terrain, heights, x, z + 1);
  const length = Math.sqrt(fallX ** 2 + 4 * cellSize ** 2 + fallZ ** 2);
  return [fallX / length, (2 * cellSize) / length, fallZ / length];
}

/** Relative to the origin. */
export function heightRange({ heights }: Terrain): [lowest: number, highest: number] {
  let [lowest, highest] = [Infinity, -Infinity];
  for (const stored of heights) {
    const height = asNumber(stored, 0);
    lowest = Math.min(lowest, height);
    highest = Math.max(highest, height);
  }
  return [lowest, highest];
}

/** To a micrometer, which only drops the noise of binary fractions. */
export const tidyHeight = (height: number): number => Math.round(height * 1e6) / 1e6 + 0;

/** No more digits than a hand can mean. */
export const toMillimeter = (meters: number): number => Number(meters.toFixed(3)) + 0;

/** Bloom keeps three decimals. */
export const tidyWeight = (weight: number): number => Math.round(weight * 1000) / 1000 + 0;

/** The cells of `from` that one of `to` spans, along x and z, if corners stay corners. */
export const stretchOf = (from: GridSize, to: GridSize): [x: number, z: number] => [
  (from.width - 1) / (to.width - 1),
  (from.depth - 1) / (to.depth - 1),
];

/** Cells are square, so over the same ground one side decides the other. That is rounded up, to lose no ground. */
export function gridOver(from: GridSize, side: keyof GridSize, vertices: number): GridSize {
  const other = side === 'width' ? 'depth' : 'width';
  const cells = Math.ceil(((from[other] - 1) * (vertices - 1)) / Math.max(1, from[side] - 1));
  return { width: vertices, depth: vertices, [other]: Math.max(1, cells) + 1 };
}

/** Whether `to` lies over the same ground as `from`, to within one of its cells. */
export const coversSameGround = (from: GridSize, to: GridSize): boolean =>
  gridOver(from, 'width', to.width).depth === to.depth || gridOver(from, 'depth', to.depth).width === to.width;

/** The same shape on another grid. */
export function resampled(
  from: GridSize,
  grid: ArrayLike<Json>,
  to: GridSize,
  [stepX, stepZ] = stretchOf(from, to),
): number[] {
  return Array.from({ length: to.width * to.depth }, (_, i) =>
    sampleGrid(from, grid, (i % to.width) * stepX, Math.floor(i / to.width) * stepZ),
  );
}
