import { asList, asString, type Json, type JsonObject } from '../../../core/document/json';
import type { JsonRecord } from '../../../core/document/record-tree';
import { slugOf } from '../../../core/model/files/asset-kinds';
import type { WritableAssets } from '../../../core/model/files/assets';
import { readDataUri } from '../../../core/model/files/data-uri';
import { imageTypeOf } from '../../../core/model/files/image-file';
import { stemOfDocument, type OpenFile } from '../../../core/model/formats/open';
import { nodesUnder } from '../../../core/model/nodes/format';
import { attributesOf } from '../../../core/model/scene-format/external-content';
import type { SceneFormat } from '../../../core/model/scene-format/scene-format';
import type { Table } from '../../../core/model/scene-format/shared-tables';
import { hashOf } from '../../../core/node/hash';
import { arrayTypeOf } from '../../../core/scene/objects/buffers';
import { moveImages, newTransfer, sceneOf, type Transfer } from './transfer';

/** A geometry with fewer numbers is not worth a file. */
const MIN_NUMBERS = 1000;
const ALIGNMENT = 4;

/** Its name needs no escaping in a URL. */
export const folderFor = (sceneName: string): string => `${slugOf(stemOfDocument(sceneName)) || 'scene'}-assets`;

/** Writes the files into `folder`, and leaves the document as it is. */
export async function extract(
  file: OpenFile,
  assets: WritableAssets,
  { folder, hasVertices }: { folder: string; hasVertices: boolean },
): Promise<Transfer> {
  const [format, transfer] = [sceneOf(file), newTransfer()];
  const store = async (name: string, extension: string, bytes: Uint8Array): Promise<string> => {
    // The hash keeps the files of two branches apart. One that has been edited since is not replaced.
    const stem = `${folder}/${[slugOf(name), hashOf(bytes).slice(0, 8)].filter(Boolean).join('-')}`;
    for (let count = 1; ; count++) {
      const link = `${stem}${count > 1 ? `-${count}` : ''}.${extension}`;
      if (!(await assets.exists(link))) await assets.write(link, bytes);
      else if (Buffer.compare(await assets.read(link), bytes)) continue;
      return link;
    }
  };
  const names = namesIn(format);
  await moveImages(format, transfer, async (url, { uuid }) => {
    if (!url.startsWith('data:')) return undefined;
    const [bytes, name] = [bytesIn(url), names.get(uuid) ?? ''];
    const type = bytes && imageTypeOf(bytes)?.slice('image/'.length);
    if (bytes && type) return store(name, type.replace('jpeg', 'jpg'), bytes);
    transfer.warnings.push(`The image "${name || asString(uuid)}" stays, as it is damaged or of an unusual kind.`);
    return undefined;
  });
  for (const record of hasVertices ? format.entries('geometries') : [])
    await extractVertices(record, transfer, (bytes) => store(names.get(record.value.uuid) ?? '', 'bin', bytes));
  return transfer;
}

/** By uuid: each entry's own name, or else that of its first user that has one. */
function namesIn(format: SceneFormat): Map<Json | undefined, string> {
  const names = new Map<Json | undefined, string>();
  const offer = (uuid: Json | undefined, name: string | undefined) => names.get(uuid) || names.set(uuid, name ?? '');
  const entries = (table: Table) => format.entries(table).map(({ value }) => value);
  for (const table of ['geometries', 'materials', 'textures'] as const)
    for (const { uuid, name } of entries(table)) offer(uuid, asString(name).replace(/\.(png|jpe?g|webp)$/i, ''));
  for (const { value } of nodesUnder(format))
    for (const uuid of [value.geometry, value.material].flat()) offer(uuid, asString(value.name));
  for (const material of entries('materials'))
    for (const [key, uuid] of Object.entries(material)) if (/map$/i.test(key)) offer(uuid, names.get(material.uuid));
  for (const { uuid, image } of entries('textures')) offer(image, names.get(uuid));
  return names;
}

function bytesIn(dataUri: string): Uint8Array | undefined {
  try {
    return readDataUri(dataUri).bytes;
  } catch {
    return undefined;
  }
}

/** The attribute as three.js would load it. Nothing for one that is interleaved, linked already or damaged. */
function bytesOf({ type, array }: JsonObject): Uint8Array | undefined {
  const NumberArray = arrayTypeOf(asString(type));
  if (!NumberArray || !Array.isArray(array) || !array.every((item) => typeof item === 'number')) return undefined;
  return new Uint8Array(NumberArray.from(array).buffer);
}

async function extractVertices(
  record: JsonRecord,
  transfer: Transfer,
  store: (bytes: Uint8Array) => Promise<string>,
): Promise<void> {
  const parts = attributesOf(record.value).flatMap(({ attribute, path }) => {
    const bytes = bytesOf(attribute);
    return bytes ? [{ path, bytes, count: asList(attribute.array).length }] : [];
  });
  if (parts.reduce((sum, { count }) => sum + count, 0) < MIN_NUMBERS) return;
  const padded = parts.map(({ bytes }) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT));
  const url = await store(Buffer.concat(padded));
  let byteOffset = 0;
  for (const [i, { path, bytes }] of parts.entries()) {
    for (const [key, value] of Object.entries({ url, byteOffset, byteLength: bytes.length, array: undefined }))
      transfer.changes.push({ record, path: [...path, key], value });
    byteOffset += padded[i]!.length;
  }
  transfer.geometries++;
}
