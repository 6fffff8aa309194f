// Triangles as plain numbers. The host loads this for Problems, so it needs nothing of three.js.
import { getOrInsert } from '../../../core/collections';

export interface Surface {
  points: ArrayLike<number>;
  indices: ArrayLike<number>;
}

export const OPEN_SURFACE =
  'A soft body needs a closed surface, and its mesh has an opening. Close it, or make it rigid.';
/** Vertices count as one within this share of the mesh's size. */
const WELD_GAP = 1.37e-5;

/** Joins the vertices that seams and sharp edges have doubled, and drops the triangles that have no area then. */
export function welded({ points, indices }: Surface): { points: number[]; indices: number[] } {
  let size = 0;
  for (let at = 3; at < points.length; at++) size = Math.max(size, Math.abs(points[at]! - points[at % 3]!));
  const [kept, places] = [[] as number[], new Map<string, number>()];
  const placeOf = Array.from({ length: points.length / 3 }, (_, vertex) => {
    const point = [0, 1, 2].map((axis) => points[3 * vertex + axis]!);
    const key = point.map((part) => Math.round(part / (size * WELD_GAP))).join();
    return getOrInsert(places, key, () => kept.push(...point) / 3 - 1);
  });
  const corners: number[] = [];
  for (let at = 0; at + 2 < indices.length; at += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => placeOf[indices[at + corner]!]!);
    if (a !== b && b !== c && c !== a) corners.push(a!, b!, c!);
  }
  return { points: kept, indices: corners };
}

/** For a welded surface: whether each edge has a triangle on both sides. */
export function isClosed({ points, indices }: Surface): boolean {
  const unpaired = new Set<number>();
  for (let at = 0; at < indices.length; at++) {
    const [a, b] = [indices[at]!, indices[at % 3 === 2 ? at - 2 : at + 1]!];
    const edge = Math.min(a, b) * points.length + Math.max(a, b);
    if (!unpaired.delete(edge)) unpaired.add(edge);
  }
  return indices.length > 0 && !unpaired.size;
}

/** The signed volume, which is negative if the triangles face inward. */
export function volumeOf({ points, indices }: Surface): number {
  let sum = 0;
  for (let at = 0; at < indices.length; at += 3) {
    const part = (corner: number, axis: number): number => points[3 * indices[at + corner]! + (axis % 3)]!;
    for (let x = 0; x < 3; x++) sum += part(0, x) * (part(1, x + 1) * part(2, x + 2) - part(1, x + 2) * part(2, x + 1));
  }
  return sum / 6;
}

/**
 * Halves every edge that is too long to bend. That depends on an edge's ends alone, so no seam opens.
 * @param points Gains the new vertices, as does each of `others`.
 * @returns The new triangles, and where among their corners each old triangle's begin.
 */
export function refined(
  points: number[],
  indices: ArrayLike<number>,
  longest: number,
  others: { itemSize: number; numbers: number[] }[] = [],
): { indices: number[]; starts: number[] } {
  const [corners, starts, middles] = [[] as number[], [0], new Map<string, number>()];
  const gap = (a: number, b: number): number =>
    Math.hypot(...[0, 1, 2].map((i) => points[3 * a + i]! - points[3 * b + i]!));
  const middleOf = (a: number, b: number): number =>
    getOrInsert(middles, `${Math.min(a, b)}/${Math.max(a, b)}`, () => {
      for (const { itemSize, numbers } of [{ itemSize: 3, numbers: points }, ...others])
        for (let i = 0; i < itemSize; i++) numbers.push((numbers[itemSize * a + i]! + numbers[itemSize * b + i]!) / 2);
      return points.length / 3 - 1;
    });
  function add(a: number, b: number, c: number): void {
    const [ab, bc, ca] = [gap(a, b), gap(b, c), gap(c, a)];
    if (Math.max(ab, bc, ca) <= longest) return void corners.push(a, b, c);
    if (ab < bc || ab < ca) return add(b, c, a);
    const middle = middleOf(a, b);
    add(a, middle, c);
    add(middle, b, c);
  }
  for (let at = 0; at + 2 < indices.length; at += 3) {
    add(indices[at]!, indices[at + 1]!, indices[at + 2]!);
    starts.push(corners.length);
  }
  return { indices: corners, starts };
}
