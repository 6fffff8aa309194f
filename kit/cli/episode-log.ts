import type { LogEntry } from '../../core/runtime/context/protocol';
import { printable } from './command';
import type { Progress } from './progress';

/** Prints the output of one episode. */
export class EpisodeLog {
  /** While this is set, entries wait in it for `release`, so that parallel episodes do not interleave. */
  held: LogEntry[] | undefined;
  private readonly isMidLine = { stdout: false, stderr: false };

  constructor(
    private readonly file: string,
    private readonly progress?: Progress,
  ) {}

  write = (entry: LogEntry): void => {
    if (this.held) return void this.held.push(entry);
    const { level, text } = entry;
    if (level === 'stdout' || level === 'stderr') {
      this.print(level, text);
    } else {
      this.endLine('stderr');
      this.print('stderr', printable(`${this.file}: ${level}: ${text}\n`));
    }
  };

  /** Prints what has been held, and from now on prints at once. */
  release(): void {
    const held = this.held ?? [];
    this.held = undefined;
    held.forEach(this.write);
  }

  /** Leaves both streams at the start of a line. */
  close(): void {
    this.endLine('stdout');
    this.endLine('stderr');
  }

  private endLine(stream: 'stdout' | 'stderr'): void {
    if (this.isMidLine[stream]) this.print(stream, '\n');
  }

  private print(stream: 'stdout' | 'stderr', text: string): void {
    const { progress, isMidLine } = this;
    progress?.erase();
    process[stream].write(text);
    isMidLine[stream] = !text.endsWith('\n');
    if (progress) progress.isPaused = isMidLine.stdout || isMidLine.stderr;
  }
}
