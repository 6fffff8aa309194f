// A document's bytes for another file, whose name may turn an archive into JSON, or JSON into an archive.
import { newArchive, type Archive } from '../archive/archive';
import { isArchiveName, isZip, SCENE_ENTRY } from '../archive/names';
import { archiveOf, openStored } from '../archive/open';
import { sameBytes } from '../document/bytes';
import { objectsIn } from '../document/json';
import { UserError } from '../errors';
import { extensionOf, fileNameOf, slugOf } from '../model/files/asset-kinds';
import { locateUrl, normalPath, type AssetSource, type WritableAssets } from '../model/files/assets';
import { stemOfDocument, type OpenFile } from '../model/formats/open';
import { gltfJsonOf } from '../model/world-format/model-bounds';
import { relocate, relocateFile, type Move } from './relocate';

/** As `relocate`. @param name The new file's, without its folder. */
export async function bytesForCopy(bytes: Uint8Array, name: string, move: Move): Promise<Uint8Array> {
  if (!isZip(bytes) && !isArchiveName(name)) return relocate(bytes, move);
  const file = await openStored(bytes);
  const archive = archiveOf(file.format);
  // Each link is placed by what the copy holds, and not by an archive that it replaces.
  const plain = { ...move, to: { ...move.to, ownArchive: undefined } };
  if (!archive) return packed(file, name, plain);
  if (extensionOf(name) === 'json') {
    const folder = await unpack(archive, name, move.to);
    await relocateFile(file, plain, (link) => (archive.holds(link) ? `${folder}/${normalPath(link)}` : undefined));
    return file.document.encoded();
  }
  const to = { ...move.to, ownArchive: () => Promise.resolve({ name, archive }) };
  await relocateFile(file, { ...move, to }, (link) => (archive.holds(link) ? link : undefined));
  return file.document.bytes();
}

/** Writes every entry but the scene, used or not, to a folder where it replaces nothing. @returns That folder. */
async function unpack(archive: Archive, name: string, to: WritableAssets): Promise<string> {
  const files = [...archive.files].filter(([entry]) => entry !== SCENE_ENTRY);
  const folded = new Set<string>();
  for (const [entry] of files)
    if (folded.size === folded.add(entry.toLowerCase()).size)
      throw new UserError(
        `The archive has "${entry}" twice, in different case, and many disks would keep only one. Save it as a .tpz.`,
      );
  for (let n = 1; ; n++) {
    const folder = `${slugOf(stemOfDocument(name)) || 'scene'}-assets${n > 1 ? `-${n}` : ''}`;
    const absent = await absentFrom(folder, files, to);
    if (!absent) continue;
    for (const [entry, bytes] of absent) await to.write(`${folder}/${entry}`, bytes);
    return folder;
  }
}

/** Nothing if the folder has other content under one of the names. */
async function absentFrom(folder: string, files: [string, Uint8Array][], assets: AssetSource) {
  if (await assets.exists(folder)) return undefined;
  const absent: typeof files = [];
  for (const [entry, bytes] of files) {
    if (!(await assets.exists(`${folder}/${entry}`))) absent.push([entry, bytes]);
    else if (!sameBytes(await assets.read(`${folder}/${entry}`), bytes)) return undefined;
  }
  return absent;
}

const FOLDERS: Record<string, string> = { images: 'images', geometries: 'buffers' };

/** An archive with the scene's linked images, vertices and GLB models. Its other links lead out of it. */
async function packed(file: OpenFile, name: string, move: Move): Promise<Uint8Array> {
  if (file.format.kind !== 'scene')
    throw new UserError(`${name} was not written, because a .tpz holds only a scene. End the name in .json.`);
  const [entries, files] = [new Map<string, string>(), new Map<string, Uint8Array>()];
  for (const { record, file: link } of file.format.links()) {
    const found = entries.has(link) ? undefined : await locateUrl(move.from, link);
    const folder = record.kind === 'entry' ? FOLDERS[record.key] : extensionOf(link) === 'glb' && 'assets';
    if (!found || !folder) continue;
    const bytes = await move.from.read(found);
    if (folder === 'assets' && !isSelfContained(bytes)) continue;
    const entry = `${folder}/${files.size}_${fileNameOf(found).replace(/[^\w.-]+/g, '_')}`;
    entries.set(link, entry);
    files.set(entry, bytes);
  }
  await relocateFile(file, move, (link) => entries.get(link));
  const zip = newArchive(file.document.encoded(), files);
  // What is over a limit must not be written.
  await openStored(zip);
  return zip;
}

function isSelfContained(glb: Uint8Array): boolean {
  try {
    const { images, buffers } = gltfJsonOf(glb);
    return [...objectsIn(images), ...objectsIn(buffers)].every(
      ({ uri }) => typeof uri !== 'string' || uri.startsWith('data:'),
    );
  } catch (error) {
    if (error instanceof UserError) return false;
    throw error;
  }
}
