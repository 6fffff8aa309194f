// Fetches files and caches them for offline use. Only a whole file of the expected kind is cached.
import { createHash } from 'node:crypto';
import fs from 'node:fs/promises';
import path from 'node:path';
import { fromUtf8, joinBytes } from '../../../core/document/bytes';
import { messageOf, UserError } from '../../../core/errors';
import { codeOf, writeAtomically } from '../../../core/node/atomic-write';
import { MAX_MEGABYTES } from '../model/archive';
import { isGlb, isUncut } from '../model/model-facts';
import { HttpError, httpErrorOf } from './http-error';

/** The user's request for a download. Without one, nothing is fetched. */
export interface Transfer {
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

export interface Network {
  fetch: (url: string, options: { signal: AbortSignal }) => Promise<Response>;
  /** How long a server may send nothing. */
  timeoutSeconds(): number;
}

const CUT_OFF = 'The download was cut off. Try again.';
const REASONS: Record<string, string> = {
  ECONNREFUSED: 'Nothing answers at that address. Check it.',
  ENOTFOUND: 'Its server was not found. Check the address and your connection.',
  EAI_AGAIN: 'Its server was not found. Check the address and your connection.',
};

export const hashOf = (text: string | Uint8Array): string =>
  createHash('sha256').update(text).digest('hex').slice(0, 32);

const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);

export class Downloads {
  constructor(
    private readonly folder: string,
    private readonly network: Network,
  ) {}

  cached(url: string): Promise<Uint8Array | undefined> {
    return fs.readFile(this.fileOf(url)).catch(() => undefined);
  }

  /** When it was fetched, or 0. */
  async timeOf(url: string): Promise<number> {
    return (await fs.stat(this.fileOf(url)).catch(() => undefined))?.mtimeMs ?? 0;
  }

  async store(url: string, bytes: Uint8Array): Promise<void> {
    await fs.mkdir(this.folder, { recursive: true });
    await writeAtomically(this.fileOf(url), bytes);
  }

  forgetAll(): Promise<void> {
    return fs.rm(this.folder, { recursive: true, force: true });
  }

  /** It does not cache. @throws UserError that names the URL, or the reason of a cancelled transfer. */
  async fetch(url: string, transfer: Transfer): Promise<Uint8Array> {
    const seconds = this.network.timeoutSeconds();
    const stopping = new AbortController();
    const timer = setTimeout(() => stopping.abort(), 1000 * seconds);
    const signal = AbortSignal.any([stopping.signal, transfer.signal ?? []].flat());
    try {
      transfer.signal?.throwIfAborted();
      const response = await this.network.fetch(url, { signal });
      if (!response.ok) throw await httpErrorOf(response);
      const bytes = await readBody(response, (done, total) => {
        timer.refresh();
        transfer.onProgress?.(`${megabytes(done)}${total >= done ? ` of ${megabytes(total)}` : ''} MB`);
      });
      requireExpected(url, bytes);
      return bytes;
    } catch (error) {
      transfer.signal?.throwIfAborted();
      const cause = (error as Error).cause ?? error;
      const reason =
        stopping.signal.aborted && !(error instanceof HttpError)
          ? `The server sent nothing for ${seconds} s. Try again later.`
          : error instanceof UserError
            ? error.message
            : (REASONS[codeOf(cause)] ?? `The connection failed (${messageOf(cause)}).`);
      const message = `${url} was not fetched. ${reason}`;
      throw error instanceof HttpError ? new HttpError(message, error.status) : new UserError(message);
    } finally {
      clearTimeout(timer);
      stopping.abort();
    }
  }

  private fileOf(url: string): string {
    return path.join(this.folder, hashOf(url));
  }
}

async function readBody(response: Response, onPiece: (done: number, total: number) => void): Promise<Uint8Array> {
  const [total, pieces] = [Number(response.headers.get('content-length')), [] as Uint8Array[]];
  const reader = response.body?.getReader();
  for (let done = 0; reader;) {
    if (Math.max(done, total) > MAX_MEGABYTES * 1e6)
      throw new UserError(`It is over the limit of ${MAX_MEGABYTES} MB.`);
    const { value } = await reader.read().catch(() => Promise.reject(new UserError(CUT_OFF)));
    if (!value) break;
    pieces.push(value);
    onPiece((done += value.length), total);
  }
  return joinBytes(pieces);
}

/** Checks the content, since a login portal answers with HTML and status 200, and a body with no length may end early. */
function requireExpected(url: string, bytes: Uint8Array): void {
  const { pathname } = new URL(url);
  const start = fromUtf8(bytes.subarray(0, 512));
  if (!bytes.length) throw new UserError('The server sent an empty file. Try again later.');
  if (
    !/\.html?$/i.test(pathname) &&
    /^\s*(<\?xml[^>]*>\s*|<!--.*?-->\s*)*<(!doctype html|html|head|body|h1|title)\b/is.test(start)
  )
    throw new UserError(
      'The server sent a web page in its place. Check the address, and whether your network wants a login.',
    );
  if (isGlb(bytes) && !isUncut(bytes)) throw new UserError(CUT_OFF);
  if (!isGlb(bytes) && /\.(glb|vrm)$/i.test(pathname))
    throw new UserError('The server sent something that is not a GLB model.');
}
