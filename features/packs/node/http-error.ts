// The message for an HTTP error, with the reason that the server gives.
import { fromUtf8, joinBytes } from '../../../core/document/bytes';
import { UserError } from '../../../core/errors';

const MAX_REASON_LENGTH = 200;
const MAX_BODY_BYTES = 4096;
/** Timeout, Too Early and Too Many Requests. Any other status below 500 would be the same on a second try. */
const TEMPORARY_STATUSES = [408, 425, 429];

export class HttpError extends UserError {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}

export async function httpErrorOf(response: Response): Promise<HttpError> {
  const [{ status }, reason] = [response, reasonIn(await startOfBody(response))];
  const answer = `The server answered ${status}${status === 404 ? ', not found' : ''}${reason ? `: "${reason}"` : '.'}`;
  return new HttpError(`${answer} ${remedyFor(status)}`, status);
}

function remedyFor(status: number): string {
  if (status >= 500 || TEMPORARY_STATUSES.includes(status)) return 'Try again later.';
  return status === 404 ? 'Check the address.' : "Ask the pack's author for another address, or for a zip to import.";
}

/** A body may never end, or break off. */
async function startOfBody({ body }: Response): Promise<string> {
  const [reader, pieces] = [body?.getReader(), [] as Uint8Array[]];
  for (let size = 0; reader && size < MAX_BODY_BYTES;) {
    const piece = await reader.read().catch(() => undefined);
    if (!piece?.value) break;
    pieces.push(piece.value);
    size += piece.value.length;
  }
  return fromUtf8(joinBytes(pieces).subarray(0, MAX_BODY_BYTES));
}

/** One line without control or direction characters. A web page or binary data gives no reason. */
function reasonIn(body: string): string {
  if (/^\s*<|\0/.test(body)) return '';
  const letters = [...body.replace(/[\s\p{Cc}\p{Cf}]+/gu, ' ').trim()];
  return letters.slice(0, MAX_REASON_LENGTH).join('') + (letters.length > MAX_REASON_LENGTH ? '…' : '');
}
