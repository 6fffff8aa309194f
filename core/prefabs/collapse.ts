// The way back from an expanded scene: nodes and entries in the form that a file stores.
import { stableUuid } from '../digest';
import { withExactNumbers } from '../document/exact-numbers';
import {
  asList,
  asNumbers,
  asObject,
  asString,
  objectsIn,
  sameJson,
  type Json,
  type JsonObject,
} from '../document/json';
import type { JsonRecord } from '../document/record-tree';
import { derivingOn } from '../model/derive/derive';
import { drawingOf, isDrawnTexture, sameAsFloats } from '../model/derive/entries';
import { labelOf, type Node } from '../model/nodes/format';
import {
  fieldsIn,
  instanceMarkOf,
  isPart,
  markedId,
  NODE_MARKS,
  ORIGIN,
  overridesIn,
  PART,
  PLACE,
  pointersOverlap,
  sourceIdsOf,
  unmarkedId,
  type Field,
} from '../model/nodes/instances';
import { ancestry } from '../model/nodes/placement';
import { entryFor } from '../model/properties/entries';
import { NewUuids } from '../model/scene-format/new-uuids';
import type { SceneFormat } from '../model/scene-format/scene-format';
import { referencesIn, TABLES, type Table } from '../model/scene-format/shared-tables';
import { resolveLink } from './expand';
import { areClose, fieldsBetween, withFields, type EntryPair } from './fields';
import { instantiate, partOfModelOverride, Parts } from './instantiate';
import { nodesOf, type Sources } from './sources';
import { partUuid, prefixOf } from './ids';
import { Template } from './template';

/**
 * Makes a part the document's own, in place. The instances inside it stay instances.
 * @param write Sets or removes a key of a node.
 */
export function release(node: JsonObject, write: (node: JsonObject, key: string, value: Json | undefined) => void) {
  const depth = sourceIdsOf(node).length;
  const lift = (part: JsonObject): void => {
    const ids = sourceIdsOf(part);
    // An added node's place was one in the instance that is no longer around it.
    if (!ids.length && depth) write(part, PLACE, undefined);
    if (ids.length <= depth) return release(part, write);
    write(part, PART, ids.slice(depth).map(markedId));
    objectsIn(part.children).forEach(lift);
  };
  for (const key of NODE_MARKS) if (key !== 'prefabInstance') write(node, key, undefined);
  for (const child of objectsIn(node.children)) {
    if (instanceMarkOf(node)) lift(child);
    else release(child, write);
  }
}

/** The file that the collapsed values are for. */
export interface Destination {
  /** Whether it stores this entry of the expanded scene already. */
  has(entry: JsonRecord): boolean;
  find(table: Table, uuid: string): JsonObject | undefined;
  add(table: Table, entry: JsonObject): void;
  /** Whether an entry is one that the user has just made. */
  isNew?(entry: JsonRecord): boolean;
}

/** A stored child of a node, and where it goes inside an instance. */
export interface Child {
  node: Node;
  place: Json | undefined;
}

/** What an instance is stored as, apart from its own fields. */
export interface Collapsed {
  link: JsonObject;
  children: Child[];
}

export class Collapser {
  private readonly uuids = new NewUuids();
  private readonly brought = new Set<JsonRecord>();

  constructor(
    private readonly view: SceneFormat,
    private readonly sources: Sources,
    private readonly destination: Destination,
  ) {}

  /** A node with all that is below it. `visit` gets each stored node, in the order of the result. */
  node({ node, place }: Child, visit?: (node: Node) => void): JsonObject {
    visit?.(node);
    const { link, children } = this.contentOf(node);
    const value = this.fieldsOf(node, link, place);
    const hasList = children.length > 0 || (!link && node.value.children !== undefined);
    return hasList ? { ...value, children: children.map((child) => this.node(child, visit)) } : value;
  }

  /** A node without its children. */
  fieldsOf({ value }: Node, link: JsonObject | undefined, place: Json | undefined): JsonObject {
    const kept = Object.entries(withExactNumbers(value, [], { children: true })).filter(
      ([key]) => key !== 'children' && key !== PLACE && !NODE_MARKS.includes(key),
    );
    const own = this.value(Object.fromEntries(kept)) as JsonObject;
    return { ...own, ...(place !== undefined && { [PLACE]: place }), ...(link && { threeppAsset: link }) };
  }

  /** @param stored Its link and its id, if the file has it already. */
  contentOf(node: Node, stored?: { link: JsonObject; id: string }): Partial<Collapsed> & { children: Child[] } {
    const mark = instanceMarkOf(node.value);
    const template = mark && !mark.link && resolveLink(this.sources, mark.path);
    if (template instanceof Template) return this.instance(node, template, stored);
    // While a source is missing, the nodes that were added to its instance remember their places.
    const isLinked = mark !== undefined || node.value.threeppAsset !== undefined;
    const children = this.view
      .childrenOf(node)
      .map((child) => ({ node: child, place: isLinked ? child.value[PLACE] : undefined }));
    return { link: mark?.link, children };
  }

