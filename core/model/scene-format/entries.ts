// Each function gives what today's ObjectLoader reads, and leaves its argument alone. What is not legacy stays equal.
import { RGBAFormat, RGBFormat, SRGBColorSpace } from 'three/src/constants.js';
import { asList, asNumber, asObject, asString, isObject, type Json, type JsonObject } from '../../document/json';
import { THREEPP_SRGB, withConstants } from './constants';
import { unpackFaces, uvLayersOf } from './packed-faces';

const RENAMED_TYPES = new Map([
  ['Object', 'Object3D'],
  ['MorphAnimMesh', 'Mesh'],
  ['PointCloud', 'Points'],
  ['ParticleSystem', 'Points'],
  ['CubeGeometry', 'BoxGeometry'],
  ['PointCloudMaterial', 'PointsMaterial'],
  ['ParticleBasicMaterial', 'PointsMaterial'],
  ['ParticleSystemMaterial', 'PointsMaterial'],
]);

const FLAT_SHADING = 1;
const LINE_PIECES = 1;

/** Today's name for a type of node, geometry or material. */
export function modernType(type: string): string {
  return RENAMED_TYPES.get(type) ?? type.replace(/^(?!Instanced)(\w+)BufferGeometry$/, '$1Geometry');
}

/** Versions before 4.5. */
export function isLegacyFile(file: JsonObject): boolean {
  const { version } = asObject(file.metadata);
  return (typeof version === 'string' ? Number.parseFloat(version) : asNumber(version, NaN)) < 4.5;
}

/** @throws UserError for packed faces that are damaged. */
export function modernGeometry(entry: JsonObject): JsonObject {
  if (entry.type === 'Geometry') {
    const { uuid, name, userData } = entry;
    return defined({ uuid, type: 'BufferGeometry', name, userData, data: unpackFaces(asObject(entry.data ?? entry)) });
  }
  const data = asObject(entry.data);
  const { index, ...attributes } = asObject(data.attributes);
  if (!index && !hasOldSecondUvs(entry)) return retyped(entry);
  if (hasOldSecondUvs(entry)) [attributes.uv1, attributes.uv2] = [attributes.uv2, undefined];
  return { ...entry, data: defined({ ...data, attributes: defined(attributes), index: data.index ?? index }) };
}

/** The materials of a `MultiMaterial`, one for each group of faces. Nothing for any other entry. */
export function materialsWithin(
  entry: JsonObject,
  find: (uuid: string) => JsonObject | undefined,
): JsonObject[] | undefined {
  if (entry.type !== 'MultiMaterial' && entry.type !== 'MeshFaceMaterial') return undefined;
  const members = asList(entry.materials).map((member, i) => {
    const material = typeof member === 'string' ? find(member) : asObject(member);
    return { type: 'MeshLambertMaterial', uuid: `${asString(entry.uuid)}-${i}`, ...material };
  });
  return members.length ? members : undefined;
}

export function modernMaterial(entry: JsonObject): JsonObject {
  const material = withConstants(retyped(entry));
  const { shading, vertexColors, clearCoat, clearCoatRoughness } = material;
  if (shading === FLAT_SHADING || shading === 'FlatShading') material.flatShading ??= true;
  if (typeof vertexColors === 'number') material.vertexColors = vertexColors > 0;
  if (typeof vertexColors === 'string') material.vertexColors = /^(vertex|face)/i.test(vertexColors);
  material.clearcoat ??= clearCoat;
  material.clearcoatRoughness ??= clearCoatRoughness;
  for (const key of ['shading', 'ambient', 'clearCoat', 'clearCoatRoughness']) material[key] = undefined;
  return defined(material);
}

/** Light maps and occlusion maps once took the second set of uvs without saying so. */
export function texturesOnSecondUvs(file: JsonObject): Set<Json | undefined> {
  if (!asList(file.geometries).map(asObject).some(hasOldSecondUvs)) return new Set();
  const materials = asList(file.materials).flatMap((entry) => [entry, ...asList(asObject(entry).materials)]);
  return new Set(materials.map(asObject).flatMap(({ lightMap, aoMap }) => [lightMap, aoMap]));
}

export function modernTexture(entry: JsonObject, takesSecondUvs: boolean): JsonObject {
  const texture = withConstants(entry);
  if (takesSecondUvs) texture.channel ??= 1;
  if (texture.encoding === THREEPP_SRGB) texture.colorSpace ??= SRGBColorSpace;
  if (texture.format === RGBFormat && texture.encoding !== undefined) texture.format = RGBAFormat;
  return texture;
}

export const hasKeyedTracks = (clip: JsonObject): boolean => asList(clip.tracks).some((track) => asObject(track).keys);

/** Times become seconds, where they counted frames. */
export function modernClip(entry: JsonObject): JsonObject {
  if (!hasKeyedTracks(entry)) return entry;
  const fps = asNumber(entry.fps, 1) || 1;
  const tracks = asList(entry.tracks)
    .map(asObject)
    .map(({ keys, ...track }) => {
      const frames = asList(keys)
        .map(asObject)
        .filter(({ value }) => value !== undefined);
      const times = asList(track.times ?? frames.map(({ time }) => time ?? 0)).map((time) => asNumber(time, 0) / fps);
      return { ...track, times, values: track.values ?? frames.flatMap<Json>(({ value }) => value!) };
    })
    .filter(({ times }) => times.length);
  const duration = entry.duration ?? Math.max(0, ...tracks.map(({ times }) => times.at(-1)!));
  return defined({ ...entry, fps: undefined, duration, tracks });
}

/** One node, without regard to its children or its material. */
export function modernNode(node: JsonObject, isInLegacyFile: boolean): JsonObject {
  const type = asString(node.type);
  if (type === 'Line' && node.mode === LINE_PIECES) return defined({ ...node, type: 'LineSegments', mode: undefined });
  // Its bones were a part of its geometry. Without them three.js can draw it only as a plain mesh.
  if (type === 'SkinnedMesh' && node.skeleton === undefined) return { ...node, type: 'Mesh' };
  // These lights faded only toward their `distance`. By today's inverse square they would light almost nothing.
  if (isInLegacyFile && /^(Point|Spot)Light$/.test(type) && (node.decay ?? 1) === 1) return { ...node, decay: 0 };
  return retyped(node);
}

function hasOldSecondUvs(geometry: JsonObject): boolean {
  if (geometry.type === 'Geometry') return uvLayersOf(asObject(geometry.data ?? geometry)).length > 1;
  const { uv1, uv2 } = asObject(asObject(geometry.data).attributes);
  return isObject(uv2) && uv1 === undefined;
}

function retyped(entry: JsonObject): JsonObject {
  const type = modernType(asString(entry.type));
  return type === asString(entry.type) ? entry : { ...entry, type };
}

function defined(object: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined));
}
