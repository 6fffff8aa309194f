import { asList, asObject, asString } from '../document/json';
import type { PlayContext } from './context/play-context';

/** userData entries that threepp plays and this player does not. */
const UNSIMULATED = ['character', 'particles', 'flock', 'granular'];

/** Says what is left out, so that a scene never plays wrongly without a word. */
export function reportUnsimulated(play: PlayContext): void {
  const counts = UNSIMULATED.flatMap((key) => {
    const count = play.actors.filter(({ entries }) => asString(entries(key)).includes('=')).length;
    return count ? [`${key} (${count})`] : [];
  });
  if (counts.length) play.warn(`Play does not simulate these, and leaves them out: ${counts.join(', ')}.`);
  const scripts = Object.values(asObject(play.setup.file.scripts)).flatMap((each) => asList(each)).length;
  if (scripts) play.warn(`Play runs Python, and leaves out the three.js editor's ${scripts} JavaScript script(s).`);
}
