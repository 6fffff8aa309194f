// Writes what a loader made as Object JSON. The uuids of its table entries are still random.
import {
  InterpolateLinear,
  Texture,
  type AnimationClip,
  type JSONMeta,
  type KeyframeTrack,
  type Material,
  type Mesh,
  type MeshPhysicalMaterial,
  type Object3D,
  type SkinnedMesh,
} from 'three';
import { asList, asObject, asString, sameJson, type JsonObject } from '../../document/json';
import { shortFloats, tidyDouble } from '../../document/numbers';
import { materialsUnder, objectsUnder, texturesOf } from '../../scene/models/contents';
import { geometryEntry } from '../../scene/objects/geometry-entry';
import type { Picture } from './images';
import { requireEmbeddable } from './model-size';
import { denseTimes, isPlainTrack, sampleTrack } from './sampling';
import type { ModelFile } from './services';
import { nodesIn, type RawDocument } from './tables';
import { settleTextureMatrices } from './uv-sets';

/** Replaces a scale of zero, which ObjectLoader would read back as one. */
export const NEARLY_ZERO = 1e-9;

const NODE_DEFAULTS: JsonObject = {
  name: '',
  castShadow: false,
  receiveShadow: false,
  visible: true,
  frustumCulled: true,
  renderOrder: 0,
  static: false,
  matrixAutoUpdate: true,
  matrixWorldAutoUpdate: true,
  up: [0, 1, 0],
};
const ALWAYS_WRITTEN = [
  'type',
  'color',
  'roughness',
  'metalness',
  'mapping',
  'wrap',
  'minFilter',
  'magFilter',
  'flipY',
  'colorSpace',
];

/** The `meta` argument of three.js's `toJSON`: each table's entries by uuid. */
export const emptyTables = (): Record<keyof JSONMeta, Record<string, JsonObject>> => ({
  geometries: {},
  materials: {},
  textures: {},
  images: {},
  shapes: {},
  skeletons: {},
  animations: {},
  nodes: {},
});

/** @param uuidOf Gives the nth node a uuid that is the same on every import. */
export function serialize(root: Object3D, file: ModelFile, uuidOf: (index: number) => string): RawDocument {
  settleTextureMatrices(root, file.warn);
  requireEmbeddable(root);
  const objects = settle(root, uuidOf);
  const tables = emptyTables();
  const blobs = new Map<string, Blob>();
  const materials = materialsUnder(root);

  // toJSON skips the entries that are in the tables already.
  for (const { geometry, name } of objects as Partial<Mesh>[]) {
    if (geometry) tables.geometries[geometry.uuid] ??= geometryEntry(geometry, name || file.stem, file.warn);
  }
  for (const texture of [...materials].flatMap(texturesOf) as Texture<Picture | null>[]) {
    const { blob, link = '' } = texture.image ?? {};
    const { uuid } = texture.source;
    tables.images[uuid] = { uuid, url: link, name: texture.name };
    if (blob) blobs.set(uuid, blob);
    delete texture.userData.mimeType;
  }
  for (const clip of new Set(objects.flatMap(({ animations }) => animations)))
    tables.animations[clip.uuid] = clipEntry(clip);
  const object = root.toJSON(tables as unknown as JSONMeta).object as unknown as JsonObject;

  for (const material of materials) trimMaterial(tables.materials[material.uuid]!, material);
  const plainTexture = { ...new Texture().toJSON() } as unknown as JsonObject;
  for (const texture of Object.values(tables.textures)) dropDefaults(texture, plainTexture);
  for (const skeleton of Object.values(tables.skeletons))
    skeleton.boneInverses = (skeleton.boneInverses as number[][]).map(shortFloats);
  const uuids = new Set(objects.map(({ uuid }) => uuid));
  for (const node of nodesIn(object)) trimNode(node, uuids);
  const lists = Object.entries(tables).map(([name, entries]) => [name, Object.values(entries)] as const);
  return { json: { ...Object.fromEntries(lists), object }, blobs };
}

