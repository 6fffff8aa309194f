// Splits a concave mesh into convex pieces.
import { Box3, Vector3, type BufferGeometry } from 'three';
import { clamp } from 'three/src/math/MathUtils.js';
import { getOrInsert } from '../../collections';
import { isFlat } from '../../model/components/flatness';
import type { PlayServices } from '../context/play-context';
import type { KnownPieces } from '../context/protocol';
import type { Planned, Splitting } from './collider-plan';
import { isSound, soupOf, type Soup } from './parts';
import { loadRapier, type Rapier } from './rapier';

/** Along one axis. The time grows with its cube. */
const [MIN_RESOLUTION, MAX_RESOLUTION] = [10, 128];
const MAX_HULLS = 256;

export interface Split {
  pieces: Float32Array[];
  /** Absent if it was known already. */
  seconds?: number;
}

/** Splits each mesh once. Its front end keeps what it posts, and hands that to the next player. */
export class Splitter {
  private readonly byGeometry = new WeakMap<BufferGeometry, Map<string, Float32Array[]>>();

  constructor(
    private readonly services: Pick<PlayServices, 'runtimeFile' | 'post'>,
    private readonly known: KnownPieces = {},
  ) {}

  /**
   * Gives a plan for pieces its pieces. A mesh that will not split becomes one hull.
   * @param onStart Is told the number of triangles, unless this player has met the mesh before.
   */
  async applyTo(
    planned: Planned,
    onStart?: (triangles: number) => void,
  ): Promise<{ planned: Planned; seconds?: number }> {
    if (planned.type !== 'pieces') return { planned };
    const { part, splitting } = planned;
    const met = getOrInsert(this.byGeometry, part.geometry, () => new Map());
    const key = `${splitting.hulls}/${splitting.voxels}`;
    let seconds: number | undefined;
    if (!met.has(key)) {
      const soup = soupOf(part.geometry);
      onStart?.(soup.indices.length / 3);
      const split = await this.split(soup, splitting);
      met.set(key, split.pieces);
      seconds = split.seconds;
    }
    const pieces = met.get(key)!;
    return { planned: pieces.length ? { ...planned, pieces } : { type: 'hull', part }, seconds };
  }

  async split(soup: Soup, splitting: Splitting): Promise<Split> {
    if (!isSound(soup) || isFlat(soup.points)) return { pieces: [] };
    const key = keyOf(soup, splitting);
    let seconds: number | undefined;
    if (!this.known[key]) {
      const rapier = await loadRapier(this.services);
      const start = performance.now();
      this.known[key] = decomposed(rapier, soup, splitting);
      seconds = (performance.now() - start) / 1000;
      this.services.post({ type: 'split', key, pieces: this.known[key] });
    }
    return { pieces: this.known[key].map((points) => Float32Array.from(points)), seconds };
  }
}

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

/** Rapier overshoots its cap. This joins the two pieces that waste the least room, until few enough are left. */
function merged(pieces: number[][], most: number): number[][] {
  const volumeOf = (box: Box3): number => [...box.getSize(new Vector3())].reduce((product, side) => product * side);
  while (pieces.length > most) {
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

/** By content, so that it holds from one run to the next whatever is edited meanwhile. */
function keyOf({ points, indices }: Soup, { hulls, voxels }: Splitting): string {
  let [first, second] = [0, 0];
  for (const words of [new Uint32Array(points.buffer, points.byteOffset, points.length), indices])
    for (const word of words) {
      first = Math.imul(first ^ word, 0x9e3779b1) ^ (first >>> 15);
      second = Math.imul(second + word, 0x85ebca6b) ^ (second >>> 13);
    }
  return [points.length, indices.length, first, second, hulls, voxels].join();
}
