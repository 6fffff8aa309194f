import { signal } from '@preact/signals-core';
import { merged } from '../core/collections';
import type { Handle } from '../core/document/record-tree';
import { messageOf } from '../core/errors';
import type { AssetSource } from '../core/model/files/assets';
import { FIXED_STEP } from '../core/runtime/context/clock';
import type { FrameChanges, LogEntry, PlaySettings, PlayStats } from '../core/runtime/context/protocol';
import { DEFAULT_SCRIPT_TIMEOUT } from '../core/runtime/context/protocol';
import { PlayError, type Supervisor } from '../core/runtime/supervisor';
import { PLAY_PLUGINS, type PlayHooks } from './extension-points';
import type { Mirror } from './mirror';
import type { SpawnWorker } from './spawn-worker';
import { StandbyPlayer } from './standby';
import type { View } from './view';
import { Viewport } from './viewport';

/** A longer wait for the page to draw means that its tab was hidden, which counts as a pause. */
const HIDDEN_MILLISECONDS = 1000;
const READOUT_MILLISECONDS = 100;
/** Caps catch-up steps. Without it a slow frame would need more steps, and make the next one slower still. */
const MAX_STEPS_PER_FRAME = 4;

export type PlayState = 'stopped' | 'starting' | 'playing' | 'paused';

export interface PlayServices {
  assets: AssetSource;
  spawnWorker: SpawnWorker;
  /** Takes what scripts print, and Play's own warnings and errors. */
  log(entry: LogEntry): void;
}

interface Run {
  player?: Supervisor;
  hasStarted: boolean;
  /** Single frames asked for while paused. */
  steps: number;
  /** Ends the wait of a paused run. */
  wake?: () => void;
}

/** Plays the document in a worker and shows the result in the view. It never changes the document. */
export class Playback {
  readonly state = signal<PlayState>('stopped');
  /** Refreshed a few times a second, for readouts. */
  readonly stats = signal<PlayStats | undefined>(undefined);
  /** `KeyboardEvent.code` values. A tap shorter than a frame is in `tapped` until one frame has seen it. */
  readonly keys = { held: new Set<string>(), tapped: new Set<string>() };
  /** Simulated seconds per real second. */
  readonly speed = signal(1);
  readonly showsPhysics = signal(false);
  /** The current phase of a slow start, for the status line. */
  readonly progress = signal('');
  readonly hooks: PlayHooks[];
  /** The unsaved inline sources that the last run had, by node. */
  drafts = new Map<Handle, string>();
  private shown: FrameChanges | undefined;
  /** Whether plain keys go to Play in place of shortcuts. True until the first frame, and once Play reads a key. */
  readonly hasKeys = signal(false);
  private readonly standby: StandbyPlayer;
  private readonly view: View;
  private run: Run | undefined;
  private lastReadout = 0;

  constructor(
    private readonly mirror: Mirror,
    viewport: Viewport,
    private readonly services: PlayServices,
  ) {
    this.view = viewport.view;
    this.standby = new StandbyPlayer(() => services.spawnWorker((entry) => services.log(entry)));
    this.state.subscribe((state) => (viewport.isPlaying.value = state !== 'stopped'));
    this.hooks = PLAY_PLUGINS.all.map((create) => create(this, viewport, services));
    this.showsPhysics.subscribe(() => this.shown && this.showChanges({ ...this.shown, operations: [], moved: [] }));
  }

  /** Resumes a paused run, and otherwise starts a new one. */
  play(settings: PlaySettings = { scriptTimeout: DEFAULT_SCRIPT_TIMEOUT }): void {
    if (this.state.peek() === 'paused') return this.resume();
    this.stop();
    this.drafts = new Map(settings.drafts);
    if (!this.mirror.format.peek()) return;
    const run = (this.run = { hasStarted: false, steps: 0 });
    this.mirror.hold();
    this.hasKeys.value = true;
    this.progress.value = '';
    this.state.value = 'starting';
    this.perform(run, settings).catch((error: unknown) => {
      if (this.run !== run && !run.hasStarted) return;
      const node = error instanceof PlayError ? error.node : undefined;
      this.services.log({ level: 'error', text: messageOf(error), node });
      if (this.run === run) this.stop();
    });
  }

  togglePause(): void {
    if (this.state.peek() === 'paused') this.resume();
    else if (this.run) this.state.value = 'paused';
  }

