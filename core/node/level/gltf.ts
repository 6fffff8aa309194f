// Rewrites a glTF model as one GLB whose images are files of the level. Its meshes keep their bytes.
import { joinBytes } from '../../document/bytes';
import {
  asList,
  asNumber,
  asObject,
  asString,
  isObject,
  objectsIn,
  type Json,
  type JsonObject,
} from '../../document/json';
import { UserError } from '../../errors';
import { folderOf, isRemotePath, joinPath, locateUrl } from '../../model/files/assets';
import { readDataUri } from '../../model/files/data-uri';
import { binaryChunkOf } from '../../model/world-format/model-bounds';
import { glbOf, padded } from '../../model/world-format/whole-model';
import type { Draft } from './draft';
import type { ImageUse } from './images';
import { stringifyKeepingSigns } from './pack-document';

const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];
const COLOR_TEXTURE = /^(baseColor|emissive|sheenColor|specularColor|diffuse)Texture$/;
const NEAREST = 9728;

/** @param gltf The JSON of `bytes`, which this changes. */
export async function repackGltf(
  level: Draft,
  { source, bytes, gltf }: { source: string; bytes: Uint8Array; gltf: JsonObject },
  hasImages: boolean,
): Promise<Uint8Array> {
  const read = async (uri: string): Promise<Uint8Array> => {
    if (uri.startsWith('data:')) return readDataUri(uri).bytes;
    const folder = isRemotePath(uri) ? '' : folderOf(source);
    return level.read((await locateUrl(level.assets, uri, folder)) ?? joinPath(folder, uri));
  };
  const buffers: Promise<Uint8Array | undefined>[] = [];
  const contentOf = async ({ buffer, byteOffset, byteLength }: JsonObject): Promise<Uint8Array> => {
    const [index, start, length] = [asNumber(buffer, 0), asNumber(byteOffset, 0), asNumber(byteLength, 0)];
    const { uri } = asObject(asList(gltf.buffers)[index]);
    const whole = await (buffers[index] ??=
      typeof uri === 'string' ? read(uri) : Promise.resolve(binaryChunkOf(bytes)));
    if (!whole || start + length > whole.length) throw new UserError(`${source} is cut off. Copy or export it again.`);
    return whole.subarray(start, start + length);
  };

  const views = asList(gltf.bufferViews).map(asObject);
  const uses = hasImages ? usesOfImages(gltf) : new Map<Json | undefined, ImageUse>();
  const imageViews = new Set<JsonObject | undefined>();
  for (const [i, image] of asList(gltf.images).map(asObject).entries()) {
    const [use, uri, view] = [uses.get(i), asString(image.uri), views[asNumber(image.bufferView, -1)]];
    const name = uri && !uri.startsWith('data:') ? `${uri}, an image of ${source},` : `Image ${i} of ${source}`;
    const link = use && (await level.addImage(await (uri ? read(uri) : contentOf(view ?? {})), name, use));
    Object.assign(image, { uri: link ?? 'level:none', bufferView: undefined, mimeType: undefined });
    imageViews.add(view);
  }

  const pieces: Uint8Array[] = [];
  let [length, unpackedLength] = [0, 0];
  for (const view of views) {
    const packed = MESHOPT.map((name) => asObject(view.extensions)[name]).find(isObject);
    // Other views are named by their index, so that of an image stays, with one byte.
    const content = imageViews.has(view) ? Uint8Array.of(0) : await contentOf(packed ?? view);
    Object.assign(packed ?? view, { buffer: 0, byteOffset: length, byteLength: content.length });
    pieces.push(padded(content));
    length += pieces.at(-1)!.length;
    if (!packed) continue;
    level.needs.add('meshopt');
    Object.assign(view, { buffer: 1, byteOffset: unpackedLength });
    unpackedLength += 4 * Math.ceil(asNumber(view.byteLength, 0) / 4);
  }
  gltf.buffers = views.length
    ? [{ byteLength: length }, ...(unpackedLength ? [{ byteLength: unpackedLength }] : [])]
    : undefined;
  gltf.asset = { ...asObject(gltf.asset), generator: undefined };
  level.paths.scrub(gltf, source);
  return glbOf(stringifyKeepingSigns(gltf), joinBytes(pieces));
}

/** By index, the images that a material draws. */
function usesOfImages(gltf: JsonObject): Map<Json | undefined, ImageUse> {
  const uses = new Map<Json | undefined, ImageUse>();
  const visit = (holder: JsonObject): void => {
    for (const [key, value] of Object.entries(holder)) {
      if (!isObject(value) || key === 'extras') continue;
      const texture = key.endsWith('Texture') && asList(gltf.textures)[asNumber(value.index, -1)];
      if (!isObject(texture)) {
        visit(value);
        continue;
      }
      const { EXT_texture_webp: webp, EXT_texture_avif: avif } = asObject(texture.extensions);
      const { source } = asObject(webp ?? avif ?? texture);
      const [isColor, before] = [COLOR_TEXTURE.test(key), uses.get(source)];
      const isSharp = asObject(asList(gltf.samplers)[asNumber(texture.sampler, -1)]).magFilter === NEAREST;
      uses.set(source, {
        isSrgb: isColor && (before?.isSrgb ?? true),
        isExact: !isColor || isSharp || (before?.isExact ?? false),
      });
    }
  };
  objectsIn(gltf.materials).forEach(visit);
  return uses;
}