/** Brings every node into a state that JSON can hold. @returns The nodes. */
function settle(root: Object3D, uuidOf: (index: number) => string): Object3D[] {
  const objects = objectsUnder(root);
  for (let bone of objects.flatMap((object): Object3D[] => (object as Partial<SkinnedMesh>).skeleton?.bones ?? [])) {
    while (bone.parent) bone = bone.parent;
    if (bone === root) continue;
    root.add(bone);
    bone.traverse((object) => objects.push(object));
  }
  const uuids = new Map(objects.map((object, index) => [object, uuidOf(index)]));
  for (const owner of objects) owner.animations = owner.animations.map((clip) => retargeted(clip, owner, uuids));
  for (const object of objects) {
    Object.assign(object, { uuid: uuids.get(object) });
    object.scale.fromArray(object.scale.toArray().map((factor) => factor || NEARLY_ZERO));
    if (object.matrixAutoUpdate) object.updateMatrix();
    if ('isMesh' in object) object.castShadow = object.receiveShadow = true;
    if ('morphTargetDictionary' in object) delete object.userData.targetNames;
    for (const key of ['name', 'originalName']) if (object.userData[key] === object.name) delete object.userData[key];
  }
  return objects;
}

/** Gives tracks the new uuids. Copies of one model share the old ones, so only `owner`'s subtree is searched. */
function retargeted(clip: AnimationClip, owner: Object3D, uuids: ReadonlyMap<Object3D, string>): AnimationClip {
  const renamed = new Map<string, string | undefined>();
  owner.traverse((part) => renamed.set(part.uuid, uuids.get(part)));
  const names = clip.tracks.map(({ name }) => name.replace(/^[^.]+/, (target) => renamed.get(target) ?? target));
  if (names.every((name, i) => name === clip.tracks[i]!.name)) return clip;
  const copy = clip.clone();
  copy.tracks.forEach((track, i) => (track.name = names[i]!));
  return copy;
}

function dropDefaults(entry: JsonObject, defaults: JsonObject): void {
  delete entry.metadata;
  for (const key in defaults)
    if (!ALWAYS_WRITTEN.includes(key) && sameJson(entry[key], defaults[key])) delete entry[key];
}

export function trimMaterial(entry: JsonObject, material: Material): void {
  const Kind = material.constructor as new () => Material;
  dropDefaults(entry, new Kind().toJSON() as unknown as JsonObject);
  const { ior } = material as Partial<MeshPhysicalMaterial>;
  // threepp reads the first and three.js the second, which toJSON would cap below diamond's.
  if (ior && ior !== 1.5) Object.assign(entry, { ior, reflectivity: (2.5 * (ior - 1)) / (ior + 1) });
}

export function trimNode(node: JsonObject, uuids: ReadonlySet<string>): void {
  dropDefaults(node, NODE_DEFAULTS);
  // No model format sets up a shadow.
  delete node.shadow;
  if (!uuids.has(asString(node.target))) delete node.target;
  if (node.type !== 'InstancedMesh') delete node.count;
  for (const key of ['matrix', 'bindMatrix']) node[key] &&= (node[key] as number[]).map(tidyDouble);
  for (const key of ['instanceMatrix', 'instanceColor']) {
    const { itemSize, array, normalized, type } = asObject(node[key]);
    const scale = !normalized ? 1 : type === 'Uint8Array' ? 255 : 65535;
    const floats = shortFloats(asList(array).map((value) => Number(value) / scale));
    node[key] &&= { itemSize, type: 'Float32Array', array: floats, normalized: false };
  }
}

function clipEntry({ uuid, name, duration, blendMode, tracks }: AnimationClip): JsonObject {
  return { uuid, name, duration: tidyDouble(duration), blendMode, tracks: tracks.map(trackEntry) };
}

function trackEntry(track: KeyframeTrack): JsonObject {
  const isPlain = isPlainTrack(track);
  // Object JSON has no form for glTF's cubic splines, so they become many straight steps.
  const times = isPlain ? [...track.times] : denseTimes([...track.times]);
  const values = isPlain ? track.values : sampleTrack(track, times).flat();
  const interpolation = isPlain ? track.getInterpolation() : InterpolateLinear;
  const { name, ValueTypeName: type } = track;
  return { name, times: shortFloats(times), values: shortFloats(values), interpolation, type };
}
