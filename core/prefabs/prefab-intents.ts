// Make Prefab, Unpack and Apply to Source. They work on expanded nodes.
import { withExactNumbers } from '../document/exact-numbers';
import { asList, asObject, asString, memberOf, objectsIn, type JsonObject } from '../document/json';
import type { Handle } from '../document/record-tree';
import { ValueDraft } from '../document/value-draft';
import { UserError } from '../errors';
import { NodeNames } from '../model/components/node-names';
import { folderOf } from '../model/files/assets';
import { presentScene } from '../model/formats/present-scene';
import type { Intent } from '../model/intents';
import { keepingNodeRefs, nodeRefsIn } from '../model/node-refs';
import { labelOf, nodeFor, nodesUnder, requireAbility, type Format, type Node } from '../model/nodes/format';
import {
  fieldsIn,
  INSTANCE,
  instanceMarkOf,
  isPart,
  overridesIn,
  PLACE,
  pointersOverlap,
  prefabLinkOf,
  SCRIPT_ORIGIN,
  sourceIdsOf,
  storedNodeOf,
  whyWaiting,
} from '../model/nodes/instances';
import { isInside } from '../model/nodes/placement';
import { IDENTITY } from '../model/nodes/transform';
import type { Step, Work } from '../model/nodes/work';
import { entryFor } from '../model/properties/entries';
import { FILE_KEYS, OBJECT_KEYS } from '../model/scene-format/key-order';
import { SceneFormat } from '../model/scene-format/scene-format';
import { readMatrix } from '../model/scene-format/scene-transform';
import { releaseEntries, TABLES } from '../model/scene-format/shared-tables';
import { chosenNodes, restructure } from '../model/structure';
import { overrideEntries, overridesOf } from '../model/world-format/overrides';
import { release } from './collapse';
import { copyOfValue } from './copy';
import { withFields, type Entries } from './fields';
import { keepNameScope } from './flatten';
import { scriptsUnder } from './scripts';
import type { Sources } from './sources';
import { LINK_KEYS, writeMembers } from './store';
import { storedCopy } from './stored-copy';
import { nodesById } from './template';
import { withPartFields } from './world-instances';

export type PrefabIntent =
  /** The file at `path` holds `prefabOf` these nodes. */
  | { kind: 'makeInstance'; nodes: Handle[]; path: string; name: string }
  | { kind: 'unpackInstances'; nodes: Handle[] }
  /** For the source's document. `overrides` is from `overridesToApply`. */
  | { kind: 'applyOverrides'; overrides: JsonObject };

declare module '../model/feature-intents' {
  interface FeatureIntents {
    prefabs: PrefabIntent;
  }
}

const KINDS: readonly string[] = ['makeInstance', 'unpackInstances', 'applyOverrides'];

export const isPrefabIntent = (intent: Intent): intent is PrefabIntent => KINDS.includes(intent.kind);

export function changePrefabs(work: Work, intent: PrefabIntent): Step {
  if (intent.kind === 'applyOverrides' && work.format.kind === 'prefab') return applyToParts(work, intent.overrides);
  if (!(work.format instanceof SceneFormat)) throw new UserError('Only a scene has such prefabs.');
  if (intent.kind === 'applyOverrides') return applyOverrides(work, work.format, intent.overrides);
  if (intent.kind === 'unpackInstances') return unpack(work, intent.nodes);
  const { format, draft } = work;
  const instance = gather(work, intent.nodes, intent.name);
  draft.remove(instance, [INSTANCE]);
  format.delete(draft, format.childrenOf(instance));
  draft.set(instance, ['threeppAsset'], { path: intent.path, nodes: [] }, [LINK_KEYS]);
  return { label: `Make Prefab ${intent.name}`, made: [instance] };
}

/** The file that Make Prefab writes. Its paths still start at the document's folder. */
export function prefabOf(view: Format, sources: Sources, handles: Handle[], name: string): JsonObject {
  if (view.kind !== 'scene') throw new UserError('Only a scene has such prefabs.');
  const format = presentScene(copyOfValue(view.tree.root.value), view.tree.handles());
  const instance = gather({ format, draft: new ValueDraft(format.tree), note() {} }, handles, name);
  const content = storedCopy(format.copy(format.childrenOf(instance), format.matrixOf), sources);
  const { uuid, type, children = [] } = asObject(content.object);
  for (const child of objectsIn(children)) delete child[PLACE];
  return { ...content, object: { uuid, type, name, layers: 1, matrix: [...IDENTITY], children } };
}

