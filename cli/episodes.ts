import path from 'node:path';
import type { JsonObject } from '../core/document/json';
import { withModelConverter } from '../core/node/converting-assets';
import { assetsBeside } from '../core/node/disk-assets';
import { writeRows } from '../core/node/recording';
import type { Tally } from '../core/play/protocol';
import type { Supervisor } from '../core/play/supervisor';
import { DIST } from './command';
import { EpisodeLog } from './episode-log';
import type { PlayOptions } from './play-options';
import { spawnPlayer } from './spawn-player';

export type Episode = Tally & { episode: number };

interface Job {
  player: Supervisor;
  log: EpisodeLog;
  result: Promise<Episode>;
}

/** Gives results and prints output in the order of the episodes, however many play at once. */
export async function* playEpisodes(document: JsonObject, options: PlayOptions): AsyncGenerator<Episode> {
  const { episodes, jobs, shard } = options;
  const running: Job[] = [];
  try {
    for (let next = shard.index; next < episodes || running.length;) {
      for (; next < episodes && running.length < jobs; next += shard.count) {
        running.push(startJob(document, next, options));
      }
      const { log, result } = running.shift()!;
      log.release();
      yield await result.finally(() => log.close());
    }
  } finally {
    for (const { player } of running) player.end('An earlier episode could not be played.');
  }
}

function recordingFolderOf(episode: number, { record, episodes }: PlayOptions): string | undefined {
  return record && episodes > 1 ? path.join(record, `episode_${String(episode).padStart(3, '0')}`) : record;
}

function startJob(document: JsonObject, episode: number, options: PlayOptions): Job {
  const { file, frames, dt, keys, seed, scriptTimeout, wheels } = options;
  const wheelFolder = wheels && path.resolve(wheels);
  const log = new EpisodeLog(file);
  const player = spawnPlayer(withModelConverter(assetsBeside(file), DIST), log.write);
  const folder = recordingFolderOf(episode, options);
  if (folder) player.onRows = (rows) => writeRows(folder, rows);
  const result = (async () => {
    await player.start({
      file: document,
      handles: [],
      scriptTimeout,
      wheelFolder,
      records: folder !== undefined,
      seed: seed === undefined ? 0 : seed + episode,
    });
    await player.tick({ dt, frames, keys, wantsChanges: false });
    return { episode, ...(await player.stop()).tally };
  })();
  // A failure is dealt with in its turn. Until then Node must not take it for an unhandled one.
  result.catch(() => {});
  return { player, log, result };
}
