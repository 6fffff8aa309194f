import type { KnownPieces } from './context/protocol';

const MAX_KEPT = 200;

const kept = new Map<string, number[][]>();

/** Players are thrown away, so the front end keeps the meshes that they have split. */
export function keepPieces(key: string, pieces: number[][]): void {
  kept.set(key, pieces);
  if (kept.size > MAX_KEPT) kept.delete(kept.keys().next().value!);
}

export const keptPieces = (): KnownPieces => Object.fromEntries(kept);
