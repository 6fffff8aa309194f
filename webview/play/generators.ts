import { signal } from '@preact/signals';
import { generator } from '../../core/components/generator';
import type { Handle } from '../../core/document/record-tree';
import { messageOf } from '../../core/errors';
import { labelOf, nodeFor } from '../../core/formats/format';
import { DEFAULT_GENERATOR_TIMEOUT } from '../../core/generate/limits';
import { generate } from '../../core/generate/run';
import type { Intent } from '../../core/intents';
import type { Supervisor } from '../../core/play/supervisor';
import { call } from '../host';
import { MOST_LINES, type Log } from '../state/log';
import type { Mirror } from '../state/mirror';
import type { Selection } from '../state/selection';
import type { Playback } from './playback';
import { spawnWorker } from './spawn-worker';

interface Run {
  player?: Supervisor;
}

/** Runs generators, each in a worker like Play's, and sends the host what they make. */
export class Generators {
  readonly running = signal<ReadonlyMap<Handle, Run>>(new Map());
  /** The user has run these, so a change to a parameter may run them again. */
  private readonly approved = new Set<Handle>();
  private readonly afterPlay = new Set<Handle>();

  constructor(
    private readonly mirror: Mirror,
    private readonly playback: Playback,
    private readonly log: Log,
    private readonly selection: Selection,
  ) {
    mirror.observe({
      replaced: () => {
        this.approved.clear();
        for (const node of this.running.peek().keys()) this.cancel(node);
      },
      edited: (intents) => this.follow(intents),
    });
    playback.state.subscribe((state) => {
      // The mirror catches up just after the state changes.
      if (state === 'stopped') queueMicrotask(() => this.afterPlay.forEach((node) => void this.run(node, true)));
    });
  }

  /** @param isUnasked It follows from another action, so an untrusted workspace is no cause for a message. */
  async run(node: Handle, isUnasked = false): Promise<void> {
    if (this.playback.state.peek() !== 'stopped') return void this.afterPlay.add(node);
    this.afterPlay.delete(node);
    this.cancel(node);
    const run: Run = {};
    this.running.value = new Map(this.running.peek()).set(node, run);
    try {
      await this.perform(node, run, isUnasked);
    } catch (error) {
      const text = messageOf(error);
      // A failure in Python is in the log already, with its line.
      const isLogged = this.log.has((line) => line.node === node && line.isGenerator && line.level === 'error');
      if (this.isCurrent(node, run) && !isLogged) this.log.add({ level: 'error', text, node, isGenerator: true });
    } finally {
      if (this.isCurrent(node, run)) this.cancel(node);
    }
  }

  cancel(node: Handle): void {
    const running = new Map(this.running.peek());
    running.get(node)?.player?.end('The generator was cancelled.');
    if (running.delete(node)) this.running.value = running;
  }

  private isCurrent(node: Handle, run: Run): boolean {
    return this.running.peek().get(node) === run;
  }

  private async perform(node: Handle, run: Run, isUnasked: boolean): Promise<void> {
    const allowed = await call('allowGenerator', isUnasked);
    const format = this.mirror.format.peek();
    if (!allowed || !format?.tree.find(node) || !this.isCurrent(node, run)) return;
    this.approved.add(node);
    this.log.remove((line) => line.node === node && line.isGenerator);
    const player = (run.player = await spawnWorker((entry) => this.log.add({ ...entry, node, isGenerator: true })));
    if (!this.isCurrent(node, run)) return player.end('The generator was cancelled.');
    const record = nodeFor(format, node);
    const settings = { ...allowed, scriptTimeout: DEFAULT_GENERATOR_TIMEOUT, linesKept: MOST_LINES };
    const intent = await generate(format, record, player, settings);
    if (!this.isCurrent(node, run)) return;
    const before = this.mirror.revision.peek();
    await this.selection.keepingOpen(node, () => this.mirror.edit(intent));
    if (this.mirror.revision.peek() === before && !isUnasked)
      this.log.add({ level: 'info', text: `"${labelOf(format, record)}" is up to date.`, node, isGenerator: true });
  }

  private follow(intents: readonly Intent[]): void {
    for (const intent of intents) {
      if (!('component' in intent) || intent.component !== generator.key) continue;
      if (intent.kind === 'removeComponent') this.cancel(intent.node);
      else if (intent.kind === 'addComponent' || this.approved.has(intent.node)) void this.run(intent.node, true);
    }
  }
}
