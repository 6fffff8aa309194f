// The geometries, materials and textures of derived meshes. An entry that another node shares is never changed.
import { encode as encodePng } from 'fast-png';
import { RepeatWrapping, UVMapping } from 'three/src/constants.js';
import { getOrInsert } from '../../collections';
import { stableUuid } from '../../digest';
import type { Draft } from '../../document/draft';
import { withExactNumbers } from '../../document/exact-numbers';
import { asString, sameJson, type Json, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { DrawnMap, Part, Surface } from '../components/derivation';
import { dataUriOf } from '../files/data-uri';
import type { Node } from '../nodes/format';
import { ORIGIN, unmarkedId } from '../nodes/instances';
import { countUsers, entryFor } from '../properties/entries';
import { THREEPP_LINEAR, THREEPP_SRGB } from '../scene-format/constants';
import { FILE_KEYS, OBJECT_KEYS } from '../scene-format/key-order';
import type { SceneFormat } from '../scene-format/scene-format';
import { releaseEntries, type Table } from '../scene-format/shared-tables';
import { ATTRIBUTES } from './surface';

/** Ends the name of each texture that is drawn by code. */
const DRAWN = ' (generated)';

export const isDrawnTexture = (texture: JsonObject): boolean => asString(texture.name).endsWith(DRAWN);

/** A drawn texture's uuid stands for its picture, and one that a prefab instance has brought has another. */
export const drawingOf = (texture: JsonObject): string => unmarkedId(texture[ORIGIN]) || asString(texture.uuid);

export class DerivedEntries {
  /** The uuids of entries that meshes no longer use. */
  private readonly dropped: Json[] = [];
  private readonly newMaterials = new Map<string, string>();
  /** Parts with the same `Surface` object share a geometry. */
  private readonly geometries = new Map<Surface, string>();

  constructor(
    private readonly format: SceneFormat,
    private readonly draft: Draft,
  ) {}

  /** @returns Its uuid. */
  newGeometry(owner: string, surface: Surface): string {
    return getOrInsert(this.geometries, surface, () =>
      this.add('geometries', `${owner}/geometry`, { type: 'BufferGeometry', data: dataOf(surface) }),
    );
  }

  /** @returns Its uuid. */
  newMaterial(parent: string, { role = '', material, maps = {} }: Part): string {
    const key = `${parent}/${role}/material`;
    return getOrInsert(this.newMaterials, key, () => {
      const slots = Object.entries(maps).map(([slot, map]): [string, string] => [slot, this.textureFor(map)]);
      const settings = { type: 'MeshStandardMaterial', color: 0xcccccc, roughness: 0.6, metalness: 0, ...material };
      return this.add('materials', key, { ...settings, ...Object.fromEntries(slots) });
    });
  }

  setSurface(mesh: Node, surface: Surface): void {
    const entry = this.geometries.has(surface) ? undefined : entryFor(this.format, 'geometries', mesh.value.geometry);
    if (entry && this.refill(entry, dataOf(surface))) this.geometries.set(surface, asString(entry.value.uuid));
    const uuid = this.newGeometry(this.format.idOf(mesh), surface);
    if (uuid !== mesh.value.geometry) this.relink(mesh, 'geometry', uuid);
  }

  /** @param meshes Those that have one material and want the same maps. */
  setMaps(meshes: readonly Node[], maps: NonNullable<Part['maps']>): void {
    const entry = entryFor(this.format, 'materials', meshes[0]!.value.material);
    if (!entry) return;
    const changed: JsonObject = {};
    for (const [slot, map] of Object.entries(maps)) {
      const present = entryFor(this.format, 'textures', entry.value[slot])?.value;
      // threepp gives the textures that it draws no name.
      const isDrawn = present && (isDrawnTexture(present) || !asString(present.name));
      if (!isDrawn || drawingOf(present) === textureUuid(map)) continue;
      changed[slot] = this.textureFor(map);
      this.dropped.push(asString(present.uuid));
    }
    if (!Object.keys(changed).length) return;
    if (countUsers(this.format, 'material').get(entry.value.uuid) === meshes.length) {
      for (const [slot, uuid] of Object.entries(changed)) this.draft.set(entry, [slot], uuid!);
      return;
    }
    const uuid = this.add('materials', `${this.format.idOf(meshes[0]!)}/material`, {
      ...withExactNumbers(entry.value),
      ...changed,
    });
    for (const mesh of meshes) this.relink(mesh, 'material', uuid);
  }

  /** Removes the entries that are no longer used. */
  tidy(): void {
    if (this.dropped.length) releaseEntries(this.draft, this.format.holder, this.dropped.splice(0));
  }

  /** @returns Whether the geometry now has that data. */
  private refill(entry: JsonRecord, data: JsonObject): boolean {
    if (sameAsFloats(entry.value.data, data)) return true;
    const isShared = (countUsers(this.format, 'geometry').get(entry.value.uuid) ?? 0) > 1;
    if (entry.value.type !== 'BufferGeometry' || isShared) return false;
    this.draft.set(entry, ['data'], data);
    return true;
  }

  private textureFor(map: DrawnMap): string {
    const uuid = textureUuid(map);
    if (entryFor(this.format, 'textures', uuid)) return uuid;
    const { name, size, isColor, repeat = [1, 1] } = map;
    const bytes = encodePng({ width: size, height: size, data: map.draw(), channels: 4, depth: 8 });
    const image = this.add('images', `${uuid}/image`, { url: dataUriOf({ bytes, type: 'image/png' }), flipY: false });
    const colorSpace = isColor
      ? { encoding: THREEPP_SRGB, colorSpace: 'srgb' }
      : { encoding: THREEPP_LINEAR, colorSpace: '' };
    const tiling = { mapping: UVMapping, repeat, wrap: [RepeatWrapping, RepeatWrapping], anisotropy: 4 };
    const texture = { uuid, name: name + DRAWN, ...tiling, ...colorSpace, flipY: false, image };
    this.draft.append(this.format.holder, ['textures'], texture, [FILE_KEYS]);
    return uuid;
  }

  private relink(mesh: Node, key: 'geometry' | 'material', uuid: string): void {
    this.dropped.push(asString(mesh.value[key]));
    this.draft.set(mesh, [key], uuid, [OBJECT_KEYS]);
  }

  private add(table: Table, seed: string, entry: JsonObject): string {
    const uuid = freeUuid(seed, new Set(this.format.entries(table).map(({ value }) => value.uuid)));
    this.draft.append(this.format.holder, [table], Object.assign({ uuid }, entry, { uuid }), [FILE_KEYS]);
    return uuid;
  }
}

export function freeUuid(seed: string, taken: ReadonlySet<unknown>): string {
  let uuid = stableUuid(seed);
  while (taken.has(uuid)) uuid = stableUuid(uuid);
  return uuid;
}

const textureUuid = ({ name, key }: DrawnMap): string => stableUuid(`${name}/${key}`);

function dataOf(surface: Surface): JsonObject {
  const attributes: JsonObject = {};
  for (const [name, { itemSize, fine, rough }] of Object.entries(ATTRIBUTES)) {
    const steps = surface.isRough ? rough : fine;
    const values = surface[name as keyof typeof ATTRIBUTES];
    if (!values) continue;
    const array = Array.from(values, (value) =>
      Number.isFinite(Math.fround(value)) ? Math.round(value * steps) / steps + 0 : 0,
    );
    attributes[name] = { itemSize, type: 'Float32Array', array, normalized: false };
  }
  if (!surface.index) return { attributes };
  const type = surface.position.length / 3 > 0xffff ? 'Uint32Array' : 'Uint16Array';
  return { attributes, index: { type, array: Array.from(surface.index) } };
}

/** A file from threepp holds each number as a 32-bit float. */
export const sameAsFloats = (one: Json | undefined, other: Json | undefined): boolean =>
  sameJson(one, other, (a, b) =>
    typeof a === 'number' && typeof b === 'number' ? Math.fround(a) === Math.fround(b) : a === b,
  );
