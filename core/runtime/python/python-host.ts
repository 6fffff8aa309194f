import type { PyodideAPI } from 'pyodide';
import { fromUtf8 } from '../../document/bytes';
import { messageOf, UserError } from '../../errors';
import { joinPath } from '../../model/files/assets';
import { FIXED_STEP } from '../context/clock';
import { keyCodeOf } from '../context/keys';
import type { Actor, PlayContext } from '../context/play-context';
import type { LogEntry } from '../context/protocol';
import { defineHostFunctions, defineRequests, type Requests } from '../context/requests';
import type { System } from '../context/system';
import { startedPhysics } from '../physics/physics-world';
import { MAX_SPAWNED_NODES } from '../spawnable';
import { BodyBridge } from './body-bridge';
import { canDeriveGeometry } from './derived-geometry';
import { filesOf, heapOf, wheelFor } from './interpreter';
import { FetchedFiles } from './fetched-files';
import { NodeBridge } from './node-bridge';
import { ObjectBridge } from './object-bridge';
import { ScriptFiles, type ScriptSource } from './script-files';
import { CONTROL, SharedMemory, type Placement } from './shared-memory';
import { ShippedFiles } from './shipped-files';
import { Watchdog } from './watchdog';

/** The watchdog cannot interrupt C code, so each call is announced, to name a script that hangs. It costs a message. */
const MAX_SCRIPTS_ANNOUNCED = 100;
const FLOOD_LINES = 100_000;

/** `language/threepp/_runner.py`. */
interface Runner extends Record<'start' | 'fixed_update' | 'after_step' | 'update' | 'stop', () => void> {
  allocate: (bodies: number) => string;
  connect: (host: object, description: string) => void;
  load: (description: string) => void;
}

/** `language/threepp/_files.py`. */
interface Files {
  path_of: (link: string) => string;
  place: (link: string) => string;
  install: (link: string) => string;
}

/** Python, joined to a `PlayContext`. Scripts and generators both run in one. */
export class PythonHost {
  readonly runner: Runner;
  readonly objects: ObjectBridge;
  /** The message of each script that has failed. */
  readonly failures: string[] = [];
  callsAfterSteps = false;
  private readonly memory: SharedMemory;
  private readonly nodes: NodeBridge;
  private readonly bodies: BodyBridge;
  /** On a page, where not all of the author's files are at hand. */
  private partial: ShippedFiles | FetchedFiles | undefined;
  private announced: Actor | undefined;
  private printed = { frame: 0, lines: 0, hasWarned: false };

  constructor(
    private readonly python: PyodideAPI,
    private readonly play: PlayContext,
    private readonly role: 'script' | 'generator',
    private readonly systems: readonly System[] = [],
  ) {
    const physics = startedPhysics(play);
    // Reading an attribute of a Python module makes a new proxy each time.
    const { allocate, connect, load, start, fixed_update, after_step, update, stop } = python.pyimport(
      'threepp._runner',
    ) as Runner;
    this.runner = { allocate, connect, load, start, fixed_update, after_step, update, stop };
    const spawns = systems.some(({ laterScripts }) => laterScripts);
    const slots = (physics?.bodies.length ?? 0) + (spawns ? MAX_SPAWNED_NODES : 0);
    this.memory = new SharedMemory(() => heapOf(python), JSON.parse(allocate(slots)) as Placement);
    this.nodes = new NodeBridge(play, this.memory);
    this.objects = new ObjectBridge(play, this.memory);
    this.bodies = new BodyBridge(play, physics, this.memory);
  }

  /** Copies in the wheels and the files that these sources need, and starts the watchdog. */
  async connect(sources: readonly ScriptSource[]): Promise<void> {
    const { play } = this;
    const [wholeFolders] = await Promise.all([
      this.copyFiles([...sources, ...this.systems.flatMap(({ laterScripts = [] }) => laterScripts)]),
      canDeriveGeometry,
    ]);
    const { seed, scriptTimeout } = play.setup;
    const announces = sources.length <= MAX_SCRIPTS_ANNOUNCED;
    const watchdog = new Watchdog(this.memory, scriptTimeout, {
      pulse: () => this.announce(announces ? this.announced : undefined),
      overdue: (node) => announces || this.announce(play.at(node)),
    });
    play.untimed = (work) => {
      play.services.post({ type: 'working' });
      const result = watchdog.pausedFor(work);
      this.announce(this.announced);
      return result;
    };
    this.python.setInterruptBuffer(watchdog as unknown as Int32Array);
    this.runner.connect(this.hostFunctions(), JSON.stringify({ seed, announces, wholeFolders }));
    this.announce(undefined);
  }

  /** Runs one phase of every script, in a single call into Python. */
  call<T>(phase: () => T): T {
    const { frameDt, wallTime, steps } = this.play.clock;
    this.memory.views.control.set([frameDt, wallTime, steps, FIXED_STEP, Number(this.play.hasEvents)], CONTROL.frameDt);
    this.nodes.poses.sendMoved();
    this.bodies.sendStates();
    const callsBefore = this.memory.views.control[CONTROL.calls];
    let result: T;
    try {
      result = phase();
    } catch (error) {
      const running = this.running;
      const reason =
        error instanceof RangeError
          ? 'Its stack ran out. Look for a method that calls itself without end.'
          : messageOf(error).trim().split('\n').at(-1);
      const outcome = this.role === 'script' ? 'Play cannot go on' : 'nothing was made';
      throw new UserError(
        `Python itself ended${running ? ` in the ${this.role} on "${running.label}"` : ''}, so ${outcome}. ${reason}`,
      );
    }
    if (this.memory.views.control[CONTROL.calls] !== callsBefore) this.nodes.poses.receiveWritten();
    this.bodies.receiveForces();
    return result;
  }

