// NAME.credit.json, which lies beside a file that was copied out of a pack. A user may have edited it.
import { isObject, type JsonObject } from '../../document/json';
import { parseFile } from '../../document/parse';
import { messageOf, UserError } from '../../errors';

export function readCreditFile(bytes: Uint8Array, name: string): JsonObject {
  try {
    const { value } = parseFile(bytes);
    if (isObject(value)) return value;
    throw new UserError('It is not a JSON object.');
  } catch (error) {
    throw new UserError(`${name} cannot be read. ${messageOf(error)} Correct it, or remove it.`);
  }
}
