import { parseFile } from '../document/parse';
import type { Format } from '../formats/format';
import { presentFile } from '../formats/open';

/**
 * A version that is only read, and so needs no text.
 * @throws UnreadableError
 */
export const readVersion = (bytes: Uint8Array): Format => presentFile(parseFile(bytes).value);
