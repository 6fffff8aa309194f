// Finds the scenes, worlds and prefabs among a workspace's JSON files and archives.
import path from 'node:path';
import { isArchiveName } from '../../../core/archive/names';
import { archiveIn, openArchived } from '../../../core/archive/open';
import { decodeFile } from '../../../core/document/encoding';
import { UnreadableError } from '../../../core/document/unreadable';
import { messageOf, UserError } from '../../../core/errors';
import { DOCUMENT_KEYS, kindByName, openFile, SCENE_NAME, type OpenFile } from '../../../core/model/formats/open';

export const DOCUMENT_EXTENSIONS = ['json', 'tpz'];

export const hasDocumentName = (file: string): boolean =>
  SCENE_NAME.test(file) || isArchiveName(file) || kindByName(file) !== 'scene';

/**
 * Parsing every document of a large project would take seconds, and a link to a file must hold a part of its name.
 * @returns A test of a document's text, which may pass too many. It looks for letters that no encoding of a link changes.
 */
export function mayLinkTo(files: readonly string[]): (text: string) => boolean {
  const words = files.map(
    (file) =>
      path
        .basename(file)
        .match(/\w+/g)
        ?.sort((a, b) => b.length - a.length)[0] ?? '',
  );
  const pattern = new RegExp([...new Set(words)].join('|'), 'i');
  return (text) => pattern.test(text);
}

/** A prefab is named by its id and a script may name anything, so a document with either may use any file. */
const INDIRECT_USE = /"prefabRef"\s*:\s*"|\.py"/;

/**
 * @returns Nothing for another program's JSON, or for a document that cannot use what is wanted.
 * @throws UserError for what seems to be a wanted document, and cannot be read.
 */
export async function openDocument(
  file: string,
  bytes: Uint8Array,
  isWanted: (text: string) => boolean = () => true,
): Promise<OpenFile | undefined> {
  let matters = hasDocumentName(file);
  try {
    const archive = await archiveIn(bytes);
    const { text } = decodeFile(archive?.scene ?? bytes);
    const isNamed = isWanted(text);
    matters = isNamed && (matters || DOCUMENT_KEYS.some((key) => text.includes(key)));
    if (!isNamed && !INDIRECT_USE.test(text)) return undefined;
    return archive ? openArchived(archive) : openFile(bytes);
  } catch (error) {
    const { kind, position } = error instanceof UnreadableError ? error : { kind: 'broken', position: undefined };
    if (!matters || kind === 'foreign' || kind === 'empty') return undefined;
    throw new UserError(`${position ? `Line ${position.line}: ` : ''}${messageOf(error)}`);
  }
}
