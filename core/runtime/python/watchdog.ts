import { CONTROL, type SharedMemory } from './shared-memory';

const SIGINT = 2;
/** Pyodide polls very often, and reading the clock is the costly part. */
const POLLS_PER_CHECK = 32;
const REPEAT_MILLISECONDS = 100;
const PULSE_MILLISECONDS = 500;

export interface WatchdogListener {
  /** Called about twice a second, as long as script calls keep returning. */
  pulse(): void;
  /** Once for a call that is about to be interrupted. */
  overdue(script: number): void;
}

/**
 * Interrupts a script call that takes too long. Pyodide reads index 0 of its interrupt buffer as it runs;
 * a webview has no shared memory to write that from outside, so this answers with a getter.
 */
export class Watchdog {
  private polls = 0;
  private sweep = -1;
  private script = -1;
  private deadline = 0;
  private lastPulse = 0;
  private isOverdue = false;

  constructor(
    private readonly memory: SharedMemory,
    private readonly seconds: number,
    private readonly listener: WatchdogListener,
  ) {}

  pausedFor<T>(work: () => T): T {
    const start = performance.now();
    const result = work();
    this.deadline += performance.now() - start;
    return result;
  }

  get 0(): number {
    if (++this.polls % POLLS_PER_CHECK) return 0;
    const { control } = this.memory.views;
    const script = control[CONTROL.script]!;
    if (script < 0) return 0;
    const now = performance.now();
    if (control[CONTROL.calls] !== this.sweep || script !== this.script) {
      [this.sweep, this.script] = [control[CONTROL.calls]!, script];
      this.deadline = now + this.seconds * 1000;
      if (this.isOverdue || now - this.lastPulse > PULSE_MILLISECONDS) {
        this.lastPulse = now;
        this.listener.pulse();
      }
      this.isOverdue = false;
    }
    if (now < this.deadline) return 0;
    if (!this.isOverdue) this.listener.overdue(script);
    this.isOverdue = true;
    // The interrupt is repeated, in case the script catches it.
    this.deadline = now + REPEAT_MILLISECONDS;
    return SIGINT;
  }

  set 0(_cleared: number) {}
}
