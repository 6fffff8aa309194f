// What `Map.prototype.getOrInsertComputed` and `Map.groupBy` do. Node 20 has neither.

interface MapLike<K, V> {
  has(key: K): boolean;
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The value under `key`, which `create` makes the first time. */
export function getOrInsert<K, V>(map: MapLike<K, V>, key: NoInfer<K>, create: () => NoInfer<V>): V {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}

export function addTo<K, V>(lists: Map<K, V[]>, key: K, item: V): void {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}

/** An item whose key is `undefined` is left out. */
export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K | undefined): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (key !== undefined) addTo(groups, key, item);
  }
  return groups;
}

/** By binary search, the index of the first item for which `isBefore` fails. It must hold for all items before that. */
export function partitionPoint<T>(items: readonly T[], isBefore: (item: T) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBefore(items[middle]!)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A later part's member wins. */
export const merged = <T>(parts: readonly (Partial<T> | undefined)[]): Partial<T> =>
  Object.assign({}, ...parts) as Partial<T>;

/** `wanted`, or else the first of `wanted_2`, `wanted_3` and so on that is free. */
export function unusedName(wanted: string, isTaken: (name: string) => boolean, separator = '_'): string {
  let name = wanted;
  for (let n = 2; isTaken(name); n++) name = wanted + separator + n;
  return name;
}
