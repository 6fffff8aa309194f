import { Group, Vector3, type Camera, type Object3D, type Scene, type Vector3Like } from 'three';
import { asString } from '../core/document/json';
import { UserError } from '../core/errors';
import { parseViewpoint } from '../core/model/nodes/viewpoint';
import { projectViewpoint } from '../core/model/scene-format/project';
import type { LogEntry } from '../core/runtime/context/protocol';
import { applyLook } from '../viewer/look';
import { RenderHook } from './draw/render-hook';
import { Events } from './events';
import { LoadedScene, type OwnOptions } from './loaded-scene';
import { logToConsole } from './log';
import type { Run } from './play/run';
import type * as Api from './types';

function absolute(url: string | URL): string {
  if (typeof url === 'string' || url instanceof URL) return new URL(url, document.baseURI).href;
  throw new UserError(
    `A level is loaded from its URL, and not from ${typeof url === 'object' ? 'its parsed JSON' : typeof url}.`,
  );
}

export class WebLevel implements Api.Level {
  private static readonly all = new Set<WebLevel>();
  readonly root = new Group();
  readonly keys = new Set<string>();
  state: Api.PlayState = 'stopped';
  private current: LoadedScene | undefined;
  private readonly events = new Events();
  private run: Run | undefined;
  /** The latest call of `play`, until `stop`. */
  private request: { options: Api.PlayOptions; started: Promise<void>; isPaused?: boolean } | undefined;
  private lastCamera: Camera | undefined;
  private loads = 0;

  private constructor(
    readonly url: string,
    private readonly options: OwnOptions,
  ) {
    const followScene = (): void => this.current?.environment?.follow(this.root);
    const hook = new RenderHook((camera) => {
      this.lastCamera = camera;
      followScene();
      return this.current?.drawing.prepare(camera) ?? [];
    });
    this.root.add(hook);
    this.root.addEventListener('added', followScene);
    this.root.addEventListener('removed', followScene);
  }

  static async load(url: string | URL, options: OwnOptions): Promise<WebLevel> {
    const level = new WebLevel(absolute(url), options);
    level.show(await level.fetch(options, 'default'));
    WebLevel.all.add(level);
    return level;
  }

  static async reloadAll(url: string | URL): Promise<void> {
    await Promise.all([...WebLevel.all].filter((level) => level.url === absolute(url)).map((level) => level.reload()));
  }

  get loaded(): LoadedScene {
    if (this.current) return this.current;
    throw new UserError(`The level from ${this.url} has been disposed of. Load it again.`);
  }

  get viewpoint(): Api.Level['viewpoint'] {
    const { format } = this.loaded.content.graph;
    const stored = parseViewpoint(asString(format.entryOf(format.root, 'editorView'))) ?? projectViewpoint(format);
    return stored && { eye: new Vector3(...stored.eye), target: new Vector3(...stored.target) };
  }

  get time(): number {
    return this.run?.time ?? 0;
  }

  /** Whether Play is moving the camera that it was given. */
  get hasCamera(): boolean {
    return this.run?.hasCamera ?? false;
  }

  /** The keys that this run has asked about so far. */
  get keysRead(): string[] {
    return [...(this.run?.keysRead ?? [])];
  }

  find(nameOrId: string): Object3D {
    const { queries } = this.loaded;
    return queries.objectOf(queries.nodeFor(nameOrId));
  }

  findAll(query: Api.Query = {}): Object3D[] {
    return this.loaded.queries.findAll(query);
  }

  nodeOf(object: Object3D): Object3D | undefined {
    const { queries } = this.loaded;
    const node = queries.ownerOf(object);
    return node && queries.objectOf(node);
  }

  component(node: Object3D | string, key: string): Record<string, unknown> | undefined {
    return this.loaded.queries.component(node, key);
  }

  async play(options: Api.PlayOptions = {}): Promise<void> {
    const { loaded } = this;
    if (this.request) {
      this.setPaused(false);
      return this.request.started;
    }
    const isWanted = (): boolean => this.request === request;
    const start = async (): Promise<void> => {
      const run = await this.startRun(loaded, options, isWanted);
      if (!run || !isWanted()) return run?.stop();
      this.run = run;
      this.setPaused(request.isPaused ?? false);
    };
    const started = start().catch((error: unknown) => {
      if (!isWanted()) return;
      this.stop();
      throw error;
    });
    const request: NonNullable<WebLevel['request']> = (this.request = { options, started });
    this.setState('starting');
    return started;
  }

  update(seconds: number): void {
    if (!(seconds >= 0)) throw new UserError(`update takes the seconds since the last frame, not ${seconds}.`);
    if (this.state === 'playing') this.advance((run) => run.update(seconds));
  }

