// A world's nodes travel as a small world file of their own.
import type { Draft } from '../../document/draft';
import { withDoubles, withExactNumbers } from '../../document/exact-numbers';
import { asString, formatPath, objectsIn, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { requireAbility, type Destination, type Format, type Node } from '../nodes/format';
import { isPart } from '../nodes/instances';
import { withLevelsRelinked } from '../nodes/lod-references';
import type { MemberIndex } from '../nodes/member-index';
import { completeEntity, hasDefaultName, hasUserData } from './entities';
import { newId } from './member-ids';
import { problemsOfMember } from './validation';
import { entityFrom, isLightEntity, isOldWorld, LATEST_VERSION, lightFrom, WORLD_KEYS } from './versions';

/** The kind of member that each list holds. */
const LISTS = { entities: 'entity', lights: 'light', water: 'water', rivers: 'river' };
type List = keyof typeof LISTS;

export function copyNodes(format: Format, nodes: readonly Node[]): JsonObject {
  if (nodes.some(({ kind }) => kind === 'terrain'))
    throw new UserError('A world has one terrain, so it is not copied.');
  for (const node of nodes) if (isPart(node.value)) requireAbility(format, node, 'rearrange');
  const listOf = ({ key }: Node): string => (key === 'children' ? 'entities' : key);
  const lists = Object.keys(LISTS).map((list) => [
    list,
    nodes.filter((node) => listOf(node) === list).map(({ value }) => withExactNumbers(value)),
  ]);
  const schemaVersion = isOldWorld(format) ? 1 : LATEST_VERSION;
  return structuredClone({ schemaVersion, environment: {}, ...Object.fromEntries(lists) } as JsonObject);
}

export function insertNodes(
  format: Format,
  index: MemberIndex,
  draft: Draft,
  content: JsonObject,
  destinationOf: (index: number) => Destination,
): Node[] {
  if (!Array.isArray(content.entities))
    throw new UserError(`A ${format.kind} can take only the nodes of a world or a prefab, and these are not.`);
  const inserted: Node[] = [];
  const lists = Object.entries(listsFor(format, withExactNumbers(content))) as [List, JsonObject[]][];
  const ids = lists.map(([list, values]) => values.map(() => newId(LISTS[list])));
  const successors = new Map(lists.flatMap(([, values], at) => values.map(({ id }, i) => [id, ids[at]![i]])));
  for (const [at, [list, values]] of lists.entries()) {
    if (format.kind === 'prefab' && list !== 'entities' && values.length)
      throw new UserError('A prefab holds only entities. Leave out the lights, water and rivers.');
    const key = format.kind === 'prefab' ? 'children' : list;
    for (const [i, original] of values.entries()) {
      const value: JsonObject = {
        ...(list === 'entities' ? completeEntity(original) : original),
        id: ids[at]![i],
      };
      if (value.userData) value.userData = withLevelsRelinked(value.userData, (id) => successors.get(id));
      if (list === 'lights') value.name ??= 'Light';
      if (list === 'entities' || list === 'lights')
        requireValid(format, list === 'lights' ? 'light' : 'entity', withDoubles(value));
      // Bloom warns of these on a prefab's child, so they are there only where they say something.
      if (format.kind === 'prefab' && hasDefaultName(value)) value.name = undefined;
      if (format.kind === 'prefab' && !hasUserData(value)) value.userData = undefined;
      if (asString(value.name)) value.name = index.unusedName(asString(value.name));
      const { before } = destinationOf(inserted.length);
      inserted.push(
        draft.insertRecord(format.root, key, before?.key === key ? before : undefined, value, [WORLD_KEYS]),
      );
    }
  }
  return inserted;
}

/** A light takes the form that the version of its new world has for it. */
function listsFor(format: Format, content: JsonObject): Record<List, JsonObject[]> {
  let [entities, lights] = [objectsIn(content.entities), objectsIn(content.lights)];
  if (isOldWorld(format)) [entities, lights] = [[...entities, ...lights.map(entityFrom)], []];
  else if (content.schemaVersion === 1) {
    lights = [...lights, ...entities.filter(isLightEntity).map(lightFrom)];
    entities = entities.filter((entity) => !isLightEntity(entity));
  }
  return { entities, lights, water: objectsIn(content.water), rivers: objectsIn(content.rivers) };
}

function requireValid(format: Format, kind: 'entity' | 'light', value: JsonObject): void {
  const isOldLight = kind === 'entity' && isOldWorld(format) && isLightEntity(value);
  const [problem] = isOldLight ? problemsOfMember('light', lightFrom(value)) : problemsOfMember(kind, value);
  if (!problem) return;
  throw new UserError(
    `"${asString(value.name) || kind}" was not added, because Bloom would then refuse the ${format.kind}: its ${formatPath(problem.path)} ${problem.complaint}. Repair the original first.`,
  );
}