  /** Gives the destination each entry that a value names. One that a source brought becomes its own, so that it outlasts the source's. */
  value(value: Json, key = ''): Json {
    for (const uuid of referencesIn(value))
      for (const table of TABLES) {
        const entry = entryFor(this.view, table, uuid);
        if (entry && !this.destination.has(entry) && !this.brought.has(entry)) this.bring(table, entry);
      }
    return this.uuids.relinked(value, key);
  }

  private bring(table: Table, record: JsonRecord): void {
    this.brought.add(record);
    const { [ORIGIN]: origin, ...own } = withExactNumbers(record.value);
    const entry = this.value(own) as JsonObject;
    if (origin !== undefined) {
      let uuid = unmarkedId(origin);
      const holder = () => this.destination.find(table, uuid) ?? entryFor(this.view, table, uuid)?.value;
      while (holder() && !sameAsFloats(withExactNumbers(holder()), { ...entry, uuid })) uuid = stableUuid(uuid);
      this.uuids.renameEntry(table, entry, uuid);
    }
    if (!this.destination.find(table, asString(entry.uuid))) this.destination.add(table, entry);
  }

  private instance(node: Node, template: Template, stored?: { link: JsonObject; id: string }): Collapsed {
    const { view } = this;
    const prefix = prefixOf(stored?.id ?? view.idOf(node));
    const { parts, children, tagsUnder } = contentsOf(view, node);
    // A copy's parts have other uuids than they will have once it is expanded.
    for (const [id, { node }] of parts) this.uuids.rename({ uuid: node.value.uuid }, partUuid(prefix, id));
    const source = new Parts({}, template, prefix);
    const old = new Map(overridesIn(stored?.link));
    const overrides = new Map(old);

    const record = (base: Parts, id: string, part: Node, skipped: readonly string[]): void => {
      const [original, was] = [base.byId.get(id)!, old.get(id) ?? {}];
      const own = Object.fromEntries(Object.entries(part.value).filter(([key]) => key !== 'children'));
      const fields = this.fieldsAgainst(
        base,
        original,
        asObject(this.uuids.relinked({ ...own, userData: withExactNumbers(own.userData, ['userData']) })),
        fieldsIn(was),
        // To derive a material that two instances share copies it, and that is no Make Unique.
        stored !== undefined && base === source,
      )
        .filter(([pointer]) => !skipped.some((each) => pointersOverlap(each, pointer)))
        .map(([pointer, value]): Field => [
          pointer,
          this.value(
            value,
            pointer.split('/').findLast((step) => !/^\d+$/.test(step)),
          ),
        ]);
      const others = Object.entries(was).filter(([key]) => !key.startsWith('/'));
      if (fields.length)
        overrides.set(id, { name: base.pathOf(original), ...Object.fromEntries([...others, ...fields]) });
      else overrides.delete(id);
    };

    for (const [id, { node, isDerived, ownsGeometry }] of parts)
      if (!isDerived && source.byId.has(id)) record(source, id, node, ownsGeometry ? ['/geometry'] : []);
    const removed = new Set<JsonObject>();
    for (const [id, original] of source.byId) {
      if (parts.has(id)) continue;
      const parent = source.parents.get(original)!;
      const parentId = parent === source.top ? '' : sourceIdsOf(parent)[0]!;
      const tags = tagsUnder.get(parentId);
      const isDerived = tags === 'all' || tags?.some((tag) => asObject(original.userData)[tag] !== undefined);
      if (removed.has(parent)) overrides.delete(id);
      else if (!tags || isDerived) continue;
      else overrides.set(id, { name: old.get(id)?.name ?? source.pathOf(original), removed: true });
      removed.add(original);
    }

    const nodes = objectsIn(stored?.link.nodes).filter((entry) => !partOfModelOverride(source, entry));
    const linkOf = (): JsonObject => ({
      ...(stored?.link ?? { path: instanceMarkOf(node.value)!.path }),
      nodes,
      overrides: overrides.size ? Object.fromEntries(overrides) : undefined,
    });
    const derived = [...parts].filter(([, { isDerived }]) => isDerived);
    if (derived.length) {
      // A derived node is compared with what the other overrides would derive.
      for (const [id] of derived) overrides.delete(id);
      const added = children.map(({ node, place }) => ({ ...structuredClone(node.value), [PLACE]: place }));
      const rebuilt = partsOf({ children: added }, linkOf(), template, prefix);
      for (const [id, { node }] of derived) if (rebuilt.byId.has(id)) record(rebuilt, id, node, ['/geometry']);
    }
    return { link: JSON.parse(JSON.stringify(withExactNumbers(linkOf()))) as JsonObject, children };
  }

