import type { LogEntry } from './protocol';

const UNBATCHED_LINES_PER_FRAME = 100;
const BATCH_MILLISECONDS = 100;
const MAX_LINE_LENGTH = 1 << 20;

/**
 * Sends what scripts print. Lines go at once, so that they arrive even if the script then hangs;
 * a flood goes in batches, so that it cannot swamp the receiver.
 */
export class Output {
  private pending = '';
  private stream: 'stdout' | 'stderr' = 'stdout';
  private sentThisFrame = 0;
  private lastSent = 0;

  constructor(private readonly send: (entry: LogEntry) => void) {}

  write(stream: 'stdout' | 'stderr', text: string): void {
    if (stream !== this.stream) this.flush();
    this.stream = stream;
    this.pending += text;
    if (this.pending.length > MAX_LINE_LENGTH) return this.flush();
    if (!text.includes('\n')) return;
    if (this.sentThisFrame++ < UNBATCHED_LINES_PER_FRAME || performance.now() - this.lastSent > BATCH_MILLISECONDS)
      this.sendLines();
  }

  log(entry: LogEntry): void {
    this.sendLines();
    this.send(entry);
  }

  endFrame(): void {
    this.sendLines();
    this.sentThisFrame = 0;
  }

  /** Sends an unfinished line too. */
  flush(): void {
    this.sendFirst(this.pending.length);
  }

  private sendLines(): void {
    this.sendFirst(this.pending.lastIndexOf('\n') + 1);
  }

  private sendFirst(length: number): void {
    if (!length) return;
    this.send({ level: this.stream, text: this.pending.slice(0, length) });
    this.pending = this.pending.slice(length);
    this.lastSent = performance.now();
  }
}
