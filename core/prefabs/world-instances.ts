// A world's instances, between their stored form and their expanded one.
// Only those whose parts have names, userData or overrides are expanded. Any other is drawn as one entity, as Bloom does.
import {
  asList,
  asObject,
  asString,
  isObject,
  objectsIn,
  putMember,
  sameJson,
  type JsonObject,
} from '../document/json';
import { UserError } from '../errors';
import type { AssetSource } from '../model/files/assets';
import {
  fieldsIn,
  INSTANCE,
  instanceMarkOf,
  markedId,
  NODE_MARKS,
  OVERRIDDEN,
  overridesIn,
  PART,
  pointersOverlap,
  sourceIdsOf,
  stepsOf,
  type Field,
  type InstanceMark,
  type LostOverride,
} from '../model/nodes/instances';
import { tagsOf } from '../model/world-format/entities';
import { ID_SEPARATOR, overrideEntries, overridesOf, PARTS, withoutOverrides } from '../model/world-format/overrides';
import { copyOfValue } from './copy';
import { fieldsBetween, withFields } from './fields';
import { MAX_EXPANDED_NODES } from './sources';
import { prefabIdsIn, WorldSources } from './world-sources';

/** What an instance may override. Bloom would not draw anything else. */
export const OVERRIDABLE: readonly unknown[] = ['name', 'userData'];

const NO_ENTRIES = new Map();

/** An instance around the part that is being made. */
interface Owner {
  /** Leads from that instance to the part's parent. */
  prefix: string;
  overrides: JsonObject;
  /** What became of the document's own overrides: the pointers that found no place, by id. */
  applied?: Map<string, string[]>;
}

export function withPartFields(part: JsonObject, fields: readonly Field[], lost: string[] = []): JsonObject {
  const isKnown = ([pointer]: Field): boolean => OVERRIDABLE.includes(stepsOf(pointer)[0]);
  lost.push(...fields.filter((field) => !isKnown(field)).map(([pointer]) => pointer));
  return withFields(part, fields.filter(isKnown), NO_ENTRIES, lost);
}

/** The parts of an expanded instance, however deep, by the ids that its overrides know them by. */
export function partsById(
  instance: JsonObject,
  prefix = '',
  names = '',
  into = new Map<string, { part: JsonObject; path: string }>(),
) {
  for (const part of objectsIn(instance[PARTS])) {
    const [id, path] = [prefix + sourceIdsOf(part).at(-1)!, names + asString(part.name)];
    partsById(part, id + ID_SEPARATOR, `${path}/`, into.set(id, { part, path }));
  }
  return into;
}

/** @param isWhole Whether even an instance of a plain prefab is expanded. */
function expand(entity: JsonObject, sources: WorldSources, above: readonly Owner[], isWhole: boolean): JsonObject {
  const prefab = asString(entity.prefabRef);
  if (!sources.prefabs.has(prefab)) return entity;
  const own: Owner = { prefix: '', overrides: overridesOf(entity), applied: above.length ? undefined : new Map() };
  const owners = [...above, own];
  const { hasData, error } = sources.factsOf(prefab);
  const isOverridden = owners.some(({ prefix, overrides }) =>
    Object.keys(overrides).some((id) => id.startsWith(prefix)),
  );
  if (!hasData && !isOverridden && !isWhole) return entity;
  const mark: InstanceMark = { path: sources.pathOf(prefab) };
  if (error) return { ...entity, [INSTANCE]: { ...mark, link: {}, error } };

  const parts = [...sources.childrenOf(prefab)].map(([id, child]) => {
    let part: JsonObject = {
      ...child,
      id: asString(entity.id) + ID_SEPARATOR + id,
      tint: child.tint ?? entity.tint ?? null,
      tags: [...new Set([...tagsOf(entity), ...tagsOf(child)])],
      [PART]: owners.map(({ prefix }) => markedId(prefix + id)),
    };
    for (const { prefix, overrides, applied } of owners.toReversed()) {
      if (!Object.hasOwn(overrides, prefix + id)) continue;
      const [fields, lost] = [fieldsIn(asObject(overrides[prefix + id])), [] as string[]];
      part = withPartFields(part, fields, lost);
      applied?.set(prefix + id, lost);
      if (applied) part[OVERRIDDEN] = fields.map(([pointer]) => pointer).filter((pointer) => !lost.includes(pointer));
    }
    const inner = owners.map((owner) => ({ ...owner, prefix: owner.prefix + id + ID_SEPARATOR }));
    return expand(part, sources, inner, isWhole);
  });
  if (own.applied && isOverridden) {
    mark.overrides = own.overrides;
    const lost = overridesIn(mark).flatMap(([id, override]): LostOverride[] => {
      const name = asString(override.name) || id;
      if (!fieldsIn(override).length) return [];
      return own.applied!.get(id)?.map((pointer) => ({ id, name, pointer })) ?? [{ id, name }];
    });
    const unread = [...partsById({ [PARTS]: parts })].filter(
      ([, { part }]) => asString(part.prefabRef) && !sources.prefabs.has(asString(part.prefabRef)),
    );
    const awaited = ({ id }: LostOverride) => unread.find(([above]) => id.startsWith(above + ID_SEPARATOR))?.[1].part;
    const first = lost.map(awaited).find(Boolean);
    if (first) mark.waitsFor = sources.pathOf(asString(first.prefabRef));
    if (!lost.every(awaited)) mark.lost = lost.filter((each) => !awaited(each));
  }
  const userData = entity.userData && withoutOverrides(entity.userData);
  return { ...entity, userData, [INSTANCE]: mark, [PARTS]: parts };
}

