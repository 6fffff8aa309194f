import { asList, asString, isObject, type Json, type JsonObject } from '../../document/json';
import { JsonDocument } from '../../document/json-document';
import { parseFile, UnreadableError } from '../../document/parse';
import { RecordTree, type Handle } from '../../document/record-tree';
import { UserError } from '../../errors';
import type { Format, FormatKind } from '../nodes/format';
import { whyTooOld } from '../scene-format/old-formats';
import { PROJECT_OUTLINE, SCENE_OUTLINE, SceneFormat } from '../scene-format/scene-format';
import { PREFAB_OUTLINE, WORLD_OUTLINE, WorldFormat } from '../world-format/world-format';

/** A file that can be edited: its text, and its nodes. */
export interface OpenFile {
  document: JsonDocument;
  format: Format;
}

type Handles = readonly Handle[] | Handle;

/** @throws UnreadableError */
export function openFile(bytes: Uint8Array, handles?: Handles): OpenFile {
  const parsed = parseFile(bytes);
  const format = presentFile(parsed.value, handles);
  const requireKnownFormat = (): void => {
    if (kindOf(format.tree.root.value) === format.kind) return;
    throw new UserError(
      `The file would no longer be recognized as a ${format.kind}, so it was left as it is. Add the keys that its Problems name first.`,
    );
  };
  return { format, document: new JsonDocument(parsed, format.tree, format.spellNumber, requireKnownFormat) };
}

/** The nodes alone, for a view or a player. */
export function presentFile(value: Json, handles?: Handles): Format {
  const kind = isObject(value) ? kindOf(value) : undefined;
  if (!isObject(value) || !kind) {
    throw new UnreadableError('foreign', whyTooOld(value) ?? 'This file is not a three.js scene or a Bloom world.');
  }
  if (kind === 'scene')
    return new SceneFormat(new RecordTree(value, isScene(value) ? SCENE_OUTLINE : PROJECT_OUTLINE, handles));
  return new WorldFormat(kind, new RecordTree(value, kind === 'world' ? WORLD_OUTLINE : PREFAB_OUTLINE, handles));
}

export const SCENE_NAME = /(^|[./\\])scene\.json$/i;

/** `yard` for `yard.scene.json`, `yard.json` and `yard.scene`. */
export const stemOfDocument = (name: string): string => name.replace(/(\.(scene|world|prefab))?(\.json)?$/i, '');

/** The kind that a file's name promises, for a file that has no content yet. */
export function kindByName(name: string): FormatKind {
  return /\.world\.json$/i.test(name) ? 'world' : /\.prefab\.json$/i.test(name) ? 'prefab' : 'scene';
}

/** Goes by content alone. The schemas make similar tests, to keep the text view quiet about foreign files. */
export function kindOf(file: JsonObject): FormatKind | undefined {
  if (isScene(file) || isEditorProject(file)) return 'scene';
  const { entities, children } = file;
  const versioned = typeof file.schemaVersion === 'number';
  // Other engines' files list entities too, so one of these keys alone does not identify a world.
  const signs = [versioned, isObject(file.bounds), isObject(file.environment)].filter(Boolean);
  if (Array.isArray(entities) && (signs.length > 1 || entities.some(isBloomEntity))) return 'world';
  // A damaged file opens too, so that it can be repaired.
  if (signs.length > 1 && ('water' in file || 'rivers' in file)) return 'world';
  if (versioned && 'children' in file && (isObject(file.bounds) || asList(children).some(isBloomEntity)))
    return 'prefab';
  if (Array.isArray(children) && typeof file.id === 'string') {
    if (versioned || (children.length ? children.some(isBloomEntity) : typeof file.name === 'string')) return 'prefab';
  }
  return undefined;
}

function isScene({ object, metadata }: JsonObject): boolean {
  if (!isObject(object)) return false;
  const declared = isObject(metadata) && /^object$/i.test(asString(metadata.type));
  return declared || (typeof object.type === 'string' && (object.uuid ?? object.matrix) !== undefined);
}

/** The three.js editor says "App" when it publishes a project, but not when it saves one. */
function isEditorProject({ metadata, scene, camera }: JsonObject): boolean {
  const declared = isObject(metadata) && metadata.type === 'App';
  return isObject(scene) && isScene(scene) && (declared || isObject(camera));
}

function isBloomEntity(value: Json): boolean {
  return isObject(value) && ('modelRef' in value || 'prefabRef' in value);
}
