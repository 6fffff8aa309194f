import { CONTROL, type SharedMemory } from './shared-memory';

const SIGINT = 2;
/** Python asks very often, and reading the time is the costly part. */
const POLLS_PER_LOOK = 32;
const REPEAT_MILLISECONDS = 100;
const PULSE_MILLISECONDS = 500;

/**
 * Interrupts a script call that takes too long. Pyodide reads index 0 of its interrupt buffer as it runs;
 * a webview has no shared memory to write that from outside, so this answers with a getter.
 */
export class Watchdog {
  private polls = 0;
  private call = -1;
  private deadline = 0;
  private lastPulse = 0;

  /** @param pulse Says now and then which script is running, while calls do keep returning. */
  constructor(
    private readonly memory: SharedMemory,
    private readonly seconds: number,
    private readonly pulse: (script: number) => void,
  ) {}

  get 0(): number {
    if (++this.polls % POLLS_PER_LOOK) return 0;
    const { control } = this.memory.views;
    const script = control[CONTROL.script]!;
    if (script < 0) return 0;
    const now = performance.now();
    if (control[CONTROL.calls] !== this.call) {
      this.call = control[CONTROL.calls]!;
      this.deadline = now + this.seconds * 1000;
      if (now - this.lastPulse > PULSE_MILLISECONDS) {
        this.lastPulse = now;
        this.pulse(script);
      }
    }
    if (now < this.deadline) return 0;
    // Again and again, in case the script catches it.
    this.deadline = now + REPEAT_MILLISECONDS;
    return SIGINT;
  }

  set 0(_cleared: number) {}
}
