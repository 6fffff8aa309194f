import { parseFile } from '../../document/parse';
import { presentFile } from '../../model/formats/open';
import type { Format } from '../../model/nodes/format';

/**
 * A version that is only read, and so needs no text.
 * @throws UnreadableError
 */
export const readVersion = (bytes: Uint8Array): Format => presentFile(parseFile(bytes).value);
