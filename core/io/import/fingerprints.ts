// Short digests of a model's fields. Files store them, so no result may change.
import { getOrInsert } from '../../collections';
import { digestOf } from '../../digest';
import { withExactNumbers } from '../../document/exact-numbers';
import { asObject, asString, isObject, objectsIn, type Json, type JsonObject } from '../../document/json';
import { decompose } from '../../model/nodes/transform';
import { IMPORT_PART, IMPORT_RECORD } from '../../model/scene-format/import-marks';
import { NewUuids } from '../../model/scene-format/new-uuids';
import { readMatrix, TRANSFORM_KEYS } from '../../model/scene-format/scene-transform';
import type { Table } from '../../model/scene-format/shared-tables';
import { splitTrackName } from '../../model/scene-format/track-names';

/** By field. One that is absent has none. */
export type Digests = ReadonlyMap<string, string>;
export type FindEntry = (table: Table, uuid: Json | undefined) => JsonObject | undefined;

export const USER_DATA = 'userData.';
const DIGEST_LENGTH = 7;
const NOT_PLAIN = new Set([
  ...['uuid', 'children', 'userData', 'geometry', 'material', 'skeleton', 'animations'],
  ...[IMPORT_PART, IMPORT_RECORD, ...TRANSFORM_KEYS],
]);

export const shortDigest = (text: string): string =>
  BigInt(`0x${digestOf(text)}`)
    .toString(36)
    .padStart(DIGEST_LENGTH, '0')
    .slice(-DIGEST_LENGTH);

/** A value that is shorter than a digest stands for itself. threepp keeps any number but a user's as a 32-bit float. */
function digestOfValue(value: Json, isUserData = false): string {
  const text = JSON.stringify(value, (_, member: Json) => {
    if (typeof member === 'number') return isUserData ? member : Math.fround(member);
    return isObject(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1))) : member;
  });
  return text.length < DIGEST_LENGTH && /^[\w.-]+$/.test(text) ? text : shortDigest(text);
}

export const digestsText = (digests: Digests): string =>
  [...digests].map(([field, digest]) => `${field.replace(/[%|:]/g, encodeURIComponent)}:${digest}`).join('|');

export function parseDigests(text: Json | undefined): Digests {
  const pairs = [...asString(text).matchAll(/([^|:]*):([^|]*)/g)];
  return new Map(pairs.map(([, field, digest]) => [field!.replace(/%(25|7C|3A)/g, decodeURIComponent), digest!]));
}

/** Gives the nodes that a value names the other names in `names`. */
export function relinker(names: Iterable<readonly [uuid: string, other: string]>): (value: Json, key: string) => Json {
  const uuids = new NewUuids();
  for (const [uuid, other] of names) uuids.rename({ uuid }, other);
  return (value, key) => asObject(uuids.relinked({ [key]: value }))[key]!;
}

/** The fields of a node that are compared whole: `visible`, `userData.physics`. */
export function plainFieldsOf(node: JsonObject, relinked: (value: Json, key: string) => Json): Map<string, Json> {
  const own = Object.entries(node).filter(([key, value]) => !NOT_PLAIN.has(key) && value !== undefined);
  const userData = asObject(relinked(withExactNumbers(asObject(node.userData), ['userData']), 'userData'));
  return new Map([
    ...own.map(([key, value]) => [key, relinked(value!, key)] as const),
    ...Object.entries(userData).flatMap(([key, value]) =>
      value === undefined ? [] : [[USER_DATA + key, value] as const],
    ),
  ]);
}

/** Rounded, because a change of scale adds noise to the rotation, and the reverse. */
function poseDigests(node: JsonObject): [string, string][] {
  const { position, quaternion, scale } = decompose(readMatrix(node).map(Math.fround));
  const turn = quaternion.map((value) => Math.round(value * 1e5));
  const sign = Math.sign(turn.findLast(Boolean) ?? 1);
  const parts: [string, number[], string][] = [
    ['position', position, '0,0,0'],
    ['rotation', turn.map((value) => value * sign), '0,0,0,100000'],
    ['scale', scale.map((factor) => Number(factor.toPrecision(5))), '1,1,1'],
  ];
  return parts.flatMap(([part, numbers, rest]) =>
    numbers.join() === rest ? [] : [[part, shortDigest(numbers.join())]],
  );
}

export const isTextureSlot = (table: Table, key: string): boolean =>
  table === 'materials' && /map$|^matcap$/i.test(key);

/** An image is known by its uuid, which outlasts Extract, or by its content, which outlasts a new uuid. */
export const isSameImage = (a = '', b = ''): boolean => a.split('.').some((half, i) => half === b.split('.')[i]);

/** Without the names of its nodes, which a rename changes. */
export function clipDigest({ duration = 0, blendMode = 0, tracks }: JsonObject): string {
  const unnamed = objectsIn(tracks).map((track) => ({ ...track, name: splitTrackName(asString(track.name))[1] }));
  return digestOfValue([duration, blendMode, unnamed]);
}

/** The digests of one version of a model: an import, or what a scene has made of it. */
export class Fingerprints {
  /** The materials and textures that have been met, by a digest of their content. */
  readonly entries = new Map<string, Digests>();
  private readonly entryIds = new Map<JsonObject, string>();
  private readonly relinked;

  /** @param partIds By uuid. */
  constructor(
    readonly find: FindEntry,
    partIds: Iterable<readonly [string, string]>,
  ) {
    this.relinked = relinker(partIds);
  }

  ofNode(node: JsonObject): Map<string, string> {
    const digests = new Map(poseDigests(node));
    for (const [field, value] of plainFieldsOf(node, this.relinked))
      digests.set(field, digestOfValue(value, field.startsWith(USER_DATA)));
    const [geometry, skeleton] = [this.find('geometries', node.geometry), this.find('skeletons', node.skeleton)];
    // An import's uuid is a hash of the vertices already.
    if (geometry)
      digests.set('geometry', digestOfValue(geometry.data ? asString(geometry.uuid) : { ...geometry, uuid: '' }));
    if (skeleton) digests.set('skeleton', digestOfValue(this.relinked({ ...skeleton, uuid: '' }, 'skeletons')));
    const materials = [node.material ?? []].flat().map((uuid) => this.idOf('materials', uuid));
    if (materials.length) digests.set('material', materials.join());
    return digests;
  }

  /** The key of a material or a texture in `entries`. Empty for one that is missing. */
  idOf(table: Table, uuid: Json | undefined): string {
    const entry = this.find(table, uuid);
    if (!entry) return '';
    return getOrInsert(this.entryIds, entry, () => {
      const fields = Object.keys(entry).filter((key) => key !== 'uuid' && entry[key] !== undefined);
      const digests = new Map(fields.sort().map((key) => [key, this.ofField(table, key, entry[key]!)]));
      const id = shortDigest(digestsText(digests));
      this.entries.set(id, digests);
      return id;
    });
  }

  private ofField(table: Table, key: string, value: Json): string {
    if (isTextureSlot(table, key)) return this.idOf('textures', value);
    if (table !== 'textures' || key !== 'image') return digestOfValue(value);
    return `${shortDigest(asString(value))}.${digestOfValue(this.find('images', value)?.url ?? '')}`;
  }
}