  /** An old field stays as it is spelled while it holds, even where the source has come to agree, or has lost its place. */
  private fieldsAgainst(
    base: Parts,
    original: JsonObject,
    value: JsonObject,
    old: Field[],
    isStored: boolean,
  ): Field[] {
    const pairOf: EntryPair = (before, after) => {
      const entry = base.get(before);
      const copy = entry && entryFor(this.view, entry.table, after);
      if (copy && isDrawnTexture(copy.value) && drawingOf(copy.value) === drawingOf(entry.value)) return [{}, {}];
      if (!copy || copy.value[ORIGIN] !== entry.value[ORIGIN]) return undefined;
      // Make Unique gives the document an entry of its own.
      const isUnique =
        isStored &&
        this.destination.isNew?.(copy) &&
        entry.table !== 'textures' &&
        isPlainCopy(entry.value, copy.value);
      const isReshaped = entry.table === 'geometries' && !sameJson(entry.value.data, copy.value.data, Object.is);
      return isUnique || isReshaped
        ? undefined
        : [
            { ...entry.value, data: undefined },
            { ...asObject(this.uuids.relinked({ ...copy.value, data: undefined })) },
          ];
    };
    const isPlainCopy = (before: JsonObject, after: JsonObject): boolean =>
      !fieldsBetween({ ...before, data: undefined }, { ...after, data: undefined }, pairOf).length;

    const fresh = new Map(fieldsBetween(original, value, pairOf));
    const kept = old.flatMap((field): Field[] => {
      const [pointer, was] = field;
      if (fresh.has(pointer)) return [isAlike(was, fresh.get(pointer)!) ? field : [pointer, fresh.get(pointer)!]];
      const isIdle = !fieldsBetween(original, withFields(original, [field], base), pairWithin(base)).length;
      return isIdle && ![...fresh.keys()].some((other) => pointersOverlap(other, pointer)) ? [field] : [];
    });
    return [...new Map([...kept, ...[...fresh].filter(([pointer]) => !kept.some(([own]) => own === pointer))])];
  }
}

const pairWithin =
  (base: Parts): EntryPair =>
  (before, after) => {
    const [a, b] = [base.get(before)?.value, base.get(after)?.value];
    return a && b && a[ORIGIN] === b[ORIGIN]
      ? [
          { ...a, data: undefined },
          { ...b, data: undefined },
        ]
      : undefined;
  };

function isAlike(a: Json, b: Json): boolean {
  const [x, y] = [asNumbers(a, 3), asNumbers(b, 3)];
  return x && y && x.length === y.length ? areClose(x, y) : sameJson(a, b);
}

/** An instance as it would be expanded. */
function partsOf(top: JsonObject, link: JsonObject, template: Template, prefix: string): Parts {
  const added = new Set(asList(top.children).flatMap((child) => nodesOf(asObject(child))));
  const entries = instantiate(top, link, template, prefix);
  const parts = new Parts({}, template, prefix);
  for (const entry of entries) parts.set(asString(entry.value.uuid), entry);
  const index = (parent: JsonObject): void => {
    for (const part of objectsIn(parent.children).filter((child) => !added.has(child))) {
      parts.byId.set(sourceIdsOf(part)[0]!, part);
      parts.parents.set(part, parent);
      index(part);
    }
  };
  parts.byId.clear();
  index(top);
  return parts;
}

interface Part {
  node: Node;
  isDerived: boolean;
  /** Its own geometry is derived. */
  ownsGeometry: boolean;
}

/** Sorts what is below an instance into its parts, and the nodes that were added to it. */
function contentsOf(view: SceneFormat, instance: Node) {
  const parts = new Map<string, Part>();
  const children: Child[] = [];
  /** For each part, the tags of the children that it derives. */
  const tagsUnder = new Map<string, string[] | 'all'>();
  const visit = (parent: Node, id: string, tags: string[] | 'all'): void => {
    tagsUnder.set(id, tags);
    const nodes = view.childrenOf(parent);
    nodes.forEach((node, i) => {
      const isDerived = tags === 'all' || tags.some((tag) => view.entryOf(node, tag) !== undefined);
      if (isPart(node.value)) {
        const own = derivingOn(view, node).map(({ derive }) => derive.tag);
        parts.set(sourceIdsOf(node.value)[0]!, { node, isDerived, ownsGeometry: own.includes(undefined) });
        const isAll = isDerived && view.typeOf(node).role !== 'mesh';
        visit(node, sourceIdsOf(node.value)[0]!, isAll ? 'all' : own.flatMap((tag) => tag ?? []));
      } else if (!isDerived) {
        const next = nodes.find((other, j) => j > i && isPart(other.value));
        // One whose part is gone remembers it.
        const old = asObject(node.value[PLACE]);
        const name =
          old.parent === id
            ? old.name
            : ancestry(view, parent)
                .slice(0, parent.depth - instance.depth)
                .reverse()
                .map((each) => labelOf(view, each))
                .join('/');
        const under = id ? { parent: id, name } : { parent: old.parent, name: old.name };
        const place = { ...under, before: next && sourceIdsOf(next.value)[0] };
        children.push({
          node,
          place: place.parent || place.before ? (JSON.parse(JSON.stringify(place)) as Json) : undefined,
        });
      }
    });
  };
  visit(instance, '', []);
  return { parts, children, tagsUnder };
}
