import { readStoredVersion } from '../core/archive/open';
import { toUtf8 } from '../core/document/bytes';
import { messageOf } from '../core/errors';
import { schemaDiagnostics } from '../core/model/check/check';
import { assetsBeside } from '../core/node/disk-assets';
import { expandFormat } from '../core/prefabs/expand';
import type { PlayStats } from '../core/runtime/context/protocol';
import { about, printable, readBytes, type Command } from '../kit/cli/command';
import { printWarnings } from '../kit/cli/converting';
import { EPISODE_SUMMARIES } from '../kit/cli/extension-points';
import { RecordFolder } from '../kit/cli/record-folder';
import { ownSchemas } from '../kit/cli/schemas';
import { ENDING_SIGNALS } from '../kit/cli/spawn-player';
import { Episodes, type Episode } from './episodes';
import { PLAY_USAGE, readPlayOptions } from './play-options';
import { runIdOf } from './run-id';

const FAILURES_NAMED = 20;

export const play: Command = {
  usage: PLAY_USAGE,

  async run(args) {
    const options = readPlayOptions(args);
    const { file, record, shard } = options;
    const run = new Episodes(options);
    const episodes: Episode[] = [];
    const conclude = (error?: string): number => {
      const incomplete = run.close();
      for (const folder of incomplete)
        console.error(printable(`The recording in ${folder} stops before its episode's end.`));
      const ok = !error && episodes.every(({ errors }) => errors === 0);
      if (options.json)
        console.log(JSON.stringify({ file, ok, episodes, error, ...(incomplete.length && { incomplete }) }));
      return ok ? 0 : 1;
    };
    // Prepended, to run before the listener in spawn-player.ts that exits.
    for (const signal of ENDING_SIGNALS)
      process.prependOnceListener(signal, () => conclude(`It was ended by ${signal}.`));

    try {
      await about(file, async () => {
        const bytes = await readBytes(file);
        const stored = await readStoredVersion(bytes);
        const format = await expandFormat(stored, assetsBeside(file));
        const diagnostics = schemaDiagnostics(stored, await ownSchemas());
        const warnings = diagnostics.filter(({ record }) => stored.isNode(record)).map(({ message }) => message);
        printWarnings(file, warnings);
        const folder = record
          ? new RecordFolder(
              record,
              await runIdOf(
                format === stored ? bytes : toUtf8(JSON.stringify(format.tree.root.value)),
                format,
                options,
              ),
            )
          : undefined;
        if (!run.count)
          printWarnings(file, [`Shard ${shard.index}/${shard.count} has none of the ${options.episodes} episode(s).`]);
        for await (const episode of run.play(format.tree.root.value, folder)) {
          console.log(`episode ${episode.episode}: ${summaryOf(episode)}`);
          if (record && !('rows' in episode) && !episodes.length)
            printWarnings(file, ['It has no sensors, so --record has nothing to write.']);
          episodes.push(episode);
        }
      });
    } catch (error) {
      conclude(messageOf(error));
      throw error;
    }
    const failed = episodes.filter(({ errors }) => errors).map(({ episode }) => episode);
    if (failed.length && episodes.length > 1) {
      const named = `${failed.slice(0, FAILURES_NAMED).join(', ')}${failed.length > FAILURES_NAMED ? ' and more' : ''}`;
      console.error(`${failed.length} of ${episodes.length} episodes had errors: ${named}.`);
    }
    return conclude();
  },
};

function summaryOf(stats: PlayStats): string {
  const { frames, simTime, scripts, errors, bodies } = stats;
  const own = `${frames} frames, ${Number(simTime.toPrecision(6))} s sim, ${scripts} script(s), ${errors} error(s), ${bodies} bodies`;
  return [own, ...EPISODE_SUMMARIES.all.flatMap((summarize) => summarize(stats) ?? [])].join(', ');
}
