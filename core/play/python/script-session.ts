import type { PyodideAPI } from 'pyodide';
import { script } from '../../components/script';
import { decodeFile } from '../../document/encoding';
import { messageOf, UserError } from '../../errors';
import { FIXED_STEP } from '../clock';
import { keyCodeOf } from '../keys';
import { PhysicsSession } from '../physics/physics-session';
import type { LogEntry, Tally } from '../protocol';
import type { Session, SessionFactory } from '../session';
import type { Actor, Stage } from '../stage';
import { BodyBridge } from './body-bridge';
import { heapOf, startPython } from './interpreter';
import { NodeBridge } from './node-bridge';
import { CONTROL, SharedMemory, type Placement } from './shared-memory';
import { Watchdog } from './watchdog';

/** A loop inside C never reaches the watchdog, so it can be named only in advance. That costs a message for each call. */
const MOST_SCRIPTS_ANNOUNCED = 100;

/** `language/threepp/_runner.py`. */
interface Runner {
  allocate: (nodes: number, bodies: number) => string;
  load: (host: object, description: string) => void;
  start: () => void;
  fixed_update: () => void;
  update: () => void;
  stop: () => void;
}

interface Source {
  node: number;
  label: string;
  /** Absent for inline source. */
  path?: string;
  text: string;
  fields: Record<string, string>;
}

export const startScripts: SessionFactory = async (stage, earlier) => {
  const actors = stage.actors.filter(({ entries }) => script.isOn(entries));
  if (!actors.length) return undefined;
  const physics = earlier.find((session) => session instanceof PhysicsSession);
  const session = new ScriptSession(await startPython(stage.services), stage, physics, actors.length);
  await session.readSources(actors);
  return session;
};

class ScriptSession implements Session {
  private readonly runner: Runner;
  private readonly memory: SharedMemory;
  private readonly nodes: NodeBridge;
  private readonly bodies: BodyBridge;
  private readonly sources: Source[] = [];
  private readonly announces: boolean;
  private announced: Actor | undefined;
  private errors = 0;

  constructor(
    python: PyodideAPI,
    private readonly stage: Stage,
    physics: PhysicsSession | undefined,
    private readonly scripts: number,
  ) {
    const module = python.pyimport('threepp._runner') as Runner;
    // Reading an attribute of a Python module makes a new proxy each time.
    const { allocate, load, start, fixed_update, update, stop } = module;
    this.runner = { allocate, load, start, fixed_update, update, stop };
    const placement = JSON.parse(allocate(stage.actors.length, physics?.bodies.length ?? 0)) as Placement;
    this.memory = new SharedMemory(() => heapOf(python), placement);
    this.nodes = new NodeBridge(stage, this.memory);
    this.bodies = new BodyBridge(stage, physics, this.memory);
    this.announces = scripts <= MOST_SCRIPTS_ANNOUNCED;
    const watchdog = new Watchdog(this.memory, stage.setup.scriptTimeout, {
      pulse: () => this.announce(this.announces ? this.announced : undefined),
      overdue: (node) => this.announces || this.announce(stage.actors[node]),
    });
    python.setInterruptBuffer(watchdog as unknown as Int32Array);
    python.unregisterJsModule('pyodide_js');
  }

  async readSources(actors: Actor[]): Promise<void> {
    const files = new Map<string, Promise<string>>();
    for (const actor of actors) {
      const { entries, index, label } = actor;
      const path = script.linkedFile(entries);
      if (path && !files.has(path))
        files.set(
          path,
          this.stage.services.assets.read(path).then((bytes) => decodeFile(bytes).text),
        );
      try {
        const text = path ? await files.get(path)! : script.inlineSource(entries);
        this.sources.push({ node: index, label, path, text, fields: Object.fromEntries(script.storedFields(entries)) });
      } catch (error) {
        this.fail(actor, `could not be loaded. ${messageOf(error)} Restore the file or choose another.`);
      }
    }
  }

  start(): void {
    const { stage } = this;
    const host = {
      ...this.nodes.hostFunctions,
      ...this.bodies.hostFunctions,
      write: (stream: 'stdout' | 'stderr', text: string) => stage.services.output.write(stream, text),
      warn: (node: number, text: string) => stage.warn(text, stage.actors[node]),
      fail: (node: number, text: string, line: number, path: string) =>
        this.fail(stage.actors[node]!, text, line ? { line, ...(path && { path }) } : undefined),
      announce: (node: number) => stage.actors[node] === this.announced || this.announce(stage.actors[node]),
      is_key_down: (name: string) => stage.keys.has(keyCodeOf(name) ?? ''),
    };
    const { seed, scriptTimeout } = stage.setup;
    const { announces } = this;
    this.announce(undefined);
    this.call(() =>
      this.runner.load(host, JSON.stringify({ sources: this.sources, seed, timeout: scriptTimeout, announces })),
    );
    this.call(this.runner.start);
  }

  beforeStep = (): void => this.call(this.runner.fixed_update);
  update = (): void => this.call(this.runner.update);
  stop = (): void => this.call(this.runner.stop);
  tally = (): Partial<Tally> => ({ scripts: this.scripts, errors: this.errors });

  /** One crossing for each phase. The loop over scripts is in Python. */
  private call(phase: () => void): void {
    const { frameDt, wallTime, steps } = this.stage.clock;
    this.memory.views.control.set([frameDt, wallTime, steps, FIXED_STEP], CONTROL.frameDt);
    this.nodes.sendMoved();
    this.bodies.sendStates();
    try {
      phase();
    } catch (error) {
      const culprit = this.stage.actors[this.memory.views.control[CONTROL.script]!];
      const reason =
        error instanceof RangeError
          ? 'Its stack ran out. Look for a method that calls itself without end.'
          : messageOf(error).trim().split('\n').at(-1);
      throw new UserError(
        `Python itself ended${culprit ? ` in the script on "${culprit.label}"` : ''}, so Play cannot go on. ${reason}`,
      );
    }
    this.nodes.receiveWritten();
    this.bodies.receiveForces();
  }

  private announce(actor: Actor | undefined): void {
    this.announced = actor;
    this.stage.services.post({ type: 'running', node: actor?.node.handle, name: actor?.label });
  }

  private fail(actor: Actor, text: string, source?: LogEntry['source']): void {
    this.errors++;
    this.stage.services.output.log({
      level: 'error',
      text: `The script on "${actor.label}" ${text}`,
      node: actor.node.handle,
      source,
    });
  }
}
