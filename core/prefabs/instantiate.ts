// One instance: a copy of its template, its overrides, and the nodes that were added to it.
import { getOrInsert } from '../collections';
import { parseJson, stringifyExact, withExactNumbers } from '../document/exact-numbers';
import { asList, asNumbers, asObject, asString, objectsIn, type JsonObject } from '../document/json';
import {
  fieldsIn,
  INSTANCE,
  OVERRIDDEN,
  overridesIn,
  PLACE,
  pointerOf,
  prefabLinkOf,
  sourceIdsOf,
  type Field,
  type InstanceMark,
  type LostOverride,
} from '../model/nodes/instances';
import { withFields, type Entries, type Entry } from './fields';
import { deriveInside, mayDerive } from './rederive';
import { entriesUsedBy, type Template } from './template';

/** A copy of a template, as its overrides change it. */
export class Parts implements Entries {
  readonly byId = new Map<string, JsonObject>();
  readonly parents = new Map<JsonObject, JsonObject>();
  private readonly own = new Map<string, Entry>();
  private readonly shared: Map<string, Entry>;

  /** @param top Gets the template's top nodes as its children. */
  constructor(
    readonly top: JsonObject,
    template: Template,
    readonly prefix: string,
  ) {
    const { nodes, entries } = template.copy(prefix);
    top.children = nodes;
    for (const entry of entries) this.own.set(asString(entry.value.uuid), entry);
    this.shared = getOrInsert(
      indexes,
      template,
      () => new Map(template.shared.map((entry) => [asString(entry.value.uuid), entry])),
    );
    this.index(top);
  }

  get = (uuid: string): Entry | undefined => this.own.get(uuid) ?? this.shared.get(uuid);
  set = (uuid: string, entry: Entry): unknown => this.own.set(uuid, entry);

  /** `node` and all above it, up to the top. */
  *ancestry(node: JsonObject | undefined): Generator<JsonObject> {
    for (; node; node = this.parents.get(node)) yield node;
  }

  /** As `Door/Leaf`. */
  pathOf(part: JsonObject): string {
    const names = [...this.ancestry(part)].slice(0, -1).map(({ name, type }) => asString(name) || asString(type));
    return names.reverse().join('/');
  }

  index(parent: JsonObject): void {
    for (const part of objectsIn(parent.children)) {
      this.byId.set(sourceIdsOf(part)[0]!, part);
      this.parents.set(part, parent);
      this.index(part);
    }
  }
}

const indexes = new WeakMap<Template, Map<string, Entry>>();

/** Whether a stored instance has only what its source has. */
export const isUntouched = ({ children }: JsonObject, link: JsonObject): boolean =>
  !objectsIn(children).length && !overridesIn(link).length && !asList(link.nodes).length;

