// Nodes travel as a small scene file of their own: between documents, to their duplicates, and from an import.
import type { Draft } from '../../document/draft';
import { withExactNumbers } from '../../document/exact-numbers';
import { asList, asObject, asString, isObject, objectsIn, sameJson, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import type { Destination, Node } from '../nodes/format';
import type { MemberIndex } from '../nodes/member-index';
import { sameInBothDialects } from './common-dialect';
import { isLegacyFile } from './entries';
import { FILE_KEYS, OBJECT_KEYS } from './key-order';
import { migrateLegacy } from './migrate-legacy';
import { LEAVES_FIRST, NewUuids } from './new-uuids';
import type { SceneFormat } from './scene-format';
import { TRANSFORM_KEYS } from './scene-transform';
import { referencesIn, TABLES, type Table } from './shared-tables';
import { isThreeppFile } from './threepp-numbers';

export function copyNodes(
  format: SceneFormat,
  nodes: readonly Node[],
  matrixOf: (node: Node) => readonly number[],
): JsonObject {
  const children = nodes.map((node) => {
    const matrix = [...matrixOf(node)];
    const value = withExactNumbers(node.value);
    if (sameJson(matrix, [...format.matrixOf(node)])) return value;
    const kept = Object.entries(value).filter(([key]) => key === 'matrix' || !TRANSFORM_KEYS.includes(key));
    return { ...Object.fromEntries(kept), matrix };
  });
  const needed = referencesIn(children);
  const used = new Map<Table, JsonObject[]>();
  // Twice, because a legacy material lists other materials.
  for (const table of [...LEAVES_FIRST.toReversed(), ...LEAVES_FIRST.toReversed()]) {
    const entries = format.entries(table).filter(({ value }) => needed.has(asString(value.uuid)));
    used.set(
      table,
      entries.map(({ value }) => withExactNumbers(value)),
    );
    referencesIn(used.get(table), needed);
  }
  const generator = format.isFromThreepp ? 'threepp, copied by Scenewright' : 'Scenewright';
  return structuredClone({
    metadata: { version: asObject(format.holder.value.metadata).version ?? 4.5, type: 'Object', generator },
    ...Object.fromEntries(TABLES.flatMap((table) => (used.get(table)!.length ? [[table, used.get(table)]] : []))),
    object: { uuid: crypto.randomUUID(), type: 'Scene', children },
  });
}

/** Nodes get new uuids. An entry that the scene has already is shared. */
export function insertNodes(
  format: SceneFormat,
  index: MemberIndex,
  draft: Draft,
  given: JsonObject,
  destinationOf: (index: number) => Destination,
): Node[] {
  if (!isObject(given.object)) throw new UserError("A scene can take only a scene's nodes, and these are not.");
  const content = inDialectOf(format, withExactNumbers(given));
  const root = structuredClone(asObject(content.object));
  const objects = root.type === 'Scene' ? objectsIn(root.children) : [root];
  const uuids = new NewUuids();
  const renew = (object: JsonObject): void => {
    uuids.rename(object, crypto.randomUUID());
    objectsIn(object.children).forEach(renew);
  };
  for (const object of objects) renew(object);

  for (const table of LEAVES_FIRST) {
    const present = new Map(format.entries(table).map(({ value }) => [value.uuid, value]));
    for (const original of objectsIn(content[table])) {
      const entry = uuids.relinked(original) as JsonObject;
      const namesake = present.get(entry.uuid);
      if (sameJson(withExactNumbers(namesake), entry)) continue;
      if (namesake || !sameJson(original, entry)) uuids.renameEntry(table, entry, crypto.randomUUID());
      draft.append(format.holder, [table], entry, [FILE_KEYS]);
    }
  }
  return objects.map((object, i) => {
    const value = uuids.relinked(object) as JsonObject;
    const name = asString(value.name) && index.unusedName(asString(value.name));
    // A node's own clips may move it by its name, and only a rename takes them along.
    const hasClips = value.animations !== undefined;
    if (name && !hasClips) value.name = name;
    const { parent, before } = destinationOf(i);
    const node = draft.insertRecord(parent, 'children', before, value, [OBJECT_KEYS]);
    if (hasClips) format.rename(draft, node, name);
    return node;
  });
}

function inDialectOf(format: SceneFormat, given: JsonObject): JsonObject {
  const present = new Map(format.entries('geometries').map(({ value }) => [value.uuid, value]));
  const geometries = asList(given.geometries).map(asObject);
  // A duplicate shares what it has, in whatever form that is.
  const isAtHome =
    geometries.length > 0 && geometries.every((entry) => sameJson(entry, withExactNumbers(present.get(entry.uuid))));
  const content = isAtHome || isLegacyFile(format.holder.value) ? given : migrateLegacy(given);
  return isThreeppFile(content) === format.isFromThreepp ? content : sameInBothDialects(content);
}
