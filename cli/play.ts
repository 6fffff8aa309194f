import { parseFile } from '../core/document/parse';
import { UserError } from '../core/errors';
import { presentFile } from '../core/formats/open';
import { prepareRecording } from '../core/node/recording';
import type { Tally } from '../core/play/protocol';
import { about, readBytes, type Command } from './command';
import { playEpisodes, type Episode } from './episodes';
import { PLAY_USAGE, readPlayOptions } from './play-options';

export const play: Command = {
  usage: PLAY_USAGE,

  async run(args) {
    const options = readPlayOptions(args);
    const { file } = options;
    const episodes: Episode[] = [];
    const conclude = (error?: string): number => {
      const ok = !error && episodes.every(({ errors }) => errors === 0);
      if (options.json) console.log(JSON.stringify({ file, ok, episodes, error }));
      return ok ? 0 : 1;
    };

    try {
      await about(file, async () => {
        const { tree } = presentFile(parseFile(await readBytes(file)).value);
        if (options.record) prepareRecording(options.record);
        for await (const episode of playEpisodes(tree.root.value, options)) {
          console.log(`episode ${episode.episode}: ${summaryOf(episode)}`);
          if (options.record && !episode.sensors && !episodes.length)
            console.error(`${file}: warning: It has no sensors, so --record has nothing to write.`);
          episodes.push(episode);
        }
      });
    } catch (error) {
      if (error instanceof UserError) conclude(error.message);
      throw error;
    }
    return conclude();
  },
};

function summaryOf({ frames, simTime, scripts, errors, bodies, sensors = 0, conveyors, rows }: Tally): string {
  const belts = conveyors ? `, ${conveyors} conveyor(s)` : '';
  const recorded = rows === undefined ? '' : `, ${rows} row(s) recorded`;
  return `${frames} frames, ${Number(simTime.toPrecision(6))} s sim, ${scripts} script(s), ${errors} error(s), ${bodies} bodies, ${sensors} sensor(s)${belts}${recorded}`;
}
