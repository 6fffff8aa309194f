import { DIST } from '../../../kit/editor/state/host';
import { fetchPacked } from '../../../viewer/packed-files';
import type { Simplified, SimplifyJob } from '../model/simplify';
import type { SimplifierReply } from '../view/worker';

/** WebAssembly's memory never shrinks, so a worker with nothing to do is ended. */
const IDLE_MILLISECONDS = 10_000;

/** Simplifies in a worker, which starts on first need. */
export class Simplifier {
  private script: Promise<string> | undefined;
  private worker: Worker | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private idling: ReturnType<typeof setTimeout> | undefined;

  /** One job at a time. */
  run(job: SimplifyJob): Promise<Simplified> {
    const done = this.last.then(() => this.send(job));
    this.last = done.catch(() => this.stop());
    return done;
  }

  private async send(job: SimplifyJob): Promise<Simplified> {
    clearTimeout(this.idling);
    // A webview may start a worker only from a blob.
    this.script ??= fetchPacked(DIST, 'levels-worker.js').then((code) =>
      URL.createObjectURL(new Blob([code], { type: 'text/javascript' })),
    );
    const worker = (this.worker ??= new Worker(await this.script, { type: 'module', name: 'Levels of detail' }));
    const reply = await new Promise<SimplifierReply>((resolve) => {
      worker.onmessage = ({ data }: MessageEvent<SimplifierReply>) => resolve(data);
      worker.onerror = ({ message }) => resolve({ error: message || 'The simplifier could not be started.' });
      worker.postMessage(job);
    });
    if ('error' in reply) throw new Error(reply.error);
    this.idling = setTimeout(() => this.stop(), IDLE_MILLISECONDS);
    return reply;
  }

  private stop(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
