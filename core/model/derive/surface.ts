import type { BufferGeometry } from 'three';
import type { Surface } from '../components/derivation';

/** `fine` and `rough` are the precisions that are stored, in steps per unit. */
export const ATTRIBUTES = {
  color: { itemSize: 3, fine: 1e3, rough: 1e2 },
  normal: { itemSize: 3, fine: 1e3, rough: 1e2 },
  position: { itemSize: 3, fine: 1e5, rough: 1e3 },
  uv: { itemSize: 2, fine: 1e4, rough: 1e3 },
};

export const NO_SURFACE: Surface = { position: [], normal: [] };

export function surfaceOf(geometry: BufferGeometry): Surface {
  const { position, normal, uv, color } = geometry.attributes;
  const index = geometry.index?.array;
  return { position: position!.array, normal: normal!.array, uv: uv?.array, color: color?.array, index };
}

/** Indexes non-indexed triangles, so that equal vertices are stored once. */
export function welded(surface: Surface): Surface & { index: number[] } {
  const sources = Object.entries(ATTRIBUTES).flatMap(([name, { itemSize }]) => {
    const values = Array.from(surface[name as keyof typeof ATTRIBUTES] ?? []);
    return values.length ? [{ name, itemSize, values, kept: [] as number[] }] : [];
  });
  const known = new Map<string, number>();
  const index = Array.from({ length: surface.position.length / 3 }, (_, vertex) => {
    const items = sources.map(({ itemSize, values }) => values.slice(vertex * itemSize, (vertex + 1) * itemSize));
    const key = items
      .flat()
      .map((value) => Math.round(value * 1e6))
      .join();
    if (!known.has(key)) {
      known.set(key, known.size);
      items.forEach((item, i) => sources[i]!.kept.push(...item));
    }
    return known.get(key)!;
  });
  return { ...surface, ...Object.fromEntries(sources.map(({ name, kept }) => [name, kept])), index };
}
