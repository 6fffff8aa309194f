import { signal } from '@preact/signals';
import type { LogEntry } from '../../../core/runtime/context/protocol';
import type { PlayHooks } from '../../../viewer/extension-points';

export const MAX_LINES = 1000;
const MAX_LINE_LENGTH = 4000;
const REFRESH_MILLISECONDS = 50;

export interface LogLine extends LogEntry {
  id: number;
  /** How many times it was logged in succession. */
  count: number;
}

export class Log implements PlayHooks {
  readonly lines = signal<readonly LogLine[]>([]);
  private pending: LogLine[] = [];
  private readonly warned = new Set<string>();
  private nextId = 0;
  private timer: number | undefined;

  /** Each run of Play starts with an empty console. */
  setup() {
    this.clear();
    return { linesKept: MAX_LINES };
  }

  add(entry: LogEntry): void {
    const texts = isPrinted(entry) ? entry.text.replace(/\n$/, '').split('\n').slice(-MAX_LINES) : [entry.text];
    for (const whole of texts) {
      const text = whole.length > MAX_LINE_LENGTH ? `${whole.slice(0, MAX_LINE_LENGTH)}…` : whole;
      const last = this.pending.at(-1);
      if (last?.text === text && last.level === entry.level && last.node === entry.node) {
        this.pending[this.pending.length - 1] = { ...last, count: last.count + 1 };
      } else this.pending.push({ ...entry, text, id: this.nextId++, count: 1 });
    }
    if (this.pending.length > 2 * MAX_LINES) this.trim();
    this.timer ??= window.setTimeout(() => this.publish(), REFRESH_MILLISECONDS);
  }

  /** Logs a warning once, though its node may be rebuilt many times. */
  warnOnce(text: string, node?: number): void {
    if (!this.warned.has(text)) this.add({ level: 'warning', text, node });
    this.warned.add(text);
  }

  has(matches: (line: LogLine) => unknown): boolean {
    return this.pending.some(matches);
  }

  clear(): void {
    this.remove(() => true);
  }

  remove(matches: (line: LogLine) => unknown): void {
    this.pending = this.pending.filter((line) => !matches(line));
    this.publish();
  }

  private publish(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.trim();
    this.lines.value = [...this.pending];
  }

  /** An error is reported once, so a script that prints on every frame must not push it out. */
  private trim(): void {
    const cut = Math.max(0, this.pending.length - MAX_LINES);
    const errors = this.pending.slice(0, cut).filter(({ level }) => level === 'error');
    this.pending = [...errors.slice(-MAX_LINES / 10), ...this.pending.slice(cut)];
  }
}

const isPrinted = ({ level }: LogEntry): boolean => level === 'stdout' || level === 'stderr';
