import type { Simplified, SimplifyJob } from '../model/simplify';
import type { SimplifierReply } from './worker';

/** WebAssembly's memory never shrinks, so a worker with nothing to do is ended. */
const IDLE_MILLISECONDS = 10_000;

/** Simplifies in a worker, which starts on first need. */
export class Simplifier {
  private worker: Worker | undefined;
  private last: Promise<unknown> = Promise.resolve();
  private idling: ReturnType<typeof setTimeout> | undefined;
  private isDisposed = false;

  constructor(private readonly startWorker: () => Worker | Promise<Worker>) {}

  /** One job at a time. */
  readonly run = (job: SimplifyJob): Promise<Simplified> => {
    const done = this.last.then(() => this.send(job));
    this.last = done.catch(() => this.stop());
    return done;
  };

  /** Jobs that are not done get no answer. */
  dispose(): void {
    this.isDisposed = true;
    this.stop();
  }

  private async send(job: SimplifyJob): Promise<Simplified> {
    clearTimeout(this.idling);
    const worker = (this.worker ??= await this.startWorker());
    if (this.isDisposed) this.stop();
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
    clearTimeout(this.idling);
    this.worker?.terminate();
    this.worker = undefined;
  }
}
