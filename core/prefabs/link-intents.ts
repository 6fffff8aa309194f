// The intents that change an instance's link itself, and not the nodes that it brings.
import { groupBy } from '../collections';
import type { Draft } from '../document/draft';
import { withExactNumbers } from '../document/exact-numbers';
import { asObject, asString, isObject, objectsIn, type JsonObject } from '../document/json';
import type { Handle } from '../document/record-tree';
import { UserError } from '../errors';
import type { OpenFile } from '../model/formats/open';
import type { Intent, Outcome } from '../model/intents';
import { labelOf, nodeFor, type Node } from '../model/nodes/format';
import {
  fieldsIn,
  instanceMarkOf,
  isPart,
  overridesIn,
  PLACE,
  pointersOverlap,
  prefabLinkOf,
  sourceIdsOf,
  storedNodeOf,
} from '../model/nodes/instances';
import type { SceneFormat } from '../model/scene-format/scene-format';
import { releaseEntries } from '../model/scene-format/shared-tables';
import { overridesOf } from '../model/world-format/overrides';
import { resolveLink } from './expand';
import { partOfModelOverride, Parts } from './instantiate';
import type { LiveView } from './live-view';
import { linksIn } from './sources';
import { writeMembers } from './store';
import { Template } from './template';
import { partsById } from './world-instances';
import { writeOverrides } from './world-rehearsal';
import { prefabIdsIn } from './world-sources';
import { WorldView } from './world-view';

export type LinkIntent = { node: Handle } & (
  | /** For a part, the fields at or inside `pointers`. For an instance, every override, or those of the part with that `id`.
     * `withAdded` also deletes the nodes that were added to it. */
    { kind: 'revertOverrides'; pointers?: string[]; id?: string; withAdded?: boolean }
  | { kind: 'replacePrefab'; path: string }
  /** `reattach` gives each lost override to the one part that has its node's name. */
  | { kind: 'mendOverrides'; how: 'reattach' | 'discard' }
);

declare module '../model/feature-intents' {
  interface FeatureIntents {
    prefabLinks: LinkIntent;
  }
}

const LABELS = {
  revertOverrides: 'Revert',
  replacePrefab: 'Replace the Prefab of',
  mendOverrides: 'Fix the Overrides of',
};

export const isLinkIntent = (intent: Intent): intent is LinkIntent => Object.hasOwn(LABELS, intent.kind);

/** The scenes that intents would link to, or the ids of a world's prefabs. */
export const linksOfIntents = (intents: readonly Intent[], isWorld: boolean): string[] =>
  intents.flatMap((intent) => {
    if (intent.kind === 'replacePrefab' || intent.kind === 'makeInstance') return intent.path;
    if (intent.kind === 'applyOverrides') return linksIn(intent.overrides);
    if (intent.kind === 'pack') return asString(intent.instance.prefabRef);
    if (intent.kind === 'entityField' && intent.field === 'prefabRef') return asString(intent.value).trim();
    const content = 'content' in intent && isObject(intent.content) ? intent.content : {};
    return isWorld ? prefabIdsIn(content) : linksIn(content);
  });

export function changeLinks(file: OpenFile, live: LiveView | WorldView, intents: readonly LinkIntent[]): Outcome {
  const [view, stored, notes] = [live.format, file.format as SceneFormat, [] as string[]];
  const nodes = intents.map(({ node }) => nodeFor(view, node));
  const label = `${LABELS[intents[0]!.kind]} ${nodes.length > 1 ? `${nodes.length} Nodes` : labelOf(view, nodes[0]!)}`;
  const edit = file.document.edit(label, (draft) =>
    intents.forEach((intent, i) => {
      const node = nodes[i]!;
      const record = stored.tree.find((intent.kind === 'revertOverrides' ? storedNodeOf(node) : node).handle);
      if (!record || !(prefabLinkOf(record.value) || asString(record.value.prefabRef))) {
        const why = record ? 'is no prefab instance' : 'is inside another prefab. Open that one, or unpack it';
        throw new UserError(`"${labelOf(view, node)}" ${why}.`);
      }
      const note = (path: string, lost: string[]): unknown =>
        lost.length &&
        notes.push(`${path} has no single node for "${lost.join('", "')}". Those overrides are kept, and not applied.`);
      if (live instanceof WorldView) {
        const link = { overrides: overridesOf(record.value) };
        if (intent.kind === 'replacePrefab') throw new UserError("In a world, set the instance's prefabRef.");
        if (intent.kind === 'revertOverrides') revert(link, node, intent);
        else if (intent.how === 'discard') discardFields(link, node);
        else {
          const paths = new Map([...partsById(node.value)].map(([id, { path }]) => [id, { path }]));
          note(asString(record.value.prefabRef), reattach(draft, stored, record, link, paths));
        }
        return writeOverrides(stored, draft, record, link.overrides);
      }
      const old = structuredClone(withExactNumbers(asObject(record.value.threeppAsset)));
      const link = structuredClone(old);
      if (intent.kind === 'revertOverrides') {
        revert(link, node, intent);
        if (intent.withAdded) stored.delete(draft, stored.childrenOf(record));
      } else {
        if (intent.kind === 'replacePrefab') link.path = intent.path;
        const template = resolveLink(live.sources, asString(link.path));
        if (!(template instanceof Template))
          throw new UserError(
            typeof template === 'object' ? template.error : `${asString(link.path)} is missing, or is no scene.`,
          );
        const parts = new Parts({}, template, '');
        if (intent.kind === 'mendOverrides' && intent.how === 'discard')
          discard(draft, stored, record, link, parts, node);
        else {
          const paths = new Map(
            [...parts.byId].map(([id, part]) => [id, { path: parts.pathOf(part), ownId: sourceIdsOf(part).at(-1) }]),
          );
          note(asString(link.path), reattach(draft, stored, record, link, paths));
        }
      }
      if (!overridesIn(link).length) delete link.overrides;
      writeMembers(draft, record, ['threeppAsset'], old, link);
      releaseEntries(draft, stored.holder, old.overrides ?? null);
    }),
  );
  return { edit, added: [], notes };
}

