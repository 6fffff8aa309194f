import path from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { JsonObject } from '../core/document/json';
import { UserError } from '../core/errors';
import { prepareRecording } from '../core/node/recording';
import { keepWrittenFile, requireUnused } from '../core/node/script-output';
import type { PlayStats } from '../core/runtime/context/protocol';
import type { Supervisor } from '../core/runtime/supervisor';
import { EpisodeLog } from '../kit/cli/episode-log';
import { Progress } from '../kit/cli/progress';
import { episodeFolderName, type RecordFolder } from '../kit/cli/record-folder';
import { setupFor, spawnPlayerFor } from '../kit/cli/spawn-player';
import type { PlayOptions } from './play-options';

export type Episode = PlayStats & { episode: number };

const EPISODES_PER_COLLECTION = 25;

let collect: (() => void) | undefined;

/** An ended player's objects are in V8's old generation by then, where a thousand episodes' worth would pile up. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  (collect ??= runInNewContext('gc') as () => void)();
}

interface Job {
  episode: number;
  player: Supervisor;
  log: EpisodeLog;
  result: Promise<Episode>;
}

/** This shard's episodes, each in a new process, so that none depends on what was played before or beside it. */
export class Episodes {
  readonly count: number;
  private readonly progress: Progress;
  private readonly running: Job[] = [];
  /** The episodes that have begun their files, and have yet to finish them. */
  private readonly recording = new Set<number>();

  constructor(private readonly options: PlayOptions) {
    const { episodes, shard, frames } = options;
    this.count = Math.max(0, Math.ceil((episodes - shard.index) / shard.count));
    this.progress = new Progress(this.count, frames);
  }

  /** Gives results and prints output in the order of the episodes, however many play at once. */
  async *play(document: JsonObject, folder: RecordFolder | undefined): AsyncGenerator<Episode> {
    const { episodes, jobs, shard, out } = this.options;
    const { running, progress } = this;
    if (out) {
      prepareRecording(out);
      for (let each = shard.index; each < episodes; each += shard.count)
        requireUnused(path.join(out, this.subfolderOf(each)));
    }
    for (let next = shard.index, ended = 0; next < episodes || running.length;) {
      for (; next < episodes && running.length < jobs; next += shard.count)
        running.push(this.start(document, next, folder));
      const { episode, log, result } = running[0]!;
      log.release();
      const played = await result.catch((error: unknown) => {
        throw error instanceof UserError && episodes > 1
          ? new UserError(`Episode ${episode}: ${error.message}`)
          : error;
      });
      running.shift();
      log.close();
      progress.finish(episode, !played.errors);
      progress.erase();
      if (++ended % EPISODES_PER_COLLECTION === 0) collectGarbage();
      yield played;
    }
  }

  /** Ends whatever is still playing. @returns The folders whose recordings are cut short by that. */
  close(): string[] {
    this.progress.close();
    this.running[0]?.log.close();
    return this.running.splice(0).flatMap(({ episode, player }) => {
      player.end('The run has ended.');
      return this.recording.has(episode) ? [path.join(this.options.record!, this.subfolderOf(episode))] : [];
    });
  }

  private subfolderOf(episode: number): string {
    return this.options.episodes > 1 ? episodeFolderName(episode) : '';
  }

  private start(document: JsonObject, episode: number, folder: RecordFolder | undefined): Job {
    const { options, progress } = this;
    const { file, frames, dt, keys, out } = options;
    const log = new EpisodeLog(file, progress);
    log.held = [];
    const player = spawnPlayerFor(file, log.write);
    const writeRows = folder?.writerFor(this.subfolderOf(episode));
    player.onFrame = (frame) => progress.reach(episode, frame);
    player.onRows = (rows) => {
      if (!writeRows) return;
      writeRows(rows);
      this.recording.add(episode);
    };
    if (out) player.onFile = (written) => keepWrittenFile(path.join(out, this.subfolderOf(episode)), written);
    const result = (async () => {
      const setup = setupFor(document, options, episode);
      await player.start({ ...setup, records: folder !== undefined, keepsFiles: Boolean(out) });
      await player.tick({ dt, frames, keys, wantsChanges: false });
      const { stats } = await player.stop();
      this.recording.delete(episode);
      progress.reach(episode, frames);
      return { episode, ...stats };
    })();
    // `play` awaits results in order. Until then, Node must not take a failure for an unhandled rejection.
    result.catch(() => {});
    return { episode, player, log, result };
  }
}
