// NAME.credit.json, which lies beside a file that was copied out of a pack. A user may have edited it.
import { asList, isObject, sameJson, type JsonObject } from '../../document/json';
import { parseFile } from '../../document/parse';
import { messageOf, UserError } from '../../errors';

const CORRECTABLE = ['packTitle', 'title', 'license', 'author', 'source'];

export function readCreditFile(bytes: Uint8Array, name: string): JsonObject {
  try {
    const { value } = parseFile(bytes);
    if (isObject(value)) return value;
    throw new UserError('It is not a JSON object.');
  } catch (error) {
    throw new UserError(`${name} cannot be read. ${messageOf(error)} Correct it, or remove it.`);
  }
}

const partOf = (credit: JsonObject, keys: readonly string[]): JsonObject =>
  Object.fromEntries(keys.flatMap((key) => (credit[key] === undefined ? [] : [[key, credit[key]]])));

/** `fromPack` tells a later correction of the pack from an edit of this file. */
export const newCreditFile = (packRef: JsonObject): JsonObject => ({
  ...packRef,
  fromPack: partOf(packRef, CORRECTABLE),
});

/** With what the pack has corrected since, or nothing if that is nothing. The values that give way are listed in `earlier`. */
export function correctedCreditFile(file: JsonObject, packRef: JsonObject): JsonObject | undefined {
  const before = isObject(file.fromPack) ? file.fromPack : file;
  const changed = CORRECTABLE.filter((key) => !sameJson(before[key], packRef[key]));
  if (!changed.length) return undefined;
  const kept = Object.entries(file).filter(([key]) => !changed.includes(key));
  return {
    ...Object.fromEntries(kept),
    ...partOf(packRef, changed),
    fromPack: partOf(packRef, CORRECTABLE),
    earlier: [...asList(file.earlier), partOf(file, changed)],
  };
}
