// A world's nodes travel as a small world file of their own.
import type { Draft } from '../../document/draft';
import { asList, asNumber, asObject, asString, isObject, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { namer, type Destination, type Format, type Node } from '../format';

/** The id of a new member of each list starts with this, and Bloom counts on from this key of `metadata`. */
const LISTS = {
  entities: { prefix: 'ent', counter: 'nextEntityId' },
  lights: { prefix: 'light', counter: 'nextLightId' },
  water: { prefix: 'water', counter: 'nextWaterId' },
  rivers: { prefix: 'river', counter: 'nextRiverId' },
};
type List = keyof typeof LISTS;

export function copyNodes(nodes: readonly Node[]): JsonObject {
  if (nodes.some(({ kind }) => kind === 'terrain'))
    throw new UserError('A world has one terrain, so it is not copied.');
  const listOf = ({ key }: Node): string => (key === 'children' ? 'entities' : key);
  const lists = Object.keys(LISTS).map((list) => [
    list,
    nodes.filter((node) => listOf(node) === list).map(({ value }) => value),
  ]);
  return structuredClone({ schemaVersion: 2, environment: {}, ...Object.fromEntries(lists) } as JsonObject);
}

export function insertNodes(
  format: Format,
  draft: Draft,
  content: JsonObject,
  destinationOf: (index: number) => Destination,
): Node[] {
  if (!Array.isArray(content.entities))
    throw new UserError(`A ${format.kind} can take only the nodes of a world or a prefab, and these are not.`);
  const unusedName = namer(format);
  const inserted: Node[] = [];
  for (const list of Object.keys(LISTS) as List[]) {
    const values = asList(content[list]).filter(isObject);
    if (format.kind === 'prefab' && list !== 'entities' && values.length)
      throw new UserError('A prefab holds only entities. Leave out the lights, water and rivers.');
    const key = format.kind === 'prefab' ? 'children' : list;
    const ids = takeIds(format, draft, list, format.tree.recordsAt(format.root, key), values.length);
    values.forEach((original, i) => {
      const value: JsonObject = { ...original, id: ids[i] };
      if (format.kind === 'prefab') value.name = value.userData = undefined;
      else if (list === 'entities')
        Object.assign(value, { name: value.name ?? ids[i], userData: value.userData ?? {} });
      if (asString(value.name)) value.name = unusedName(asString(value.name));
      const { before } = destinationOf(inserted.length);
      inserted.push(draft.insertRecord(format.root, key, before?.key === key ? before : undefined, value));
    });
  }
  return inserted;
}

function takeIds(format: Format, draft: Draft, list: List, members: readonly Node[], count: number): string[] {
  const { prefix, counter } = LISTS[list];
  const taken = new Set(members.map((node) => format.idOf(node)));
  const written = asObject(format.root.value.metadata)[counter];
  const stored = asNumber(written, Number.parseInt(asString(written), 10));
  const ids: string[] = [];
  let next = Number.isSafeInteger(stored) && stored > 0 ? stored : 1;
  for (; ids.length < count; next++) {
    const id = `${prefix}_${String(next).padStart(list === 'entities' ? 4 : 1, '0')}`;
    if (!taken.has(id)) ids.push(id);
  }
  // Bloom trusts this counter without checking, so a stale one would make it repeat our id.
  if (count && format.kind === 'world') draft.set(format.root, ['metadata', counter], String(next));
  return ids;
}