function dropFields(link: JsonObject, id: string, isDropped: (pointer: string) => boolean): void {
  const overrides = asObject(link.overrides);
  const override = asObject(overrides[id]);
  for (const [pointer] of fieldsIn(override)) if (isDropped(pointer)) delete override[pointer];
  if (!fieldsIn(override).length && !override.removed) delete overrides[id];
}

function revert(link: JsonObject, node: Node, { pointers, id }: LinkIntent & { kind: 'revertOverrides' }): void {
  if (id !== undefined) delete asObject(link.overrides)[id];
  else if (!isPart(node.value)) Object.assign(link, { nodes: [], overrides: undefined });
  else
    dropFields(
      link,
      sourceIdsOf(node.value)[0]!,
      (field) => pointers?.some((each) => pointersOverlap(each, field)) ?? true,
    );
}

function discardFields(link: JsonObject, node: Node): void {
  for (const { id, pointer } of instanceMarkOf(node.value)?.lost ?? [])
    dropFields(link, id, (field) => pointer === undefined || field === pointer);
}

function discard(draft: Draft, stored: SceneFormat, record: Node, link: JsonObject, parts: Parts, node: Node): void {
  discardFields(link, node);
  if (link.nodes) link.nodes = objectsIn(link.nodes).filter((entry) => partOfModelOverride(parts, entry));
  const strays = new Set(objectsIn(node.value.children).map(({ uuid }) => uuid));
  for (const child of stored.childrenOf(record))
    if (strays.has(child.value.uuid) && asObject(child.value[PLACE]).parent) draft.remove(child, [PLACE]);
}

/** @param paths Of the parts, by id. @returns The names of those that found no part. */
function reattach(
  draft: Draft,
  stored: SceneFormat,
  record: Node,
  link: JsonObject,
  paths: ReadonlyMap<string, { path: string; ownId?: string }>,
): string[] {
  const ids = [...paths.keys()];
  const [byPath, byName] = [(path: string) => path, (path: string) => path.replace(/.*\//s, '')].map((keyOf) => {
    const groups = groupBy(ids, (id) => keyOf(paths.get(id)!.path));
    return (path: string) => (groups.get(keyOf(path))?.length === 1 ? groups.get(keyOf(path))![0] : undefined);
  });
  const heirOf = (path: string): string | undefined => byPath!(path) ?? byName!(path);
  const byOwnId = groupBy(ids, (id) => paths.get(id)!.ownId);
  const moved = (id: string) => (byOwnId.get(id)?.length === 1 ? byOwnId.get(id)![0] : undefined);
  const overrides = asObject(link.overrides);
  const lost: string[] = [];
  for (const [id, override] of overridesIn(link).filter(([id]) => !paths.has(id))) {
    // Make Prefab in the source gives a node another id here, and it keeps its own in the new file.
    const heir = moved(id) ?? heirOf(asString(override.name));
    if (heir === undefined) lost.push(asString(override.name) || id);
    else {
      overrides[heir] = { ...override, ...asObject(overrides[heir]) };
      delete overrides[id];
    }
  }
  for (const child of stored.childrenOf(record)) {
    const { parent, name } = asObject(child.value[PLACE]);
    const heir = parent !== undefined && !paths.has(asString(parent)) ? heirOf(asString(name)) : undefined;
    if (heir !== undefined) draft.set(child, [PLACE, 'parent'], heir);
  }
  return lost;
}
