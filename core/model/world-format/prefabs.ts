// What a prefab stands for, through any depth of nesting.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { getOrInsert } from '../../collections';
import { asNumbers, asString, objectsIn, type JsonObject } from '../../document/json';
import { tagsOf } from './entities';
import type { Prefabs } from './project';
import { entityTransform, matrixOfTransform } from './world-transform';

/** Prefabs that each use the next several times would otherwise grow without bound. */
export const MAX_PREFAB_PARTS = 10_000;

/** A child with all that it inherits. */
export interface Part {
  entity: JsonObject;
  matrix: Matrix4;
  tint: number[] | undefined;
  tags: string[];
}

export const childrenOf = (prefab: JsonObject | undefined): JsonObject[] => objectsIn(prefab?.children);

export const describeChain = (chain: readonly string[]): string => chain.join(' → ');

/** Its own tint replaces the inherited one, and its tags follow those of its ancestors. */
export function partOf(entity: JsonObject, parent?: Part): Part {
  const matrix = new Matrix4().fromArray(matrixOfTransform(entityTransform(entity)));
  return {
    entity,
    matrix: parent ? matrix.premultiply(parent.matrix) : matrix,
    tint: asNumbers(entity.tint, 3) ?? parent?.tint,
    tags: [...new Set([...(parent?.tags ?? []), ...tagsOf(entity)])],
  };
}

/** The model entities of a prefab, with nested prefabs expanded. A missing or cyclic prefab is skipped. */
export function leavesOf(prefab: JsonObject, prefabs: Prefabs): Part[] {
  const leaves: Part[] = [];
  let budget = MAX_PREFAB_PARTS;
  const visit = (children: JsonObject[], parent: Part | undefined, chain: string[]): void => {
    for (const child of children) {
      if (budget-- <= 0) return;
      const [part, id] = [partOf(child, parent), asString(child.prefabRef)];
      if (!id) leaves.push(part);
      else if (!chain.includes(id)) visit(childrenOf(prefabs.get(id)), part, [...chain, id]);
    }
  };
  visit(childrenOf(prefab), undefined, [asString(prefab.id)]);
  return leaves;
}

/** Every prefab that `id` leads to, itself included, each with the shortest chain of ids from `id`. */
export function reachedFrom(id: string, prefabs: Prefabs): Map<string, string[]> {
  const chains = new Map([[id, [id]]]);
  for (const [reached, chain] of chains) {
    for (const next of usedBy(prefabs.get(reached))) if (!chains.has(next)) chains.set(next, [...chain, next]);
  }
  return chains;
}

export const usedBy = (prefab: JsonObject | undefined): string[] =>
  childrenOf(prefab).flatMap(({ prefabRef }) => asString(prefabRef) || []);

/** The chain by which `owner` would contain itself if it used `used`. */
export function cycleThrough(owner: string, used: string, prefabs: Prefabs): string[] | undefined {
  const back = reachedFrom(used, prefabs).get(owner);
  return back && [owner, ...back];
}

/** Any cycle that `id` leads into. */
export function cycleUnder(id: string, prefabs: Prefabs): string[] | undefined {
  const clear = new Set<string>();
  const visit = (current: string, chain: string[]): string[] | undefined => {
    if (chain.includes(current)) return [...chain.slice(chain.indexOf(current)), current];
    if (clear.has(current)) return undefined;
    for (const next of usedBy(prefabs.get(current))) {
      const cycle = visit(next, [...chain, current]);
      if (cycle) return cycle;
    }
    clear.add(current);
    return undefined;
  };
  return visit(id, []);
}

/** The children of these prefabs and of all that they nest. Each prefab counts once. */
export function partsIn(ids: Iterable<string>, prefabs: Prefabs): JsonObject[] {
  const reached = [...new Set(ids)].flatMap((id) => [...reachedFrom(id, prefabs).keys()]);
  return [...new Set(reached)].flatMap((id) => childrenOf(prefabs.get(id)));
}

/** Includes the parts of nested prefabs, which must form no cycle. */
export function partCount(id: string, prefabs: Prefabs, known = new Map<string, number>()): number {
  const prefab = prefabs.get(id);
  const count = () =>
    usedBy(prefab).reduce((sum, used) => sum + partCount(used, prefabs, known), childrenOf(prefab).length);
  return getOrInsert(known, id, count);
}
