// Rewrites entries from threepp and from older three.js into what today's ObjectLoader reads. Only copies change.
import { LinearSRGBColorSpace, NoColorSpace, SRGBColorSpace } from 'three';
import { asNumber, asString, isObject, type JsonObject } from '../../document/json';
import { ASSUMED_SEGMENTS } from '../../model/scene-format/common-dialect';
import { modernGeometry, modernMaterial } from '../../model/scene-format/entries';

const COLOR_SPACES: Record<number, string> = { 3001: SRGBColorSpace, 3000: LinearSRGBColorSpace, [-1]: NoColorSpace };

export function currentGeometry(entry: JsonObject, isFromThreepp: boolean): JsonObject {
  const geometry = { ...modernGeometry(entry) };
  const type = asString(geometry.type);
  if (isFromThreepp && Object.hasOwn(ASSUMED_SEGMENTS, type))
    for (const [key, [, count]] of Object.entries(ASSUMED_SEGMENTS[type]!)) geometry[key] ??= count;
  if (type === 'CapsuleGeometry') geometry.height ??= entry.length;
  // ObjectLoader replaces `extrudePath` with a curve, in the object that it is given.
  if (type === 'ExtrudeGeometry' && isObject(entry.options)) geometry.options = { ...entry.options };
  return geometry;
}

export function currentMaterial(entry: JsonObject, isFromThreepp: boolean): JsonObject {
  const material = modernMaterial(entry);
  if (material.attenuationDistance === 0) delete material.attenuationDistance;
  if (!isFromThreepp) return material;
  // three.js reads only `reflectivity`, and derives `ior` from it.
  const { ior } = material;
  if (typeof ior === 'number' && ior > 0) material.reflectivity = (2.5 * (ior - 1)) / (ior + 1);
  if (asNumber(material.sheenColor, 0) !== 0) material.sheen ??= 1;
  return material;
}

export function currentTexture(entry: JsonObject, image: JsonObject, isFromThreepp: boolean): JsonObject {
  const texture = { ...entry };
  texture.colorSpace = COLOR_SPACES[asNumber(entry.threeppColorSpace ?? entry.encoding, NaN)] ?? entry.colorSpace;
  if (isFromThreepp) texture.flipY = image.flipY ?? !asString(image.url).startsWith('data:');
  // A decoded picture is 8-bit RGBA whatever the entry says.
  if ([image.url].flat().every((url) => typeof url === 'string'))
    texture.format = texture.type = texture.internalFormat = undefined;
  return texture;
}

export function currentObject(node: JsonObject, isFromThreepp: boolean): JsonObject {
  return isFromThreepp && /^(Point|Spot)Light$/.test(asString(node.type)) ? { decay: 1, ...node } : node;
}
