import type { Supervisor } from '../core/runtime/supervisor';

/** An unused player is ended after this long, because a started Python holds about 100 MB. */
const KEPT_MILLISECONDS = 5 * 60_000;

/** Keeps a player ready with Python started. It has run no script, so the next Play finds nothing left over. */
export class StandbyPlayer {
  private ready: Promise<Supervisor> | undefined;
  private timer: number | undefined;

  constructor(private readonly spawn: () => Promise<Supervisor>) {}

  prepare(): void {
    if (this.ready) return;
    this.ready = this.spawn();
    this.ready.then(
      (player) => player.prepare(),
      () => (this.ready = undefined),
    );
    this.timer = window.setTimeout(() => {
      void this.ready?.then((player) => player.end('The player was not needed.'));
      this.ready = undefined;
    }, KEPT_MILLISECONDS);
  }

  take(): Promise<Supervisor> {
    const player = this.ready ?? this.spawn();
    clearTimeout(this.timer);
    this.ready = undefined;
    return player;
  }
}