  step(count = 1): void {
    if (!Number.isInteger(count) || count < 0) throw new UserError(`step takes a whole number, not ${count}.`);
    this.advance((run) => run.step(count));
  }

  pause(): void {
    this.setPaused(true);
  }

  stop(): void {
    const { run } = this;
    this.run = this.request = undefined;
    try {
      run?.stop();
    } finally {
      this.setState('stopped');
    }
  }

  body(node: Object3D | string): Api.Body | undefined {
    return this.running.physics.bodyOf(this.loaded.queries.nodeFor(node));
  }

  raycast(origin: Vector3Like, direction: Vector3Like, options: Api.RaycastOptions = {}): Api.RayHit | undefined {
    return this.running.physics.raycast(origin, direction, options);
  }

  on: Api.Level['on'] = (type, listener) => this.events.on(type, listener);
  off: Api.Level['off'] = (type, listener) => this.events.off(type, listener);

  render(scene: Scene, camera: Camera): void {
    const [{ renderer }, { effects, settings, environment }] = [this.options, this.loaded];
    if (!renderer) throw new UserError('render needs a renderer. Call loadScene(url, { renderer }).');
    if (!effects) return renderer.render(scene, camera);
    environment?.follow(this.root);
    effects.draw(renderer, scene, camera, settings);
  }

  async reload(): Promise<void> {
    void this.loaded;
    const load = ++this.loads;
    const next = await this.fetch({ ...this.options, signal: undefined }, 'no-cache');
    const { request } = this;
    const isWanted = (): boolean => load === this.loads && this.request === request;
    // The old run goes on until the new one is ready, so that the user's loop never finds the level without bodies.
    const starting = request && this.run && this.startRun(next, request.options, isWanted);
    const run = await starting?.catch((error: unknown) => {
      if (!isWanted()) return undefined;
      next.dispose();
      throw error;
    });
    if (!isWanted()) run?.stop();
    if (load !== this.loads) return next.dispose();

    const [wanted, isReady] = [this.request, run && isWanted()];
    if (isReady) this.run?.stop();
    else this.stop();
    this.current?.dispose();
    this.show(next);
    this.root.updateMatrixWorld(true);
    if (isReady) this.run = run;
    const started = wanted && !isReady ? this.play(wanted.options) : undefined;
    this.setPaused(wanted?.isPaused ?? false);
    this.events.emit('reload', {});
    await started;
  }

  dispose(): void {
    this.loads++;
    WebLevel.all.delete(this);
    try {
      this.stop();
    } finally {
      this.current?.dispose();
      this.current = this.lastCamera = undefined;
      this.events.clear();
      this.root.removeFromParent().clear();
    }
  }

  private get running(): Run {
    if (this.run) return this.run;
    throw new UserError(`${this.url} is not playing. Call "await level.play()" first.`);
  }

  private async startRun(
    loaded: LoadedScene,
    options: Api.PlayOptions,
    isWanted: () => boolean,
  ): Promise<Run | undefined> {
    const { Run } = await import('./play/run');
    const { url, root, keys, events } = this;
    const log = ({ level, text, node }: LogEntry): void =>
      this.log({ level, text, object: node === undefined ? undefined : loaded.content.graph.objectOf(node) });
    const host = { url, loaded, root, keys, events, log, canvas: this.options.renderer?.domElement };
    return isWanted() ? Run.start({ ...host, lastCamera: () => this.lastCamera }, options, isWanted) : undefined;
  }

  private log(entry: Parameters<NonNullable<OwnOptions['onLog']>>[0]): void {
    (this.options.onLog ?? logToConsole)(entry);
  }

  private fetch(options: OwnOptions, cache: RequestCache): Promise<LoadedScene> {
    return LoadedScene.load(this.url, this.root, options, cache, (text) => this.log({ level: 'warning', text }));
  }

  private show(loaded: LoadedScene): void {
    const { root, options } = this;
    this.current = loaded;
    root.add(loaded.object);
    loaded.environment?.follow(root);
    let top: Object3D = root;
    while (top.parent) top = top.parent;
    if (options.renderer) applyLook(options.renderer, top, loaded.content.graph.look, loaded.settings);
  }

  /** A run that throws cannot go on, as when Python itself has ended. */
  private advance(work: (run: Run) => void): void {
    const run = this.running;
    if (run.isBusy) throw new UserError('update and step cannot be called from inside a step.');
    try {
      work(run);
    } catch (error) {
      if (this.run === run) this.stop();
      throw error;
    }
  }

  private setPaused(isPaused: boolean): void {
    if (!this.request) return;
    this.request.isPaused = isPaused;
    this.run?.setPaused(isPaused);
    if (this.run) this.setState(isPaused ? 'paused' : 'playing');
  }

  private setState(state: Api.PlayState): void {
    if (state === this.state) return;
    this.state = state;
    this.events.emit('statechange', { state });
  }
}
