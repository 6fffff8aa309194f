import { asList, asString, isObject, type Json, type JsonObject } from '../../document/json';
import type { FormatKind } from '../nodes/format';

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

export function isScene({ object, metadata }: JsonObject): boolean {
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
