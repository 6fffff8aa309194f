import type { KnownPieces } from './context/protocol';

const MAX_KEPT = 200;

const kept = new Map<string, number[][]>();

/** A player serves only one run, so the front end caches the convex decompositions. */
export function keepPieces(key: string, pieces: number[][]): void {
  kept.set(key, pieces);
  if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value!);
}

export const keptPieces = (): KnownPieces => Object.fromEntries(kept);
