// three.js and threepp read some keys differently, and assume different values for those that are left out.
import { asNumber, asObject, asString, objectsIn, type JsonObject } from '../../document/json';
import { shortestFloat32 } from '../../document/numbers';
import { THREEPP_LINEAR, THREEPP_SRGB } from './constants';
import { cloneSharingVertices } from './shared-tables';
import { isThreeppFile } from './threepp-numbers';

/** The default segment counts that differ between three.js and threepp. */
export const ASSUMED_SEGMENTS: Record<string, Record<string, [three: number, threepp: number]>> = {
  CylinderGeometry: { radialSegments: [32, 16] },
  ConeGeometry: { radialSegments: [32, 16] },
  CircleGeometry: { segments: [32, 16] },
  RingGeometry: { thetaSegments: [32, 16] },
  TorusGeometry: { radialSegments: [12, 20], tubularSegments: [48, 64] },
  TorusKnotGeometry: { radialSegments: [8, 16] },
  CapsuleGeometry: { capSegments: [4, 8], radialSegments: [8, 16] },
};

/** threepp reads these attributes as floats, whatever type the file gives them. */
export const SKIN_ATTRIBUTES = ['skinIndex', 'skinWeight'];
const NORMALIZED_MAX: Record<string, number> = { Uint8Array: 0xff, Uint16Array: 0xffff };

function withFloatSkin(data: JsonObject): JsonObject {
  const attributes = { ...asObject(data.attributes) };
  for (const key of SKIN_ATTRIBUTES) {
    const attribute = asObject(attributes[key]);
    const { type, array, normalized } = attribute;
    if (!Array.isArray(array) || type === 'Float32Array') continue;
    const max = (normalized === true && NORMALIZED_MAX[asString(type)]) || 1;
    const floats = array.map((value) => shortestFloat32(asNumber(value, 0) / max));
    attributes[key] = { ...attribute, type: 'Float32Array', array: floats, normalized: false };
  }
  return { ...data, attributes };
}

/** A copy of a scene file that spells out all that the two would read differently. */
export function sameInBothDialects(file: JsonObject): JsonObject {
  const copy = cloneSharingVertices(file);
  const isFromThreepp = isThreeppFile(file);

  for (const geometry of objectsIn(copy.geometries)) {
    const type = asString(geometry.type);
    for (const [key, values] of Object.entries(Object.hasOwn(ASSUMED_SEGMENTS, type) ? ASSUMED_SEGMENTS[type]! : {}))
      geometry[key] ??= values[isFromThreepp ? 1 : 0];
    if (asObject(asObject(geometry.data).attributes).skinIndex) geometry.data = withFloatSkin(asObject(geometry.data));
    if (type === 'CapsuleGeometry') geometry.length = geometry.height ??= geometry.length ?? 1;
  }
  for (const texture of objectsIn(copy.textures)) {
    const image = objectsIn(copy.images).find(({ uuid }) => uuid === texture.image) ?? {};
    const flipY = isFromThreepp ? (image.flipY ?? !asString(image.url).startsWith('data:')) : (texture.flipY ?? true);
    texture.flipY = image.flipY = flipY;
    const isSrgb = (texture.threeppColorSpace ?? texture.encoding) === THREEPP_SRGB || texture.colorSpace === 'srgb';
    texture.encoding ??= isSrgb ? THREEPP_SRGB : THREEPP_LINEAR;
    if (isSrgb) texture.colorSpace = 'srgb';
  }
  for (const material of isFromThreepp ? objectsIn(copy.materials) : []) {
    const ior = asNumber(material.ior, 0);
    if (ior > 0) material.reflectivity = (2.5 * (ior - 1)) / (ior + 1);
    if (asNumber(material.sheenColor, 0)) material.sheen ??= 1;
  }
  const spellDecay = (object: JsonObject): void => {
    if (/^(Point|Spot)Light$/.test(asString(object.type))) object.decay ??= isFromThreepp ? 1 : 2;
    objectsIn(object.children).forEach(spellDecay);
  };
  spellDecay(asObject(copy.object));
  return copy;
}
