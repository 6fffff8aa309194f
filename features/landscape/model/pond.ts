// Finds the water that a hollow in the terrain holds. Bloom's water is a box, so its four sides must lie under the ground.
import { partitionPoint } from '../../../core/collections';
import { asNumber } from '../../../core/document/json';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { cellOf, toMillimeter, type Terrain } from '../../../core/model/world-format/terrain';

/** In meters: how far the surface stays below the rim, and the box's floor below the bed. */
const FREEBOARD = 0.05;
/** In meters. Anything shallower is uneven ground. */
const MIN_DEPTH = 0.15;
/** The least share of the dragged area that a pond must cover. A smaller dip is ignored. */
const MIN_SHARE = 0.03;
const LEVELS_TRIED = 50;

export interface WaterBox {
  /** The middle of its top face. */
  surface: Vec3;
  size: Vec3;
}

/** In vertices, with both ends included. */
interface Area {
  left: number;
  right: number;
  near: number;
  far: number;
}

interface Pool {
  /** Relative to the terrain's origin. */
  level: number;
  vertices: number[];
}

const vertexCountOf = ({ left, right, near, far }: Area): number => (right - left + 1) * (far - near + 1);

/** The pond in the largest hollow whose bottom lies under `box`. It may be larger or smaller than that. */
export function pondUnder(terrain: Terrain, { surface: [x, , z], size }: WaterBox): WaterBox | undefined {
  const { width, depth, cellSize, origin } = terrain;
  const [left, near] = cellOf(terrain, x - size[0] / 2, z - size[2] / 2).map(Math.floor) as [number, number];
  const [right, far] = cellOf(terrain, x + size[0] / 2, z + size[2] / 2).map(Math.ceil) as [number, number];
  const basins = new Basins(terrain, {
    left: Math.max(left, 1),
    right: Math.min(right, width - 2),
    near: Math.max(near, 1),
    far: Math.min(far, depth - 2),
  });
  const pool = basins.largestPool();
  if (!pool || pool.vertices.length < MIN_SHARE * vertexCountOf({ left, right, near, far })) return undefined;

  // Beside a hollow in a hillside, a corner of the box would stand out over lower ground. Less water needs less of a box.
  const bottom = basins.heightOf(pool.vertices[0]!);
  for (let step = 0; step < LEVELS_TRIED; step++) {
    const level = pool.level - FREEBOARD - (step * (pool.level - bottom)) / LEVELS_TRIED;
    if (level - bottom < MIN_DEPTH) break;
    const shore = basins.areaAround(pool.vertices.filter((vertex) => basins.heightOf(vertex) < level));
    if (basins.lowestOnBorder(shore) < level) continue;
    const middle = [((shore.left + shore.right) * cellSize) / 2, level, ((shore.near + shore.far) * cellSize) / 2];
    const sides = [
      (shore.right - shore.left) * cellSize,
      level - bottom + FREEBOARD,
      (shore.far - shore.near) * cellSize,
    ];
    return {
      surface: middle.map((value, axis) => toMillimeter(value + origin[axis]!)) as Vec3,
      size: sides.map(toMillimeter) as Vec3,
    };
  }
  return undefined;
}

/** A priority flood from each low point of an area, the lowest first. */
class Basins {
  private readonly flooded = new Set<number>();

  constructor(
    private readonly terrain: Terrain,
    private readonly area: Area,
  ) {}

  heightOf(vertex: number): number {
    return asNumber(this.terrain.heights[vertex], 0);
  }

  /** The pool with the greatest volume. Its lowest vertex comes first. */
  largestPool(): Pool | undefined {
    const { area, terrain } = this;
    const lowPoints: number[] = [];
    for (let z = area.near; z <= area.far; z++) {
      for (let x = area.left; x <= area.right; x++) {
        const vertex = z * terrain.width + x;
        if (this.neighborsOf(vertex).every((other) => this.heightOf(other) >= this.heightOf(vertex)))
          lowPoints.push(vertex);
      }
    }
    let [largest, greatestVolume]: [Pool | undefined, number] = [undefined, 0];
    for (const start of lowPoints.sort((a, b) => this.heightOf(a) - this.heightOf(b))) {
      if (this.flooded.has(start)) continue;
      const pool = this.flood(start);
      const volume = pool.vertices.reduce((sum, vertex) => sum + pool.level - this.heightOf(vertex), 0);
      if (volume > greatestVolume) [largest, greatestVolume] = [pool, volume];
    }
    largest?.vertices.sort((a, b) => this.heightOf(a) - this.heightOf(b));
    return largest;
  }

  /** The vertices' bounding area, grown by one vertex on each side. */
  areaAround(vertices: readonly number[]): Area {
    const area = { left: Infinity, right: -Infinity, near: Infinity, far: -Infinity };
    for (const [x, z] of vertices.map((vertex) => this.placeOf(vertex))) {
      [area.left, area.right] = [Math.min(area.left, x - 1), Math.max(area.right, x + 1)];
      [area.near, area.far] = [Math.min(area.near, z - 1), Math.max(area.far, z + 1)];
    }
    return area;
  }

  lowestOnBorder({ left, right, near, far }: Area): number {
    const at = (x: number, z: number): number => this.heightOf(z * this.terrain.width + x);
    let lowest = Infinity;
    for (let x = left; x <= right; x++) lowest = Math.min(lowest, at(x, near), at(x, far));
    for (let z = near; z <= far; z++) lowest = Math.min(lowest, at(left, z), at(right, z));
    return lowest;
  }

  /**
   * The water rises until it reaches the terrain's edge or an earlier flood, or spreads far outside the area without rising.
   * So a dip beside the hollow fills too, and a plain or a valley beyond its rim does not.
   */
  private flood(start: number): Pool {
    const { area, terrain } = this;
    // The highest first, so that the next is taken from the end.
    const [shore, seen, wet] = [[start], new Set([start]), [] as number[]];
    let [level, held, spilled] = [this.heightOf(start), 0, 0];
    for (let vertex; (vertex = shore.pop()) !== undefined;) {
      if (this.heightOf(vertex) > level) [level, held, spilled] = [this.heightOf(vertex), wet.length, 0];
      const [x, z] = this.placeOf(vertex);
      if (x < area.left || x > area.right || z < area.near || z > area.far) spilled++;
      const isAtEdge = x === 0 || z === 0 || x === terrain.width - 1 || z === terrain.depth - 1;
      if (isAtEdge || this.flooded.has(vertex) || spilled > Math.max(held / 2, vertexCountOf(area))) break;
      this.flooded.add(vertex);
      wet.push(vertex);
      for (const other of this.neighborsOf(vertex)) {
        if (seen.has(other)) continue;
        seen.add(other);
        // Before its equals, so that a level floor fills outward evenly.
        const place = partitionPoint(shore, (each) => this.heightOf(each) > this.heightOf(other));
        shore.splice(place, 0, other);
      }
    }
    return { level, vertices: wet.slice(0, held) };
  }

  private placeOf(vertex: number): [x: number, z: number] {
    return [vertex % this.terrain.width, Math.floor(vertex / this.terrain.width)];
  }

  /** The eight neighbors of a vertex that is not on the terrain's edge. */
  private neighborsOf(vertex: number): number[] {
    const { width } = this.terrain;
    return [-width - 1, -width, 1 - width, -1, 1, width - 1, width, width + 1].map((step) => vertex + step);
  }
}
