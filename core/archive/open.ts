// Opens a stored file, which may be an archive.
import { sameBytes } from '../document/bytes';
import { UnreadableError } from '../document/unreadable';
import { openFile, readVersion, type Handles, type OpenFile } from '../model/formats/open';
import type { Format } from '../model/nodes/format';
import type { Archive } from './archive';
import { isZip, SCENE_ENTRY } from './names';

const archives = new WeakMap<Format, Archive>();

/** The archive that a format was opened from. */
export const archiveOf = (format: Format): Archive | undefined => archives.get(format);

/** A command reads one file twice: for its scene, and for its links. */
let latest: WeakRef<Archive> | undefined;

/** Nothing for a file that is no zip. @throws UnreadableError */
export async function archiveIn(bytes: Uint8Array): Promise<Archive | undefined> {
  if (!isZip(bytes)) return undefined;
  const known = latest?.deref();
  if (known && sameBytes(known.zip, bytes)) return known;
  const archive = await (await import('./read-archive')).readArchive(bytes);
  latest = new WeakRef(archive);
  return archive;
}

/** An archive's scene. The document's `bytes` are those of the whole zip. @throws UnreadableError */
export function openArchived(archive: Archive, scene = archive.scene, handles?: Handles): OpenFile {
  const file = asScene(() => openFile(scene, handles, (text) => archive.withScene(text)));
  if (file.format.kind !== 'scene') throw notAScene();
  archives.set(file.format, archive);
  return file;
}

/** As `openFile`, for an archive too. */
export async function openStored(bytes: Uint8Array): Promise<OpenFile> {
  const archive = await archiveIn(bytes);
  return archive ? openArchived(archive) : openFile(bytes);
}

/** As `readVersion`, for an archive too. */
export async function readStoredVersion(bytes: Uint8Array): Promise<Format> {
  return isZip(bytes) ? (await openStored(bytes)).format : readVersion(bytes);
}

const notAScene = (): UnreadableError =>
  new UnreadableError('broken', `The archive's ${SCENE_ENTRY} is not a three.js scene. Unzip it to see what it holds.`);

/** Every failure is `broken`: an empty file would be offered new content, and a foreign one the text editor. */
function asScene(open: () => OpenFile): OpenFile {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    if (error.kind !== 'broken') throw notAScene();
    const message = `In the archive's ${SCENE_ENTRY}: ${error.message} Unzip the archive to correct it.`;
    throw new UnreadableError('broken', message, error.position, error.excerpt);
  }
}
