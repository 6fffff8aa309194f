// Plays on the page's own thread, so that `update`, bodies and rays answer at once.
import type { Camera, Object3D } from 'three';
import { merged } from '../../core/collections';
import type { Handle } from '../../core/document/record-tree';
import { UserError } from '../../core/errors';
import { findComponent } from '../../core/model/components/registry';
import { componentLinks } from '../../core/model/links';
import { FIXED_STEP } from '../../core/runtime/context/clock';
import type { Actor, PlayServices } from '../../core/runtime/context/play-context';
import { DEFAULT_SCRIPT_TIMEOUT, type LogEntry, type PlaySetup, type Tick } from '../../core/runtime/context/protocol';
import type { SystemDefinition } from '../../core/runtime/context/system';
import { keepPieces, keptPieces } from '../../core/runtime/piece-cache';
import { LEVEL_HOOKS, type LevelHooks } from '../../kit/web/extension-points';
import '../../registry/model';
import { DebugLines } from '../../viewer/debug-lines';
import type { Events } from '../events';
import { describeFailure } from '../load/content';
import type { LoadedScene } from '../loaded-scene';
import type * as Api from '../types';
import { Keyboard } from './keyboard';
import { PlayedObjects } from './played-objects';
import { prefetchPython, RUNTIME_LOCATION, runtimeFile } from './runtime-files';
import { LevelPhysics, Output, Runtime, SimulatedChanges, startPython } from './simulation';

/** Without a cap, a slow frame would need more steps, and make the next one slower still. */
const MAX_FRAME_SECONDS = 0.1;
/** So many frames in a row of over a second are taken for a wrong unit. */
const SUSPECT_FRAMES = 20;

export interface RunHost {
  url: string;
  loaded: LoadedScene;
  root: Object3D;
  keys: ReadonlySet<string>;
  events: Events;
  canvas?: HTMLElement;
  lastCamera(): Camera | undefined;
  log(entry: LogEntry): void;
}

/** One run of a level. */
export class Run {
  physics!: LevelPhysics;
  /** A frame is being computed. */
  isBusy = false;
  private runtime!: Runtime;
  private changes!: SimulatedChanges;
  private hooks: LevelHooks[] = [];
  private isPaused = false;
  private caughtUpAt = NaN;
  private longFrames = 0;
  private readonly stopping = new AbortController();
  private readonly objects: PlayedObjects;
  private readonly keyboard: Keyboard | undefined;
  private readonly lines = new DebugLines();

  private constructor(
    private readonly host: RunHost,
    private readonly options: Api.PlayOptions,
  ) {
    this.objects = new PlayedObjects(host.loaded.content, host.root, host.loaded.drawing.plugins);
    if (options.keyboard ?? true) this.keyboard = new Keyboard(this.stopping.signal);
  }

  /** @param isWanted Turns false if Play is stopped while it loads. No script runs then. */
  static async start(host: RunHost, options: Api.PlayOptions, isWanted: () => boolean): Promise<Run | undefined> {
    const { seed = 0, scriptTimeout = DEFAULT_SCRIPT_TIMEOUT } = options;
    if (!Number.isSafeInteger(seed)) throw new UserError(`seed takes a whole number, not ${seed}.`);
    if (!(scriptTimeout > 0)) throw new UserError(`scriptTimeout takes a number above 0, not ${scriptTimeout}.`);
    await requireLinkedFiles(host);
    const run = new Run(host, options);
    try {
      await run.load({ seed, scriptTimeout }, isWanted);
      return run;
    } catch (error) {
      run.release();
      throw error;
    }
  }

  get time(): number {
    return this.runtime.play.clock.simTime;
  }

  get keysRead(): ReadonlySet<string> {
    return this.runtime.play.keysRead;
  }

  get hasCamera(): boolean {
    return this.hooks.some((hooks) => hooks.hasCamera?.());
  }

  update(seconds: number): void {
    this.longFrames = seconds > 1 ? this.longFrames + 1 : 0;
    if (this.longFrames === SUSPECT_FRAMES)
      this.host.log({
        level: 'warning',
        text: `update takes seconds, and keeps getting ${seconds}. Divide milliseconds by 1000.`,
      });
    if (seconds) this.frame(Math.min(seconds, MAX_FRAME_SECONDS), true);
  }

  step(count: number): void {
    for (let i = 0; i < count && !this.stopping.signal.aborted; i++) this.frame(FIXED_STEP, false);
  }

  setPaused(isPaused: boolean): void {
    if (isPaused === this.isPaused) return;
    this.isPaused = isPaused;
    this.keyboard?.take();
    for (const hooks of this.hooks) hooks.paused?.(isPaused);
  }

  /** Called from inside a frame, it takes effect once that is over. */
  stop(): void {
    this.stopping.abort();
    if (this.isBusy) return;
    try {
      this.runtime.stop();
    } finally {
      this.objects.restore();
      this.release();
    }
  }