  /** Call it last, since it closes the files that scripts have left open. */
  sendWrittenFiles(): void {
    const { services } = this.play;
    services.post({ type: 'working' });
    const { written } = this.python.pyimport('threepp._file_guard') as { written: () => string };
    for (const [path, link] of JSON.parse(written()) as [string, string][])
      services.post({ type: 'written', file: { link, bytes: filesOf(this.python).readFile(path) } });
  }

  fail(actor: Actor, ending: string, source?: LogEntry['source']): void {
    const text = `The ${this.role} on "${actor.label}" ${ending}`;
    this.failures.push(text);
    this.play.errors++;
    this.play.services.output.log({ level: 'error', text, node: actor.node?.handle, source });
  }

  private get running(): Actor | undefined {
    return this.play.at(this.memory.views.control[CONTROL.script]!);
  }

  private hostFunctions(): object {
    const { play, memory } = this;
    const requests: Requests = {
      ...this.nodes.requests,
      ...this.objects.requests,
      ...Object.fromEntries(this.systems.flatMap((system) => Object.entries(system.requests ?? {}))),
      ...defineRequests({ call_after_steps: (): void => void (this.callsAfterSteps = true) }),
    };
    const own = defineHostFunctions({
      // An error crosses as text, because a script must never hold a JavaScript object.
      ask(request: string, args: string): string {
        const answer = requests[request];
        if (!answer) return JSON.stringify({ error: `no system of this scene answers ${request}()`, isAbsent: true });
        try {
          return JSON.stringify({ result: answer(...(JSON.parse(args) as never[])) });
        } catch (error) {
          return JSON.stringify({ error: messageOf(error) });
        }
      },
      write: (stream: 'stdout' | 'stderr', text: string) => this.write(stream, text),
      warn: (node: number, text: string) => play.warn(text, play.at(node)),
      fail: (node: number, text: string, line: number, path: string) =>
        this.fail(play.at(node)!, text, line ? { line, ...(path && { path }) } : undefined),
      announce: (node: number) => play.at(node) === this.announced || this.announce(play.at(node)),
      // Python asks for these only when it needs them: a value in its heap would shift addresses, and so `id()`.
      timeout: () => play.setup.scriptTimeout,
      keeps_files: () => Boolean(play.setup.keepsFiles),
      why_missing: (path: string): string => this.partial?.whyMissing(path) ?? '',
      wheel_for: (module: string) => wheelFor(this.python, module),
      draw: (address: number, length: number) => void (play.lines = memory.floatsAt(address, length)),
      is_key_down(name: string): boolean {
        play.readsKeys = true;
        const code = keyCodeOf(name);
        return code !== undefined && play.isKeyDown(code);
      },
    });
    return { ...this.nodes.hostFunctions, ...this.objects.hostFunctions, ...this.bodies.hostFunctions, ...own };
  }

  private write(stream: 'stdout' | 'stderr', text: string): void {
    const { play, printed } = this;
    const { linesKept } = play.setup;
    play.services.output.write(stream, text);
    if (printed.hasWarned) return;
    if (printed.frame !== play.clock.frames) [printed.frame, printed.lines] = [play.clock.frames, 0];
    printed.lines += text.split('\n').length - 1;
    if (printed.lines <= (linesKept ?? FLOOD_LINES)) return;
    printed.hasWarned = true;
    const loss = linesKept ? ' The console keeps only that many.' : '';
    play.warn(
      `More than ${linesKept ?? FLOOD_LINES} lines were printed at once, the last by the ${this.role} on "${this.running?.label}".${loss} Look for a print inside a loop.`,
      this.running,
    );
  }

  /** @returns The folders that were copied whole. */
  private async copyFiles(sources: readonly ScriptSource[]): Promise<string[]> {
    const { play, python } = this;
    const { assets } = play.services;
    const { path_of, place, install } = python.pyimport('threepp._files') as Files;
    const copy = (link: string, bytes: Uint8Array): void => filesOf(python).writeFile(place(link), bytes);

    const shipped = await ShippedFiles.of(assets);
    this.partial = assets.isUnlisted ? new FetchedFiles(assets) : shipped;
    const { wheelFolder } = shipped?.index ?? play.setup;
    const wheels = (wheelFolder ? await assets.list(wheelFolder) : []).filter((name) => name.endsWith('.whl'));
    if (wheelFolder && !wheels.length) play.warn(`There are no .whl files in the wheel folder, ${wheelFolder}.`);
    for (const link of wheels.sort().map((name) => joinPath(wheelFolder!, name))) {
      const problem = await assets.read(link).then(
        (bytes) => (copy(link, bytes), install(link)),
        () => 'it could not be read',
      );
      if (problem) play.warn(`${link} was not loaded, because ${problem}.`);
    }

    const { files, folders, wholeFolders, isCutShort } = await (this.partial ?? new ScriptFiles(assets)).gather(
      sources,
    );
    for (const link of folders) filesOf(python).mkdirTree(path_of(link));
    for (const [link, bytes] of files) copy(link, bytes);
    const modules = [...files].filter(([link]) => link.endsWith('.py')).map(([, bytes]) => fromUtf8(bytes));
    const texts = [...sources.map(({ text }) => text), ...modules];
    for (const system of this.systems) await system.prepare?.(texts, files);
    if (isCutShort)
      play.warn(
        'The scripts have so many files beside them that some cannot be opened. Give scripts a folder of their own.',
      );
    return [...wholeFolders];
  }

  private announce(actor: Actor | undefined): void {
    this.announced = actor;
    this.play.services.post({ type: 'running', node: actor?.node?.handle, name: actor?.label });
  }
}