/** Fills `node`, whose children are expanded already. @returns The entries that it uses. */
export function instantiate(node: JsonObject, link: JsonObject, template: Template, prefix: string): readonly Entry[] {
  const mark: InstanceMark = (node[INSTANCE] = { path: asString(link.path) });
  const [added, overrides] = [objectsIn(node.children), overridesIn(link)];
  if (isUntouched(node, link)) {
    const { nodes, entries } = template.copy(prefix);
    node.children = nodes;
    return entries.length ? [...template.shared, ...entries] : template.shared;
  }

  const parts = new Parts(node, template, prefix);
  const changed = new Set<JsonObject>();
  const lost: LostOverride[] = [];
  const change = (part: JsonObject, fields: Field[], missed?: string[]): void => {
    const exact = part.userData ? { ...part, userData: withExactNumbers(part.userData, ['userData']) } : part;
    const value = withFields(exact, structuredClone(fields), parts, missed);
    if (value.userData) value.userData = parseJson(stringifyExact(value.userData), true);
    for (const key in part) if (!(key in value)) delete part[key];
    changed.add(Object.assign(part, value));
  };
  /** @returns Whether its node is there. */
  const apply = ([id, override]: [string, JsonObject]): boolean => {
    const [part, fields, missed] = [parts.byId.get(id), fieldsIn(override), [] as string[]];
    if (!part) return false;
    const name = parts.pathOf(part);
    if (override.removed === true) {
      const parent = parts.parents.get(part)!;
      parent.children = asList(parent.children).filter((child) => child !== part);
      changed.add(parent);
      (mark.removed ??= []).push({ id, name });
    } else if (fields.length) {
      change(part, fields, missed);
      part[OVERRIDDEN] = fields.map(([pointer]) => pointer).filter((pointer) => !missed.includes(pointer));
      lost.push(...missed.map((pointer) => ({ id, name, pointer })));
    }
    return true;
  };

  for (const entry of objectsIn(link.nodes)) {
    const part = partOfModelOverride(parts, entry);
    if (part) change(part, fieldsOfModelOverride(entry));
    else lost.push({ id: '', name: asString(entry.name) });
  }
  let waiting = overrides.filter((override) => !apply(override));
  for (const child of added) changed.add(place(parts, child));
  const owners = new Set(
    [...changed].flatMap((part) => [...parts.ancestry(part)]).filter((part) => part !== node && mayDerive(part)),
  );
  if (owners.size) {
    deriveInside(parts, template, [...owners]);
    waiting = waiting.filter((override) => !apply(override));
  }
  const hasStrays = added.some((child) => asList(node.children).includes(child) && asObject(child[PLACE]).parent);
  const unread = (waiting.length || hasStrays) && [...parts.byId.values()].map(prefabLinkOf).find(Boolean);
  if (unread) [mark.waitsFor, waiting] = [unread, []];
  // A node that is to be removed, and is gone, is as the user wants it.
  for (const [id, { name, removed }] of waiting) if (removed !== true) lost.push({ id, name: asString(name) || id });
  if (lost.length) mark.lost = lost;
  return entriesUsedBy(node.children!, parts);
}

/** A node whose part is gone goes directly under the instance. @returns Its parent. */
function place(parts: Parts, child: JsonObject): JsonObject {
  const { parent: parentId, before } = asObject(child[PLACE]);
  const wanted = parts.byId.get(asString(parentId));
  const isThere = (node: JsonObject): boolean =>
    node === parts.top || asList(parts.parents.get(node)!.children).includes(node);
  const parent = wanted && [...parts.ancestry(wanted)].every(isThere) ? wanted : parts.top;
  const siblings = (parent.children = asList(parent.children));
  const at = before === undefined ? -1 : siblings.indexOf(parts.byId.get(asString(before))!);
  siblings.splice(at < 0 ? siblings.length : at, 0, child);
  return parent;
}

/** threepp's `nodes` name a part by its name and its place among the source's own nodes, with or without the root. */
export function partOfModelOverride(parts: Parts, { i, name }: JsonObject): JsonObject | undefined {
  const own = [...parts.byId.values()].filter((part) => sourceIdsOf(part).length === 1);
  const namesakes = own.filter((part) => asString(part.name) === asString(name));
  if (namesakes.length === 1 && name) return namesakes[0];
  return [own[Number(i)], own[Number(i) + 1]].find((part) => part && namesakes.includes(part));
}

/** What such an entry leaves out has the default, whatever the source says. */
function fieldsOfModelOverride(entry: JsonObject): Field[] {
  const keys = ['visible', 'castShadow', 'receiveShadow', 'frustumCulled', 'renderOrder'];
  return [
    ...[...keys, ...(asNumbers(entry.matrix, 16) ? ['matrix'] : []), ...(entry.layers ? ['layers'] : [])].map(
      (key): Field => [pointerOf([key]), entry[key] ?? null],
    ),
    ...Object.entries(asObject(entry.userData)).map(([key, value]): Field => [
      pointerOf(['userData', key]),
      value ?? null,
    ]),
  ];
}