  /** Pauses, and goes on by one physics step. */
  step(): void {
    if (!this.run) return;
    this.state.value = 'paused';
    this.run.steps++;
    this.run.wake?.();
  }

  /** The view is put back at once, even while a script is still busy. */
  stop(): void {
    const { run } = this;
    if (!run) return;
    this.run = undefined;
    if (!run.hasStarted) run.player?.end('Play was stopped.');
    run.wake?.();
    this.shown = undefined;
    this.view.restore();
    for (const hooks of this.hooks) hooks.stop?.();
    this.stats.value = undefined;
    this.hasKeys.value = false;
    this.state.value = 'stopped';
    this.mirror.release();
  }

  private resume(): void {
    if (this.state.peek() !== 'paused') return;
    this.state.value = this.run?.hasStarted ? 'playing' : 'starting';
    this.run?.wake?.();
  }

  private async perform(run: Run, settings: PlaySettings): Promise<void> {
    const { tree } = this.mirror.format.peek()!;
    const setup = merged(this.hooks.map((hooks) => hooks.setup?.()));
    const player = (run.player = await this.standby.take());
    if (this.run !== run) return player.end('Play was stopped.');
    player.onProgress = (text) => (this.progress.value = text);
    for (const hooks of this.hooks) hooks.connect?.(player);
    const document = { file: tree.root.value, handles: tree.handles() };
    await player.start({ ...document, ...setup, ...settings });
    // An object is built again when its image arrives, which would lose what a script had done to it.
    await this.view.loaded();
    run.hasStarted = true;
    if (this.state.peek() === 'starting') this.state.value = 'playing';
    this.keys.tapped.clear();

    for (let last: number | undefined; this.run === run;) {
      const isPaused = this.state.peek() === 'paused';
      if (isPaused && !run.steps) {
        await new Promise<void>((resolve) => (run.wake = resolve));
        last = undefined;
        continue;
      }
      run.steps = isPaused ? run.steps - 1 : 0;
      const now = performance.now();
      const dt = isPaused || last === undefined ? FIXED_STEP : (now - last) / 1000;
      last = now;
      const keys = [...this.keys.held, ...this.keys.tapped];
      this.keys.tapped.clear();
      // Fast motion is several ordinary frames, because one frame takes at most four steps.
      const [speed, showsPhysics] = [isPaused ? 1 : this.speed.peek(), this.showsPhysics.peek()];
      const frames = Math.ceil(speed);
      // The worker computes this frame while the page draws the one before.
      const ticked = player.tick({
        dt: (dt * speed) / frames,
        frames,
        maxSteps: MAX_STEPS_PER_FRAME,
        keys,
        wantsChanges: true,
        showsPhysics,
        ...merged(this.hooks.map((hooks) => hooks.tick?.(dt, keys))),
      });
      const computed = ticked.then(() => performance.now());
      const [{ stats, changes }, computedAt] = await Promise.all([ticked, computed, this.nextFrame(run)]);
      if (performance.now() - computedAt > HIDDEN_MILLISECONDS) last = undefined;
      if (this.run === run) this.show(stats, changes!);
    }
    const { stats } = await player.stop();
    if (stats.scripts && !this.run) this.standby.prepare();
  }

  /** Waits for the next animation frame or for Stop, since a hidden tab gets no frames. */
  private nextFrame(run: Run): Promise<void> {
    return new Promise((resolve) => requestAnimationFrame((run.wake = () => resolve())));
  }

  private showChanges(changes: FrameChanges): void {
    this.shown = changes;
    const extra = this.showsPhysics.peek() ? changes.physicsLines : [];
    const lines = new Float32Array(changes.lines.length + extra.length);
    lines.set(changes.lines);
    lines.set(extra, changes.lines.length);
    this.view.showPlayed({ ...changes, lines });
  }

  private show(stats: PlayStats, changes: FrameChanges): void {
    const isFirst = !this.shown;
    this.showChanges(changes);
    for (const hooks of this.hooks) hooks.frame?.(changes);
    if (changes.readsKeys && (isFirst || !this.hasKeys.peek()))
      this.services.log({
        level: 'info',
        text: 'Play reads the keyboard, so the shortcuts on plain keys are off until Stop.',
      });
    this.hasKeys.value = changes.readsKeys;
    if (this.state.peek() === 'playing' && performance.now() - this.lastReadout < READOUT_MILLISECONDS) return;
    this.lastReadout = performance.now();
    this.stats.value = stats;
  }
}