  private release(): void {
    this.stopping.abort();
    for (const hooks of this.hooks) hooks.stop?.();
    for (const each of [this.lines.removeFromParent().geometry, this.lines.material]) each.dispose();
  }

  private async load(settings: Pick<PlaySetup, 'seed' | 'scriptTimeout'>, isWanted: () => boolean): Promise<void> {
    const { host, objects } = this;
    const { source, graph } = host.loaded.content;
    const { camera: controlledCamera } = this.options;
    const level = {
      ...host.loaded.drawing.level,
      canvas: host.canvas,
      controlledCamera,
      camera: () => controlledCamera ?? host.lastCamera(),
      isPaused: () => this.isPaused,
      log: (entry: LogEntry) => host.log(entry),
      signal: this.stopping.signal,
    };
    this.hooks = await Promise.all(LEVEL_HOOKS.all.flatMap((load) => load(level) ?? []));
    const setup: PlaySetup = {
      ...merged(this.hooks.map((hooks) => hooks.setup?.())),
      ...settings,
      file: source.file,
      handles: graph.format.tree.handles(),
      poses: objects.takeStartPoses(),
      pieces: keptPieces(),
    };
    const own: SystemDefinition = {
      name: 'page',
      create: (play) => {
        source.requireNoErrors();
        if (!isWanted()) throw new UserError('Play was stopped.');
        this.changes = new SimulatedChanges(play);
        this.physics = new LevelPhysics(play, {
          ...host,
          objectOf: (actor) => this.objectOf(actor),
          nodeFor: (object) => host.loaded.queries.nodeFor(object),
          catchUp: (node) => this.catchUp(node),
        });
        return { beforeStep: () => this.beforeStep() };
      },
    };
    this.runtime = await Runtime.start(setup, this.services(), [own]);
    // A script's module that the server failed to send must not count as absent.
    source.requireNoErrors();
  }

  private services(): PlayServices {
    let python: ReturnType<typeof startPython> | undefined;
    const services: PlayServices = {
      assets: this.host.loaded.content.source.assets,
      output: new Output((entry) => this.host.log(entry)),
      post: (message) => message.type === 'split' && keepPieces(message.key, message.pieces),
      python: () => (python ??= prefetchPython().then(() => startPython(services))),
      runtimeFile,
      runtimeLocation: RUNTIME_LOCATION,
    };
    return services;
  }

  private objectOf({ node, index }: Actor): Object3D | undefined {
    if (node) return this.host.loaded.content.graph.objectOf(node.handle);
    return this.objects.changer.thing(index) as Object3D | undefined;
  }

  private catchUp(node?: Handle): void {
    if (this.stopping.signal.aborted) throw new UserError('This body is of a run that has stopped. Get it again.');
    if (node !== undefined) return this.objects.reportChangesOf(node, this.changes);
    // Looking at every node for each of many rays would cost more than the rays.
    if (this.caughtUpAt !== this.time) this.objects.reportChanges(this.changes);
    this.caughtUpAt = this.time;
  }

  private beforeStep(): void {
    const { events } = this.host;
    if (events.isHeard('step') && !this.stopping.signal.aborted) {
      events.emit('step', { time: this.time, dt: FIXED_STEP });
      this.objects.reportChanges(this.changes);
    }
    this.physics.listen();
  }

  private frame(dt: number, interpolates: boolean): void {
    const { runtime, host, hooks, keyboard } = this;
    this.isBusy = true;
    try {
      this.objects.reportChanges(this.changes);
      const keys = [...host.keys, ...(keyboard?.take() ?? [])];
      runtime.play.clock.interpolates = interpolates;
      runtime.takeInput({ keys, ...merged<Tick>(hooks.map((each) => each.tick?.(dt, keys))) });
      runtime.frame(dt);
    } finally {
      this.isBusy = false;
      if (this.stopping.signal.aborted) this.stop();
    }
    if (this.stopping.signal.aborted) return;
    const changes = runtime.takeChanges();
    this.objects.show(changes);
    if (changes.lines.length && !this.lines.parent) host.root.add(Object.assign(this.lines, { raycast() {} }));
    this.lines.show(changes.lines);
    if (keyboard) keyboard.isRead = changes.readsKeys;
    for (const each of hooks) each.frame?.(changes);
    for (const emit of this.physics.queued.splice(0)) if (!this.stopping.signal.aborted) emit();
  }
}

/** The files that only Play reads. A component that says how it does without its file, such as a robot, may lack it. */
async function requireLinkedFiles({ url, loaded }: RunHost): Promise<void> {
  const { graph, source } = loaded.content;
  const links = componentLinks(graph.format).filter(({ path }) => !findComponent(String(path[1]))?.withoutFile);
  const files = [...new Set(links.map(({ file }) => file))];
  const found = await Promise.all(files.map((file) => source.assets.exists(file)));
  source.requireNoErrors();
  const missing = files.find((_, i) => !found[i]);
  if (missing) throw new UserError(`${url} could not be played. ${describeFailure(source, missing)}`);
}
