const REFRESH_MILLISECONDS = 200;
const BAR_WIDTH = 20;

/** One line at the foot of a terminal. Where stderr is no terminal, as in a CI log, it shows nothing. */
export class Progress {
  /** While other output has left a line unfinished. */
  isPaused = false;
  private readonly playing = new Map<number, number>();
  private readonly started = performance.now();
  private readonly timer: NodeJS.Timeout | undefined;
  private finished = 0;
  private failed = 0;
  private isShown = false;

  /** @param frames In each episode. */
  constructor(
    private readonly episodes: number,
    private readonly frames: number,
  ) {
    if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
    this.timer = setInterval(() => this.draw(), REFRESH_MILLISECONDS).unref();
  }

  reach(episode: number, frame: number): void {
    this.playing.set(episode, frame);
  }

  finish(episode: number, isClean: boolean): void {
    this.playing.delete(episode);
    this.finished++;
    if (!isClean) this.failed++;
  }

  /** Call it before anything else is printed. */
  erase(): void {
    if (this.isShown) process.stderr.write('\r\x1b[K');
    this.isShown = false;
  }

  close(): void {
    clearInterval(this.timer);
    this.erase();
  }

  private draw(): void {
    if (this.isPaused) return;
    const partial = [...this.playing.values()].reduce((sum, frame) => sum + frame / this.frames, 0);
    const share = (this.finished + partial) / this.episodes;
    const seconds = (performance.now() - this.started) / 1000;
    const parts = [
      `[${'#'.repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '.')}] ${Math.floor(100 * share)}%`,
      this.episodes > 1 && `${this.finished}/${this.episodes} episodes`,
      this.failed && `${this.failed} failed`,
      share && `${clockTime(seconds / share - seconds)} left`,
    ];
    // A line that wrapped could not be erased.
    const width = (process.stderr.columns || 80) - 1;
    process.stderr.write(`\r${parts.filter(Boolean).join('  ').slice(0, width)}\x1b[K`);
    this.isShown = true;
  }
}

function clockTime(seconds: number): string {
  const whole = Math.ceil(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const padded = (number: number): string => String(number).padStart(2, '0');
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}
