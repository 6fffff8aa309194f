// Plays scenes in this process, which is much quicker than a command for each.
import { presentFile } from '../../core/model/formats/open';
import { scene } from '../support/scenes';
import { localPlayer } from './play-in-process';

export const setupOf = (file) => ({ file, handles: presentFile(file).tree.handles(), scriptTimeout: 30 });

/** Gives what scripts reported, and the console's other lines. */
export async function simulate(file, frames, dt = 1 / 60) {
  const { player, log } = localPlayer();
  await player.start(setupOf(Array.isArray(file) ? scene(file) : file));
  await player.tick({ dt, frames, keys: [], wantsChanges: false });
  await player.stop();
  const printed = log.flatMap(({ level, text }) => (level === 'stdout' ? text.split('\n') : []));
  const said = log.filter(({ level }) => level !== 'stdout');
  return {
    reports: Object.fromEntries(
      printed.filter((line) => line.startsWith('REPORT ')).map((line) => JSON.parse(line.slice(7))),
    ),
    errors: said.filter(({ level }) => level === 'error').map(({ text }) => text),
    about: (name) => said.map(({ text }) => text).filter((text) => text.includes(`"${name}"`)),
  };
}
