// Structured entries of userData, which are objects in a scene and JSON text in a world.
import { asString, isObject, type Json, type JsonObject } from '../../document/json';
import type { Format, Node } from './format';

export function holdsJson(value: Json | undefined): boolean {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return false;
  try {
    JSON.parse(value);
    return true;
  } catch {
    return false;
  }
}

export function nestedEntryOf(format: Format, node: Node, key: string): JsonObject | undefined {
  return nestedValueOf(format.entryOf(node, key));
}

export function nestedValueOf(stored: Json | undefined): JsonObject | undefined {
  const value = holdsJson(stored) ? (JSON.parse(asString(stored)) as Json) : stored;
  return isObject(value) ? value : undefined;
}
