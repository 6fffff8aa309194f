import { parseJson, stringifyExact, withExactNumbers } from '../document/exact-numbers';
import type { JsonObject } from '../document/json';

/** A copy that still knows the digits of its long numbers. */
export const copyOfValue = (value: JsonObject): JsonObject =>
  parseJson(stringifyExact(withExactNumbers(value))) as JsonObject;
