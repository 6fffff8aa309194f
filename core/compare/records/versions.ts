import { parseFile } from '../../document/parse';
import type { Format } from '../../model/nodes/format';
import { presentFile } from '../../model/formats/open';

/**
 * A version that is only read, and so needs no text.
 * @throws UnreadableError
 */
export const readVersion = (bytes: Uint8Array): Format => presentFile(parseFile(bytes).value);