export function hasParts(entity: JsonObject, sources: WorldSources): boolean {
  const prefab = asString(entity.prefabRef);
  return (
    sources.prefabs.has(prefab) && (sources.factsOf(prefab).hasData || Object.keys(overridesOf(entity)).length > 0)
  );
}

/** A stored entity as an expanded world has it. It shares values with the entity and the sources. */
export function expandedEntity(entity: JsonObject, sources: WorldSources, tooMany?: string): JsonObject {
  if (!hasParts(entity, sources)) return entity;
  if (!tooMany) return expand(entity, sources, [], false);
  return { ...entity, [INSTANCE]: { path: sources.pathOf(asString(entity.prefabRef)), link: {}, error: tooMany } };
}

/** @param ids One for each instance. */
export function whyTooManyParts(ids: readonly string[], sources: WorldSources): string | undefined {
  const facts = ids.filter((id) => sources.prefabs.has(id)).map((id) => sources.factsOf(id));
  return facts.reduce((sum, { hasData, parts }) => sum + (hasData ? parts : 0), 0) > MAX_EXPANDED_NODES
    ? `The prefabs would expand to more than ${MAX_EXPANDED_NODES.toLocaleString('en-US')} parts. Use fewer instances, or split the world.`
    : undefined;
}

/** What makes the prefab's parts into those that an expanded instance has now. An override that is still true is kept. */
export function overridesNow(instance: JsonObject, sources: WorldSources): JsonObject {
  const overrides = structuredClone(instanceMarkOf(instance)?.overrides ?? {});
  const originals = partsById(expand({ prefabRef: instance.prefabRef }, sources, [], true));
  const own = ({ name, userData = {} }: JsonObject): JsonObject => ({ name, userData });
  for (const [id, { part }] of partsById(instance)) {
    const original = originals.get(id)!;
    const [now, old] = [own(part), Object.hasOwn(overrides, id) ? fieldsIn(asObject(overrides[id])) : []];
    const changed = fieldsBetween(own(original.part), now, () => undefined);
    const kept = old.filter(
      (field) =>
        sameJson(withPartFields(now, [field]), now) && !changed.some(([pointer]) => pointersOverlap(pointer, field[0])),
    );
    if (old.length || changed.length)
      putMember(overrides, id, { name: original.path, ...Object.fromEntries([...kept, ...changed]) });
  }
  return overrides;
}

/** An entity of an expanded world, as a file has it. */
export function storedEntity(entity: JsonObject, sources: WorldSources): JsonObject {
  if (!entity[INSTANCE]) return entity;
  const entries = entity[PARTS] ? overrideEntries(overridesNow(entity, sources)) : {};
  const stored = Object.fromEntries(
    Object.entries(entity).filter(([key]) => key !== PARTS && !NODE_MARKS.includes(key)),
  );
  return Object.keys(entries).length ? { ...stored, userData: { ...asObject(entity.userData), ...entries } } : stored;
}

/** As `expandFile`. */
export async function expandWorld(file: JsonObject, assets: AssetSource): Promise<JsonObject> {
  const [ids, key] = [prefabIdsIn(file), file.entities ? 'entities' : 'children'];
  if (!ids.length) return file;
  const sources = await new WorldSources().refreshed(ids, assets);
  const tooMany = whyTooManyParts(ids, sources);
  const entities = asList(file[key]).map((entity) => {
    const expanded = isObject(entity) ? expandedEntity(entity, sources, tooMany) : entity;
    if (expanded === entity) return entity;
    const { error } = instanceMarkOf(expanded as JsonObject)!;
    if (error) throw new UserError(error);
    return copyOfValue(expanded as JsonObject);
  });
  return entities.every((entity, i) => entity === asList(file[key])[i]) ? file : { ...file, [key]: entities };
}
