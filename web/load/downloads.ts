import { getOrInsert } from '../../core/collections';
import { messageOf, UserError } from '../../core/errors';
import type { Need } from '../../core/scene/built-level';
import type { LoadOptions } from '../types';

export interface DownloadOptions extends Pick<LoadOptions, 'onProgress' | 'signal'> {
  /** Called as soon as a built level's manifest has arrived. */
  onNeeds?(needs: readonly Need[]): void;
}

/** The server has answered that it has no such file. */
export class NotFoundError extends UserError {}

/** Fetches each file of a level once, so that the picture and Play get the same bytes. */
export class Downloads {
  private readonly files = new Map<string, Promise<Uint8Array>>();
  private loaded = 0;
  private total = 0;

  /** @param cache `no-cache` has the browser ask the server whether its copy is current. */
  constructor(
    public options: DownloadOptions,
    private readonly cache: RequestCache,
  ) {}

  /** @param size In bytes, if it is known ahead. */
  get(url: string, size = 0): Promise<Uint8Array> {
    return getOrInsert(this.files, url, () =>
      this.fetch(url, size).catch((error: unknown) => {
        if (error instanceof NotFoundError) throw error;
        // The network may be back for the next attempt.
        this.files.delete(url);
        throw new UserError(`${url} could not be fetched: ${messageOf(error)}`);
      }),
    );
  }

  private async fetch(url: string, size: number): Promise<Uint8Array> {
    let [expected, received] = [0, 0];
    const count = (now: number, all: number): void => {
      this.loaded += now - received;
      this.total += Math.max(all, now) - expected;
      [received, expected] = [now, Math.max(all, now)];
      if (this.total) this.options.onProgress?.({ loaded: this.loaded, total: this.total });
    };
    count(0, size);
    const response = await fetch(url, { signal: this.options.signal, cache: this.cache });
    // The server of a single-page app answers with that page for any file that it lacks.
    const isPage = response.ok && response.headers.get('content-type')?.startsWith('text/html');
    // Object stores answer 403 for a missing file, unless listing is allowed.
    if (isPage || response.status === 404 || response.status === 403)
      throw new NotFoundError(`${url} was not found (${isPage ? 'the server sent a web page' : response.status}).`);
    if (!response.ok) throw new Error(`the server answered ${response.status}.`);
    count(0, size || Number(response.headers.get('content-length')));
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(part, output) {
        count(received + part.length, expected);
        output.enqueue(part);
      },
    });
    const counted = this.options.onProgress ? new Response(response.body?.pipeThrough(counter)) : response;
    const bytes = new Uint8Array(await counted.arrayBuffer());
    count(received, received);
    return bytes;
  }
}
