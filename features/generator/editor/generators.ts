import { signal } from '@preact/signals';
import type { Handle } from '../../../core/document/record-tree';
import { messageOf } from '../../../core/errors';
import { entriesOf } from '../../../core/model/components/component';
import type { Intent } from '../../../core/model/intents';
import { labelOf, nodeFor } from '../../../core/model/nodes/format';
import type { Supervisor } from '../../../core/runtime/supervisor';
import type { Editor } from '../../../kit/editor/editor';
import { call, spawnWorker } from '../../../kit/editor/state/host';
import { MAX_LINES } from '../../../kit/editor/state/log';
import { generator, outputStateOf } from '../model/component';
import { DEFAULT_GENERATOR_TIMEOUT } from '../model/limits';
import { generate } from '../model/run';

type Output = Intent & { kind: 'generated' };

/** `dropped` is cancelled, deferred or superseded by another run. `failed` includes a workspace that is not trusted. */
export type Outcome = 'stored' | 'failed' | 'dropped';

interface Run {
  player?: Supervisor;
  outcome?: Promise<Outcome>;
}

interface Options {
  /** The run follows from another action, so it shows no message in an untrusted workspace. */
  isUnasked?: boolean;
  /** The edit that takes the output. */
  intentFor?: (output: Output) => Intent;
}

/** Runs generators, each in a worker like Play's, and sends the host what they make. */
export class Generators {
  readonly running = signal<ReadonlyMap<Handle, Run>>(new Map());
  /** Those whose Python tabs have unsaved changes. */
  readonly unsaved = signal<readonly Handle[]>([]);
  private readonly afterPlay = new Set<Handle>();

  constructor(private readonly editor: Editor) {
    const { mirror, playback } = editor;
    mirror.observe({
      replaced: () => {
        for (const node of this.running.peek().keys()) this.cancel(node);
      },
      edited: (intents) => this.follow(intents),
    });
    playback.state.subscribe((state) => {
      // The mirror catches up just after the state changes.
      if (state === 'stopped')
        queueMicrotask(() => this.afterPlay.forEach((node) => void this.run(node, { isUnasked: true })));
    });
  }

  noteUnsaved(nodes: readonly Handle[]): void {
    if (nodes.join() !== this.unsaved.peek().join()) this.unsaved.value = nodes;
  }

  async run(node: Handle, options: Options = {}): Promise<Outcome> {
    if (this.editor.playback.state.peek() !== 'stopped') return (this.afterPlay.add(node), 'dropped');
    this.afterPlay.delete(node);
    this.stop(node);
    const run: Run = {};
    this.running.value = new Map(this.running.peek()).set(node, run);
    return (run.outcome = this.attempt(node, run, options));
  }

  /** How the run that is under way ends, if there is one. */
  outcomeOf(node: Handle): Promise<Outcome> | undefined {
    return this.running.peek().get(node)?.outcome;
  }

  cancel(node: Handle): void {
    this.stop(node);
    void call('abandonGenerator', node);
  }

  private stop(node: Handle): void {
    const running = new Map(this.running.peek());
    running.get(node)?.player?.end('The generator was cancelled.');
    if (running.delete(node)) this.running.value = running;
  }

  private isCurrent(node: Handle, run: Run): boolean {
    return this.running.peek().get(node) === run;
  }

  private async attempt(node: Handle, run: Run, options: Options): Promise<Outcome> {
    const outcome = await this.perform(node, run, options).catch((error: unknown): Outcome => {
      if (!this.isCurrent(node, run)) return 'dropped';
      // A failure in Python is in the log already, with its line.
      const isLogged = this.editor.log.has((line) => line.node === node && line.isGenerator && line.level === 'error');
      if (!isLogged) this.editor.log.add({ level: 'error', text: messageOf(error), node, isGenerator: true });
      return 'failed';
    });
    if (this.isCurrent(node, run)) this[outcome === 'stored' ? 'stop' : 'cancel'](node);
    return outcome;
  }

  private async perform(node: Handle, run: Run, { isUnasked = false, intentFor }: Options): Promise<Outcome> {
    const { mirror, log, selection } = this.editor;
    const allowed = await call('allowGenerator', isUnasked);
    const format = mirror.format.peek();
    const programNow = (): string | undefined => {
      const record = this.isCurrent(node, run) ? format?.tree.find(node) : undefined;
      return record && generator.programOf(entriesOf(format!, record));
    };
    if (!format || !programNow()) return 'dropped';
    if (!allowed) return 'failed';
    log.remove((line) => line.node === node && line.isGenerator);
    const player = (run.player = await spawnWorker((entry) => log.add({ ...entry, node, isGenerator: true })));
    if (!programNow()) return (player.end('The generator was cancelled.'), 'dropped');
    const record = nodeFor(format, node);
    const settings = { ...allowed, scriptTimeout: DEFAULT_GENERATOR_TIMEOUT, linesKept: MAX_LINES };
    const output = await generate(format, record, player, settings);
    // The change that started it may have been undone.
    if (programNow() !== output.program) return 'dropped';
    const before = mirror.revision.peek();
    await selection.keepingOpen(node, () => mirror.edit(intentFor?.(output) ?? output));
    if (mirror.revision.peek() === before && !isUnasked && outputStateOf(format, record) === 'current')
      log.add({ level: 'info', text: `"${labelOf(format, record)}" is up to date.`, node, isGenerator: true });
    return 'stored';
  }

  private follow(intents: readonly Intent[]): void {
    for (const intent of intents) {
      if (!('component' in intent) || intent.component !== generator.key) continue;
      if (intent.kind === 'removeComponent') this.cancel(intent.node);
      else void this.run(intent.node, { isUnasked: true });
    }
  }
}
