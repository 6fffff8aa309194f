// Gathers a glTF model and the files that it names into one GLB. Nothing is decoded, so every extension survives.
import { joinBytes, lengthOf, toUtf8 } from '../../document/bytes';
import { asList, asNumber, asObject, asString, type JsonObject } from '../../document/json';
import { messageOf, UserError } from '../../errors';
import { extensionOf, fileNameOf } from '../files/asset-kinds';
import { folderOf, locateUrl, type AssetSource } from '../files/assets';
import { binaryChunkOf, gltfJsonOf } from './model-bounds';

const [GLB_MAGIC, GLB_VERSION, JSON_CHUNK, BINARY_CHUNK] = [0x46546c67, 2, 0x4e4f534a, 0x004e4942];
const SPACE = 0x20;

const namesFile = ({ uri }: JsonObject): boolean => !/^(data:|$)/.test(asString(uri));
export const padded = (bytes: Uint8Array, filler = 0): Uint8Array =>
  bytes.length % 4 ? joinBytes([bytes, new Uint8Array(-bytes.length & 3).fill(filler)]) : bytes;
const wordsOf = (...words: number[]): Uint8Array => new Uint8Array(new Uint32Array(words).buffer);

/** @returns The model's own bytes, if it needs no other file. */
export async function readWholeModel(assets: AssetSource, link: string) {
  const [bytes, name] = [await assets.read(link), fileNameOf(link)];
  let gltf: JsonObject;
  try {
    gltf = gltfJsonOf(bytes);
  } catch (error) {
    throw new UserError(`${name} is not a glTF model that can be read. ${messageOf(error)}`);
  }
  if (![...asList(gltf.buffers), ...asList(gltf.images)].map(asObject).some(namesFile))
    return { bytes, extension: extensionOf(link) };
  const read = async (uri: string): Promise<Uint8Array> => {
    const found = await locateUrl(assets, uri, folderOf(link));
    if (found === undefined)
      throw new UserError(`${name} needs ${uri}, which was not found. Restore it beside the model.`);
    return assets.read(found);
  };
  const binary = await gather(gltf, binaryChunkOf(bytes), read);
  return { bytes: glbOf(JSON.stringify(gltf), binary), extension: 'glb' };
}

/** Changes `gltf` so that its first buffer, which is returned, holds its own binary chunk and every file. */
async function gather(gltf: JsonObject, chunk: Uint8Array | undefined, read: (uri: string) => Promise<Uint8Array>) {
  const pieces: Uint8Array[] = [];
  let length = 0;
  const append = (bytes: Uint8Array): number => {
    const start = length;
    pieces.push(padded(bytes));
    length += pieces.at(-1)!.length;
    return start;
  };

  // 1. Buffers. One that is a data URI, or that only stands in for compressed data, stays apart.
  const apart: JsonObject[] = [];
  const places: { buffer: number; start: number }[] = [];
  for (const [i, buffer] of asList(gltf.buffers).map(asObject).entries()) {
    const bytes = namesFile(buffer) ? await read(asString(buffer.uri)) : i === 0 && !buffer.uri ? chunk : undefined;
    places.push(bytes ? { buffer: 0, start: append(bytes) } : { buffer: apart.push(buffer), start: 0 });
  }
  const views = asList(gltf.bufferViews).map(asObject);
  // Meshopt's extension gives a view a second range, in the same form.
  for (const range of views.flatMap((view) => [view, ...Object.values(asObject(view.extensions)).map(asObject)])) {
    const place = places[asNumber(range.buffer, -1)];
    if (place) [range.buffer, range.byteOffset] = [place.buffer, place.start + asNumber(range.byteOffset, 0)];
  }

  // 2. Images.
  for (const image of asList(gltf.images).map(asObject).filter(namesFile)) {
    const uri = asString(image.uri);
    const bytes = await read(uri);
    image.bufferView = views.push({ buffer: 0, byteOffset: append(bytes), byteLength: bytes.length }) - 1;
    image.mimeType ??= `image/${extensionOf(uri.replace(/[?#].*/s, '')).replace('jpg', 'jpeg')}`;
    delete image.uri;
  }
  Object.assign(gltf, { buffers: [{ byteLength: length }, ...apart], bufferViews: views });
  return joinBytes(pieces);
}

/** @param binary Padded already. */
export function glbOf(json: string, binary: Uint8Array = new Uint8Array()): Uint8Array {
  const text = padded(toUtf8(json), SPACE);
  const chunks = [wordsOf(text.length, JSON_CHUNK), text];
  if (binary.length) chunks.push(wordsOf(binary.length, BINARY_CHUNK), binary);
  return joinBytes([wordsOf(GLB_MAGIC, GLB_VERSION, 12 + lengthOf(chunks)), ...chunks]);
}
