import { loaderName } from '../../model/scene-format/track-names';

/** The userData keys for a node's name in its file: FBXLoader and the importer use the first, GLTFLoader the second. */
const KEYS = ['originalName', 'name'];

interface Named {
  name: string;
  type: string;
  userData: Record<string, unknown>;
}

/** The name that an import starts from when it needs one that is safe in a track. */
export const safeNameOf = (name: string, type: string): string => loaderName(name) || type || 'Node';

/** A node's name in its model file, and its userData without the note of that. A name that the user has given stays. */
export function withOriginalName<T extends Named>({ name, type, userData }: T): Pick<T, 'name' | 'userData'> {
  for (const key of KEYS) {
    const { [key]: original, ...others } = userData;
    if (typeof original !== 'string' || !original || original === name) continue;
    const safe = safeNameOf(original, type);
    if (name.startsWith(safe) && /^(_\d+)*$/.test(name.slice(safe.length))) return { name: original, userData: others };
  }
  return { name, userData };
}
