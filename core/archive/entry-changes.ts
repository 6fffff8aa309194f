import type { Change } from '../compare/records/change';
import { sameBytes } from '../document/bytes';
import type { Archive } from './archive';
import { SCENE_ENTRY } from './names';

/** The entries that differ, apart from the scene. An image can change while the scene that names it does not. */
export function entryChanges(before: Archive, after: Archive): Change[] {
  const names = new Set([...before.files.keys(), ...after.files.keys()]);
  names.delete(SCENE_ENTRY);
  return [...names].flatMap((subject) => {
    const [old, next] = [before.get(subject), after.get(subject)];
    if (old && next && sameBytes(old, next)) return [];
    const kind = !old ? 'added' : !next ? 'removed' : 'changed';
    const text = { added: 'added to', removed: 'removed from', changed: 'changed in' }[kind];
    return { kind, subject, text: `${text} the archive`, fields: [], nodes: [], folded: [] };
  });
}
