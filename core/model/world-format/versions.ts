// Version 1 keeps its lights among its entities. Version 2 gave them a list of their own.
import type { Draft } from '../../document/draft';
import { asNumber, asObject, asString, sameJson, type Json, type JsonObject } from '../../document/json';
import { labelOf, type Format, type Node } from '../nodes/format';
import { BOX_REF, ENTITY_KEYS, isBox, kindOf, tagsOf, threeNumbers } from './entities';
import { entityTransform } from './world-transform';

export const LATEST_VERSION = 2;
export const WORLD_KEYS = [
  ...['schemaVersion', 'name', 'id', 'bounds', 'environment'],
  ...['terrain', 'entities', 'lights', 'water', 'rivers', 'metadata'],
];

const LIGHT_KIND = 'point_light';
const LIGHT_ENTRIES = ['kind', 'color', 'intensity', 'range'];

/** A missing or non-numeric `schemaVersion` counts as 1. */
export const versionOf = (file: JsonObject): number => asNumber(file.schemaVersion, 1);
export const isOldWorld = ({ kind, root }: Format): boolean =>
  kind === 'world' && versionOf(root.value) < LATEST_VERSION;
export const isLightEntity = (entity: JsonObject): boolean => kindOf(entity) === LIGHT_KIND;

/** An entity that Bloom turns into a light as it loads the file. */
export const isOldLight = (format: Format, node: Node): boolean =>
  node.kind === 'entity' && isOldWorld(format) && isLightEntity(node.value);

export function whyTooNew({ kind, root }: Format): string | undefined {
  const version = versionOf(root.value);
  if (version <= LATEST_VERSION) return undefined;
  return `This ${kind} is version ${version}, and Scenewright knows only up to ${LATEST_VERSION}, so it is read-only. Update Scenewright, or edit it with Open as Text.`;
}

const parsed = (entry: Json | undefined): number =>
  Number.parseFloat(typeof entry === 'number' ? String(entry) : asString(entry));

/** What Bloom's migration makes of an entity. */
export function lightFrom(entity: JsonObject): JsonObject {
  const { color, intensity, range } = asObject(entity.userData);
  return {
    id: entity.id,
    name: entity.name ?? entity.id,
    kind: 'point',
    position: asObject(entity.transform).position ?? [0, 0, 0],
    color: threeNumbers(color) ?? [1, 1, 1],
    intensity: asNumber(parsed(intensity), 1),
    range: asNumber(parsed(range), 12),
  };
}

/** The reverse, for a light that goes into a version 1 world. */
export function entityFrom({ id, name, position, color, intensity, range }: JsonObject): JsonObject {
  const text = (value: Json | undefined): string => [value].flat().map(String).join(', ');
  return {
    ...{ id, name: name ?? id, modelRef: BOX_REF },
    transform: { position, rotation: [0, 0, 0], scale: [1, 1, 1] },
    userData: { kind: LIGHT_KIND, color: text(color), intensity: text(intensity), range: text(range) },
  };
}

const oldLightsOf = (format: Format): Node[] =>
  format.tree.recordsAt(format.root, 'entities').filter((node) => isOldLight(format, node));

/** One line for each light that an upgrade would take something from. */
export function upgradeLosses(format: Format): string[] {
  return oldLightsOf(format).flatMap((node) => {
    const lost = lossesOf(node.value);
    return lost.length ? [`${labelOf(format, node)}: ${lost.join(', ')}`] : [];
  });
}

export function lossesOf(entity: JsonObject): string[] {
  const { rotation, scale } = entityTransform(entity);
  const [entries, tags] = [asObject(entity.userData), tagsOf(entity)];
  const isKept = (key: string): boolean =>
    key === 'color' ? Boolean(threeNumbers(entries.color)) : key === 'kind' || Number.isFinite(parsed(entries[key]));
  const source = asString(entity.prefabRef) || (isBox(entity) ? '' : asString(entity.modelRef));
  return [
    source && `the ${entity.prefabRef ? 'prefab' : 'model'} ${source}`,
    ...tags.map((tag) => `the tag "${tag}"`),
    entity.tint && 'its tint',
    !sameJson(rotation, [0, 0, 0]) && 'its rotation',
    !sameJson(scale, [1, 1, 1]) && 'its scale',
    ...Object.keys(entries)
      .filter((key) => !LIGHT_ENTRIES.includes(key) || !isKept(key))
      .map((key) => `userData.${key} (${JSON.stringify(entries[key]).slice(0, 40)})`),
    ...Object.keys(entity).filter((key) => !ENTITY_KEYS.includes(key)),
    ...Object.keys(asObject(entity.transform))
      .filter((key) => !/^(position|rotation|scale)$/.test(key))
      .map((key) => `transform.${key}`),
  ].filter((loss): loss is string => typeof loss === 'string' && loss !== '');
}

export function upgrade(format: Format, draft: Draft): void {
  const { root } = format;
  const lights = oldLightsOf(format);
  if ((root.value.lights ?? null) === null) draft.set(root, ['lights'], [], [WORLD_KEYS]);
  for (const node of lights) {
    draft.removeRecord(node);
    draft.insertRecord(root, 'lights', undefined, lightFrom(node.value));
  }
  // Last, so that Undo brings the entities back into a world that takes them for lights.
  draft.set(root, ['schemaVersion'], LATEST_VERSION, [WORLD_KEYS]);
}
