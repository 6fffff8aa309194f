// Derived content is no override. It is built again for an instance whose overrides change its inputs.
import { asObject, asString, memberOf, objectsIn, sameJson, type JsonObject } from '../document/json';
import { ValueDraft } from '../document/value-draft';
import { COMPONENTS } from '../model/components/registry';
import { derive, derivingOn } from '../model/derive/derive';
import { presentScene } from '../model/formats/present-scene';
import { nodesUnder, type Node } from '../model/nodes/format';
import { markedId, ORIGIN, PART, sourceIdsOf } from '../model/nodes/instances';
import { LEAVES_FIRST, NewUuids } from '../model/scene-format/new-uuids';
import type { SceneFormat } from '../model/scene-format/scene-format';
import type { Entries, Entry } from './fields';
import { nodesOf } from './sources';
import { partUuid } from './ids';
import { entriesUsedBy, type Template } from './template';

interface Parts extends Entries {
  top: JsonObject;
  prefix: string;
  byId: Map<string, JsonObject>;
  parents: Map<JsonObject, JsonObject>;
}

export const mayDerive = ({ userData }: JsonObject): boolean =>
  userData !== undefined && COMPONENTS.all.some(({ derive, isOn }) => derive && isOn((key) => memberOf(userData, key)));

/** A scene of its own for some nodes. Deriving replaces an entry's members whole, so a shallow copy protects the template. */
function sceneOf(children: JsonObject[], entries: readonly Entry[]): SceneFormat {
  const tables = LEAVES_FIRST.map((table) => [
    table,
    entries.filter((each) => each.table === table).map(({ value }) => ({ ...value })),
  ]);
  return presentScene({ ...(Object.fromEntries(tables) as JsonObject), object: { uuid: '', type: 'Scene', children } });
}

export function deriveInside(parts: Parts, template: Template, owners: readonly JsonObject[]): void {
  const original = template.copy(parts.prefix);
  const before = sceneOf(original.nodes, [...template.shared, ...original.entries]);
  const originals = new Map(nodesUnder(before).map((node) => [node.value.uuid, node]));
  const tops = objectsIn(parts.top.children);
  const format = sceneOf(tops, entriesUsedBy(tops, parts));
  const [known, changed] = [new Set(nodesOf(parts.top)), new Set<JsonObject>()];
  const draft = new ValueDraft(format.tree, ({ value }) => changed.add(value));

  for (const node of owners.flatMap((owner) => format.tree.recordOf(owner) ?? [])) {
    const old = originals.get(node.value.uuid)!;
    const outdated = derivingOn(format, node).filter((component) => {
      if (!derivingOn(before, old).includes(component)) return true;
      return !sameJson(component.derive.inputsOf(before, old), component.derive.inputsOf(format, node));
    });
    derive(format, draft, node, outdated);
  }
  if (!draft.hasChanges) return;

  const uuids = new NewUuids();
  for (const table of LEAVES_FIRST) {
    for (const { value: stored } of format.entries(table)) {
      const value = asObject(uuids.relinked(stored));
      if (parts.get(asString(value.uuid)) && !changed.has(stored) && sameJson(value, stored, Object.is)) continue;
      value[ORIGIN] ??= markedId(asString(value.uuid));
      uuids.renameEntry(table, value, partUuid(parts.prefix, `${table}/${asString(value.uuid)}`));
      parts.set(asString(value.uuid), { table, value });
    }
  }
  for (const node of nodesUnder(format).slice(1)) {
    for (const key of ['geometry', 'material'])
      if (key in node.value) node.value[key] = uuids.relinked(node.value[key]!, key);
    if (!known.has(node.value)) adopt(parts, node);
  }
}

/** A new node's id follows from its parent's and its name, so that an override of it holds in any copy of the instance. */
function adopt(parts: Parts, { value, parent }: Node): void {
  const namesakes = objectsIn(parent!.value.children).filter(({ name }) => name === value.name);
  const ids = sourceIdsOf(parent!.value).map((id) => `${id}/${asString(value.name)}#${namesakes.indexOf(value) + 1}`);
  value[PART] = ids.map(markedId);
  value.uuid = partUuid(parts.prefix, ids[0]!);
  parts.byId.set(ids[0]!, value);
  parts.parents.set(value, parent!.value);
}
