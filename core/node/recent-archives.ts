import type { Archive } from '../archive/archive';
import { archiveIn } from '../archive/open';
import { UserError } from '../errors';

/** Long enough for a scene to load its links, which ask for the same archive many times over. */
const KEEP_MILLISECONDS = 10_000;
const recent = new Map<string, { archive: Promise<Archive>; timer: NodeJS.Timeout }>();

/** @param version Names the file, and changes with its content. */
export function recentArchive(version: string, read: () => Promise<Uint8Array>): Promise<Archive> {
  const known = recent.get(version);
  clearTimeout(known?.timer);
  const archive = known?.archive ?? read().then(requireArchive);
  const timer = setTimeout(() => recent.delete(version), KEEP_MILLISECONDS).unref();
  recent.set(version, { archive, timer });
  return archive;
}

async function requireArchive(bytes: Uint8Array): Promise<Archive> {
  const archive = await archiveIn(bytes);
  if (archive) return archive;
  throw new UserError('It is not a zip archive. If it is in Git LFS, run "git lfs pull".');
}
