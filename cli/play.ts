import { parseFile } from '../core/document/parse';
import { presentFile } from '../core/formats/open';
import { assetsBeside } from '../core/node/disk-assets';
import type { LogEntry, PlaySetup, Tally } from '../core/play/protocol';
import type { Supervisor } from '../core/play/supervisor';
import { about, printable, readBytes, type Command } from './command';
import { PLAY_USAGE, readPlayOptions, type PlayOptions } from './play-options';
import { spawnPlayer } from './spawn-player';

export const play: Command = {
  usage: PLAY_USAGE,

  run(args) {
    const options = readPlayOptions(args);
    const { file, seed, scriptTimeout } = options;
    return about(file, async () => {
      const { tree } = presentFile(parseFile(await readBytes(file)).value);
      const log = logger(file);
      const episodes: (Tally & { episode: number })[] = [];
      for (let episode = 0; episode < options.episodes; episode++) {
        const setup = {
          file: tree.root.value,
          handles: [],
          scriptTimeout,
          seed: seed === undefined ? 0 : seed + episode,
        };
        const tally = await playEpisode(spawnPlayer(assetsBeside(file), log.write), setup, options);
        log.endLine();
        console.log(`episode ${episode}: ${summaryOf(tally)}`);
        episodes.push({ episode, ...tally });
      }
      const ok = episodes.every(({ errors }) => errors === 0);
      if (options.json) console.log(JSON.stringify({ file, ok, episodes }));
      return ok ? 0 : 1;
    });
  },
};

async function playEpisode(player: Supervisor, setup: PlaySetup, { frames, dt, keys }: PlayOptions): Promise<Tally> {
  await player.start(setup);
  await player.tick({ dt, frames, keys, wantsChanges: false });
  return (await player.stop()).tally;
}

function summaryOf({ frames, simTime, scripts, errors, bodies }: Tally): string {
  return `${frames} frames, ${Number(simTime.toPrecision(6))} s sim, ${scripts} script(s), ${errors} error(s), ${bodies} bodies, 0 sensor(s)`;
}

function logger(file: string): { write: (entry: LogEntry) => void; endLine: () => void } {
  let isMidLine = false;
  return {
    write({ level, text }) {
      if (level === 'stdout') isMidLine = !text.endsWith('\n');
      if (level === 'stdout' || level === 'stderr') process[level].write(text);
      else console.error(printable(`${file}: ${level}: ${text}`));
    },
    endLine() {
      if (isMidLine) process.stdout.write('\n');
      isMidLine = false;
    },
  };
}
