import { asList, asObject, asString } from '../document/json';
import type { Stage } from './context/play-context';

/** userData entries that threepp plays and this player does not. */
const UNSIMULATED = ['character', 'particles', 'flock', 'granular'];

/** Says what is left out, so that a scene never plays wrongly without a word. */
export function reportUnsimulated(stage: Stage): void {
  const counts = UNSIMULATED.flatMap((key) => {
    const count = stage.actors.filter(({ entries }) => asString(entries(key)).includes('=')).length;
    return count ? [`${key} (${count})`] : [];
  });
  if (counts.length) stage.warn(`Play does not simulate these, and leaves them out: ${counts.join(', ')}.`);
  const scripts = Object.values(asObject(stage.setup.file.scripts)).flatMap((each) => asList(each)).length;
  if (scripts) stage.warn(`Play runs Python, and leaves out the three.js editor's ${scripts} JavaScript script(s).`);
}
