import { asString } from '../document/json';
import type { SessionFactory } from './session';

/** userData entries that threepp plays and this player does not. */
const UNSIMULATED = ['character', 'particles', 'flock', 'granular'];

/** Says what is left out, so that a scene never plays wrongly without a word. */
export const reportUnsimulated: SessionFactory = (stage) => {
  const counts = UNSIMULATED.flatMap((key) => {
    const count = stage.actors.filter(({ entries }) => asString(entries(key)).includes('=')).length;
    return count ? [`${key} (${count})`] : [];
  });
  if (counts.length) stage.warn(`Play does not simulate these, and leaves them out: ${counts.join(', ')}.`);
  return Promise.resolve(undefined);
};