/** Puts the nodes in a group that is a scope for names, as the instance will be. A plain group serves as it is. */
function gather(work: Work, handles: Handle[], name: string): Node {
  const { format, draft } = work;
  const nodes = chosenNodes(format, handles);
  if (!nodes.length) throw new UserError('Select the nodes to make a prefab of.');
  for (const node of nodes) {
    requireAbility(format, node, 'rearrange');
    if (isPart(node.value))
      throw new UserError(`"${labelOf(format, node)}" is a part of a prefab. Open its source, or unpack it.`);
  }
  const refs = nodeRefsIn(format);
  const { type, children, userData, animations, threeppAsset, threeppRobot, [INSTANCE]: mark } = nodes[0]!.value;
  const isPlain = /^(Group|Object3D)$/.test(asString(type)) && asList(children).length > 0;
  const hasMore = [userData, animations, threeppAsset, threeppRobot, mark].some(
    (each) => Object.keys(each ?? {}).length,
  );
  let group = nodes[0]!;
  if (nodes.length > 1 || !isPlain || hasMore) {
    group = restructure(work, { kind: 'group', nodes: handles }, []).made![0]!;
    draft.set(group, ['name'], name, [OBJECT_KEYS]);
  }
  draft.set(group, [INSTANCE], { path: '' });
  const names = new NodeNames(format);
  for (const { field, ...ref } of refs) {
    const [node, target] = [nodeFor(format, ref.node), nodeFor(format, ref.target)];
    const isAffected = names.picked(node, field) !== target || (target !== group && isInside(format, target, group));
    const reference = isAffected && names.referenceTo(node, field, target);
    if (reference) format.setEntry(draft, node, field.pick.entry, reference);
  }
  return group;
}

function unpack(work: Work, handles: Handle[]): Step {
  const { format, draft } = work;
  const nodes = chosenNodes(format, handles);
  keepingNodeRefs(work, () => {
    for (const node of nodes) {
      const [mark, label] = [instanceMarkOf(node.value), `"${labelOf(format, node)}"`];
      if (!mark && !prefabLinkOf(node.value)) throw new UserError(`${label} is no prefab instance.`);
      if (!mark || mark.link)
        throw new UserError(`${label} was not unpacked. ${mark?.error ?? 'Its source cannot be read.'}`);
      if (isPart(node.value)) throw new UserError(`${label} is inside another prefab. Unpack that one first.`);
      if (mark.waitsFor) throw new UserError(`${label} was not unpacked. ${whyWaiting(mark)}`);
      for (const [value, origin] of scriptsUnder(node.value))
        if (origin === mark.path && folderOf(origin)) draft.set(format.tree.recordOf(value)!, [SCRIPT_ORIGIN], origin);
      if (mark.lost)
        work.note(
          `${label} had overrides for nodes that its source no longer has. They are gone; Undo brings them back.`,
        );
      draft.remove(node, [INSTANCE]);
      keepNameScope(format, draft, node);
      release(node.value, (value, key, member) => {
        const record = format.tree.recordOf(value)!;
        if (member === undefined) draft.remove(record, [key]);
        else draft.set(record, [key], member);
      });
    }
  });
  return { label: 'Unpack', nodes: nodes.map((node) => labelOf(format, node)), made: nodes };
}

/**
 * A file that carries overrides to their source, with the entries and paths that they name.
 * For a part, its fields at or inside `pointers`. For an instance, everything, with the nodes that were added to it.
 */
