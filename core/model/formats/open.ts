import { isObject, type Json } from '../../document/json';
import { JsonDocument } from '../../document/json-document';
import { parseFile } from '../../document/parse';
import { UnreadableError } from '../../document/unreadable';
import { RecordTree, type Handle } from '../../document/record-tree';
import { UserError } from '../../errors';
import type { Format, FormatKind } from '../nodes/format';
import { whyTooOld } from '../scene-format/old-formats';
import { PREFAB_OUTLINE, WORLD_OUTLINE, WorldFormat } from '../world-format/world-format';
import { kindOf } from './kind';
import { presentScene } from './present-scene';

/** A file that can be edited: its text, and its nodes. */
export interface OpenFile {
  document: JsonDocument;
  format: Format;
}

export type Handles = readonly Handle[] | Handle;

/** @param container As for `JsonDocument`. @throws UnreadableError */
export function openFile(bytes: Uint8Array, handles?: Handles, container?: (text: Uint8Array) => Uint8Array): OpenFile {
  const parsed = parseFile(bytes);
  const format = presentFile(parsed.value, handles);
  const requireKnownFormat = (): void => {
    if (kindOf(format.tree.root.value) === format.kind) return;
    throw new UserError(
      `The file would no longer be recognized as a ${format.kind}, so it was left as it is. Add the keys that its Problems name first.`,
    );
  };
  return { format, document: new JsonDocument(parsed, format.tree, format.spellNumber, requireKnownFormat, container) };
}

/** The nodes alone, for a view or a player. */
export function presentFile(value: Json, handles?: Handles): Format {
  const kind = isObject(value) ? kindOf(value) : undefined;
  if (!isObject(value) || !kind) {
    throw new UnreadableError('foreign', whyTooOld(value) ?? 'This file is not a three.js scene or a Bloom world.');
  }
  if (kind === 'scene') return presentScene(value, handles);
  return new WorldFormat(kind, new RecordTree(value, kind === 'world' ? WORLD_OUTLINE : PREFAB_OUTLINE, handles));
}

/** A version that is only read, and so needs no text. @throws UnreadableError */
export const readVersion = (bytes: Uint8Array): Format => presentFile(parseFile(bytes).value);

export const SCENE_NAME = /(^|[./\\])scene\.json$/i;

/** One of these is in the text of any document, which tells a broken one from another program's JSON. */
export const DOCUMENT_KEYS = ['"uuid"', '"schemaVersion"', '"modelRef"'];

/** `yard` for `yard.scene.json`, `yard.json` and `yard.scene`. */
export const stemOfDocument = (name: string): string => name.replace(/(\.(scene|world|prefab))?(\.json|\.tpz)?$/i, '');

/** The kind that a file's name promises, for a file that has no content yet. */
export function kindByName(name: string): FormatKind {
  return /\.world\.json$/i.test(name) ? 'world' : /\.prefab\.json$/i.test(name) ? 'prefab' : 'scene';
}
