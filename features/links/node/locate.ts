// Mends the links of a document to a file that is no longer where they lead.
import path from 'node:path';
import type { FileAccess } from '../../../core/model/files/assets';
import type { StoredText } from '../../../core/model/links';
import { isFileIn, keyOf, Moves } from './files';
import type { StoredLink } from './stored-links';

/** Also mends the links to the other missing files that have gone the same way, as with a folder. */
export async function changesToReach(
  found: string,
  missing: string,
  links: readonly StoredLink[],
  files: FileAccess,
): Promise<StoredText[]> {
  let [from, to] = [path.dirname(missing), path.dirname(found)];
  const folders = [new Moves([[from, to]])];
  while (path.basename(from) && path.basename(from) === path.basename(to))
    folders.push(new Moves([[(from = path.dirname(from)), (to = path.dirname(to))]]));

  async function placeOf(target: string): Promise<string | undefined> {
    if (keyOf(target) === keyOf(missing)) return found;
    if (await isFileIn(files, target)) return undefined;
    for (const moves of folders) if (await isFileIn(files, moves.apply(target))) return moves.apply(target);
    return undefined;
  }
  const places = new Map<string, string | undefined>();
  for (const target of new Set(links.map((link) => link.target))) places.set(target, await placeOf(target));
  return links.flatMap((link) => {
    const place = places.get(link.target);
    return place ? { ...link, text: link.textFor(place, link.start) } : [];
  });
}
