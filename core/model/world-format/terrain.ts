import { asList, asNumber, asObject, asString, type Json, type JsonObject } from '../../document/json';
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

/** Reads a terrain without checking the lengths of its lists. */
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

export function terrainSizeProblem({ width, depth }: GridSize): string | undefined {
  if (Math.max(width, depth) <= LONGEST_SIDE) return undefined;
  return `It has ${width} × ${depth} vertices, and the limit is ${LONGEST_SIDE} a side. Resample it to fewer.`;
}

/** Why the terrain cannot be drawn, if it cannot. */
export const terrainProblem = (terrain: Terrain): string | undefined =>
  gridProblem(terrain) ?? terrainSizeProblem(terrain);

export function gridProblem(terrain: Terrain): string | undefined {
  if (!(terrain.cellSize > 0)) return 'Its cell size is not above zero.';
  const isFilled = isGridSize(terrain) && terrain.heights.length === terrain.width * terrain.depth;
  return isFilled ? undefined : 'Its heights do not fill width × depth.';
}

export function readTerrain(value: JsonObject): Terrain {
  const terrain = looseTerrain(value);
  const problem = terrainProblem(terrain);
  if (problem) throw new UserError(problem);
  return terrain;
}

const within = (value: number, most: number): number => Math.max(0, Math.min(value, most));

/** Coordinates outside the grid are clamped to its edge. */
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

/** Rounds a dragged length, whose further digits are noise. */
export const toMillimeter = (meters: number): number => Number(meters.toFixed(3)) + 0;
