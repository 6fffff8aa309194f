// Convex decomposition, by Rapier's V-HACD.
import { Box3, Vector3, type BufferGeometry } from 'three';
import { clamp } from 'three/src/math/MathUtils.js';
import { getOrInsert } from '../../collections';
import { isFlat } from '../../model/components/flatness';
import type { PlayServices } from '../context/play-context';
import type { KnownPieces } from '../context/protocol';
import type { Planned, Splitting } from './collider-plan';
import { isValidSoup, soupOf, type Soup } from './parts';
import { loadRapier, type Rapier } from './rapier';

/** In voxels along one axis. The time grows with its cube. */
const [MIN_RESOLUTION, MAX_RESOLUTION] = [10, 128];
const MAX_HULLS = 256;

interface Split {
  pieces: Float32Array[];
  /** How long the decomposition took. Absent if it came from the cache. */
  seconds?: number;
}

/** Decomposes each mesh once. It posts each result to the front end, which hands it to later players. */
export class Splitter {
  private readonly byGeometry = new WeakMap<BufferGeometry, Map<string, Float32Array[]>>();

  private rapier: Rapier | undefined;

  constructor(
    private readonly services: Pick<PlayServices, 'runtimeFile' | 'post'>,
    private readonly known: KnownPieces = {},
  ) {}

  /** Loads Rapier, if it is needed for these colliders. */
  async prepare(plan: readonly Planned[]): Promise<void> {
    for (const planned of plan) {
      if (
        this.rapier ||
        planned.type !== 'pieces' ||
        this.cacheOf(planned.part.geometry).has(settingsOf(planned.splitting))
      )
        continue;
      await this.load(soupOf(planned.part.geometry), planned.splitting);
    }
  }

  async piecesOf(soup: Soup, splitting: Splitting): Promise<Float32Array[]> {
    await this.load(soup, splitting);
    return this.split(soup, splitting).pieces;
  }

  /**
   * Fills in the pieces of a `pieces` collider that was prepared. A mesh that cannot be decomposed becomes one hull.
   * @param onStart Called with the number of triangles, unless this player has seen the mesh before.
   */
  applyTo(planned: Planned, onStart?: (triangles: number) => void): { planned: Planned; seconds?: number } {
    if (planned.type !== 'pieces') return { planned };
    const { part, splitting } = planned;
    let seconds: number | undefined;
    const pieces = getOrInsert(this.cacheOf(part.geometry), settingsOf(splitting), () => {
      const soup = soupOf(part.geometry);
      onStart?.(soup.indices.length / 3);
      const split = this.split(soup, splitting);
      seconds = split.seconds;
      return split.pieces;
    });
    return { planned: pieces.length ? { ...planned, pieces } : { type: 'hull', part }, seconds };
  }

  private async load(soup: Soup, splitting: Splitting): Promise<void> {
    if (canSplit(soup) && !this.known[keyOf(soup, splitting)]) this.rapier ??= await loadRapier(this.services);
  }

  private cacheOf(geometry: BufferGeometry): Map<string, Float32Array[]> {
    return getOrInsert(this.byGeometry, geometry, () => new Map());
  }

  private split(soup: Soup, splitting: Splitting): Split {
    if (!canSplit(soup)) return { pieces: [] };
    const key = keyOf(soup, splitting);
    let seconds: number | undefined;
    if (!this.known[key]) {
      const start = performance.now();
      this.known[key] = decomposed(this.rapier!, soup, splitting);
      seconds = (performance.now() - start) / 1000;
      this.services.post({ type: 'split', key, pieces: this.known[key] });
    }
    return { pieces: this.known[key].map((points) => Float32Array.from(points)), seconds };
  }
}

const canSplit = (soup: Soup): boolean => isValidSoup(soup) && !isFlat(soup.points);
const settingsOf = ({ hulls, voxels }: Splitting): string => `${hulls}/${voxels}`;

function decomposed(rapier: Rapier, { points, indices }: Soup, { hulls, voxels }: Splitting): number[][] {
  const resolution = clamp(Math.round(Math.cbrt(voxels)), MIN_RESOLUTION, MAX_RESOLUTION);
  const maxConvexHulls = Math.min(hulls, MAX_HULLS);
  try {
    const { shape } = rapier.ColliderDesc.convexDecomposition(points, indices, { maxConvexHulls, resolution })!;
    const pieces = (shape as unknown as { shapes: { vertices: Float32Array }[] }).shapes;
    return merged(
      pieces.map(({ vertices }) => [...vertices]),
      maxConvexHulls,
    );
  } catch {
    // Rapier answers null or panics for a mesh with no inside. The mesh is then one hull.
    return [];
  }
}

/** Rapier exceeds `maxConvexHulls`. This merges the pairs whose common box wastes the least volume, down to `max`. */
function merged(pieces: number[][], max: number): number[][] {
  const volumeOf = (box: Box3): number => [...box.getSize(new Vector3())].reduce((product, side) => product * side);
  while (pieces.length > max) {
    const boxes = pieces.map((points) => new Box3().setFromArray(points));
    let [least, kept, gone] = [Infinity, 0, 1];
    for (const [i, a] of boxes.entries())
      for (const [j, b] of boxes.slice(0, i).entries()) {
        const waste = volumeOf(a.clone().union(b)) - volumeOf(a) - volumeOf(b);
        if (waste < least) [least, kept, gone] = [waste, j, i];
      }
    pieces[kept] = pieces[kept]!.concat(...pieces.splice(gone, 1));
  }
  return pieces;
}

/** A cache key from the mesh's content, so that it stays valid across runs and edits. */
function keyOf({ points, indices }: Soup, { hulls, voxels }: Splitting): string {
  let [first, second] = [0, 0];
  for (const words of [new Uint32Array(points.buffer, points.byteOffset, points.length), indices])
    for (const word of words) {
      first = Math.imul(first ^ word, 0x9e3779b1) ^ (first >>> 15);
      second = Math.imul(second + word, 0x85ebca6b) ^ (second >>> 13);
    }
  return [points.length, indices.length, first, second, hulls, voxels].join();
}