export function overridesToApply(stored: Format, view: Format, node: Node, pointers?: readonly string[]) {
  const instance = storedNodeOf(node);
  const [record, mark] = [nodeFor(stored, instance.handle), instanceMarkOf(instance.value)];
  if (!mark || mark.link) throw new UserError(`"${labelOf(view, node)}" is no prefab instance.`);
  if (node === instance && mark.waitsFor) throw new UserError(whyWaiting(mark));
  if (node === instance && (mark.lost || asList(asObject(record.value.threeppAsset).nodes).length))
    throw new UserError(
      `"${labelOf(view, node)}" has overrides that its source has no place for. Fix those that Problems lists first.`,
    );
  const content = stored.copy([record], stored.matrixOf.bind(stored));
  const top = objectsIn(content.entities ?? asObject(content.object).children)[0]!;
  const { threeppAsset = { overrides: overridesOf(top) }, children } = top;
  const wanted = overridesIn(threeppAsset).flatMap(([id, override]): [string, JsonObject][] => {
    if (node === instance) return [[id, override]];
    const fields = fieldsIn(override).filter(
      ([field]) => pointers?.some((each) => pointersOverlap(each, field)) ?? true,
    );
    return id === sourceIdsOf(node.value)[0] && fields.length ? [[id, Object.fromEntries(fields)]] : [];
  });
  const added = node === instance ? objectsIn(children) : [];
  if (!wanted.length && !added.length) throw new UserError(`"${labelOf(view, node)}" has no overrides.`);
  if (stored.kind !== 'scene') {
    const entities = [{ ...top, userData: overrideEntries(Object.fromEntries(wanted)) }];
    return { path: mark.path, overrides: { ...content, entities } as JsonObject };
  }
  const carrier = {
    uuid: 'overrides',
    type: 'Group',
    threeppAsset: { overrides: Object.fromEntries(wanted) },
    children: added,
  };
  return { path: mark.path, overrides: { ...content, object: carrier } as JsonObject };
}

/** In a world's prefab, a nested part has the id that an instance's override knows it by. */
function applyToParts(work: Work, content: JsonObject): Step {
  const { format, draft } = work;
  const byId = new Map(nodesUnder(format).map((node) => [format.idOf(node), node]));
  keepingNodeRefs(work, () => {
    for (const [id, override] of overridesIn({ overrides: overridesOf(objectsIn(content.entities)[0]!) })) {
      const node = byId.get(id);
      if (!node)
        throw new UserError(`The source has no part "${asString(override.name) || id}", so nothing was changed.`);
      const old = { name: format.nameOf(node), userData: { ...asObject(node.value.userData) } };
      const { name, userData } = withPartFields(old, fieldsIn(override));
      if (name !== old.name) format.rename(draft, node, asString(name));
      for (const key of Object.keys({ ...old.userData, ...asObject(userData) }))
        format.setEntry(draft, node, key, memberOf(userData, key));
    }
  });
  return { label: 'Apply Overrides' };
}

function applyOverrides(work: Work, format: SceneFormat, content: JsonObject): Step {
  const { draft } = work;
  const handles = new Map(
    [...nodesById(format.root.value)].map(([id, value]) => [id, format.tree.recordOf(value)!.handle]),
  );
  const nodeWith = (id: string, name: string): Node => {
    const node = format.tree.find(handles.get(id) ?? -1);
    if (!node) throw new UserError(`The source has no node "${name || id}", so nothing was changed.`);
    return node;
  };
  const entries: Entries = {
    get: (uuid) =>
      TABLES.flatMap((table) =>
        entryFor(format, table, uuid) ? [{ table, value: entryFor(format, table, uuid)!.value }] : [],
      )[0],
    set: (uuid, { table, value }) =>
      entryFor(format, table, uuid) ?? draft.append(format.holder, [table], value, [FILE_KEYS]),
  };
  keepingNodeRefs(work, () => {
    // Inserting brings the entries along, and gives those that clash other uuids.
    const [carrier] = format.insert(draft, content, () => ({ parent: format.root })) as [Node];
    const overrides = overridesIn(carrier.value.threeppAsset);
    for (const child of format.childrenOf(carrier)) {
      const { parent, before, name } = asObject(child.value[PLACE]);
      const under = parent === undefined ? format.root : nodeWith(asString(parent), asString(name));
      const next = format.tree.find(handles.get(asString(before)) ?? -1);
      draft.remove(child, [PLACE]);
      format.move(draft, child, { parent: under, before: next?.parent === under ? next : undefined });
    }
    const replaced = overrides.map(([id, override]) => {
      const node = nodeWith(id, asString(override.name));
      if (override.removed) return (restructure(work, { kind: 'delete', nodes: [node.handle] }, []), null);
      const old = withExactNumbers(copyOfValue({ ...node.value, children: undefined, matrix: readMatrix(node.value) }));
      const value = withFields(old, fieldsIn(override), entries);
      format.setMatrix(draft, node, value.matrix as number[]);
      for (const key of Object.keys({ ...old, ...value }))
        if (key !== 'matrix') writeMembers(draft, node, [key], old[key], value[key]);
      return old;
    });
    format.delete(draft, [carrier]);
    releaseEntries(draft, format.holder, replaced);
  });
  return { label: 'Apply Overrides' };
}
