// What an entity holds, in a world or as the child of a prefab.
import { exactText, stringifyExact, withExactNumbers } from '../../document/exact-numbers';
import { asList, asObject, asString, isObject, type Json, type JsonObject } from '../../document/json';
import { stemOf } from '../files/asset-kinds';
import { splitNumber } from '../nodes/format';
import type { Transform } from '../nodes/transform';

/** The name that Bloom projects give to a model that is meant to stay a box. */
export const BOX_MODEL = '_gizmo_box.glb';
export const BOX_REF = `assets/models/${BOX_MODEL}`;

export const ENTITY_KEYS = ['id', 'name', 'modelRef', 'prefabRef', 'transform', 'tint', 'tags', 'userData'];

/** What an entity shows. */
export type Source = { modelRef: string } | { prefabRef: string };

export const isBox = (entity: JsonObject): boolean =>
  !asString(entity.prefabRef) && asString(entity.modelRef).endsWith(BOX_MODEL);

export const tagsOf = (entity: JsonObject): string[] => asList(entity.tags).filter((tag) => typeof tag === 'string');

/** `userData.kind`, which tells the game what the entity is. */
export const kindOf = (entity: JsonObject): string => asString(asObject(entity.userData).kind);

const MARKER_KINDS = new Set(['player_spawn', 'enemy_spawner', 'weapon_pickup', 'wave_config', 'point_light']);

/** Whether it only marks a place, as a spawn point does, and has no solid body. */
export const isMarker = (entity: JsonObject): boolean => MARKER_KINDS.has(kindOf(entity));

/** As Bloom names a new entity. */
export function defaultName(entity: JsonObject): string {
  return asString(entity.prefabRef) || (isBox(entity) ? 'Box' : stemOf(asString(entity.modelRef)));
}

/** Whether its name says no more than its model or prefab does, as `oak 2`. */
export const hasDefaultName = (entity: JsonObject): boolean =>
  ['', defaultName(entity)].some((name) =>
    [asString(entity.name), splitNumber(asString(entity.name))[0]].includes(name),
  );

export const hasUserData = ({ userData }: JsonObject): boolean => Object.keys(asObject(userData)).length > 0;

/** The id is empty until the entity is inserted. */
export function newEntity(source: Source, transform: Partial<Transform> = {}): JsonObject {
  const { position = [0, 0, 0], rotation = [0, 0, 0], scale = [1, 1, 1] } = transform;
  return completeEntity({ id: '', ...source, transform: { position, rotation, scale } });
}

/** A value as Bloom keeps it in `userData`. */
export const entryText = (value: Json): string =>
  typeof value === 'string' ? (exactText(value) ?? value) : stringifyExact(value);

/** With every key, in Bloom's order, and only text in its userData. Bloom's saver counts on both. */
export function completeEntity(entity: JsonObject): JsonObject {
  const {
    id = '',
    name,
    modelRef = null,
    prefabRef = null,
    transform,
    tint = null,
    tags,
    userData,
    ...rest
  } = withExactNumbers(entity);
  const entries = Object.entries(isObject(userData) ? userData : {}).map(([key, value]) => [key, entryText(value!)]);
  return {
    ...{ id, name: name ?? defaultName(entity), modelRef, prefabRef, transform, tint, tags: tags ?? [] },
    userData: Object.fromEntries(entries) as JsonObject,
    ...rest,
  };
}

/** Exactly three numbers with commas between them, as Bloom keeps a vector in a string. */
export function threeNumbers(value: Json | undefined): number[] | undefined {
  const numbers = asString(value)
    .split(',')
    .map((part) => Number.parseFloat(part));
  return numbers.length === 3 && numbers.every(Number.isFinite) ? numbers : undefined;
}

/** The id of a new world or prefab. Bloom's editor keeps only ASCII, which gives most names in other scripts one id. */
export const idFrom = (name: string): string =>
  name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '_');

/** The `userData.kind` of the node where a player starts, by Bloom's convention. */
export const SPAWN_KIND = 'player_spawn';
