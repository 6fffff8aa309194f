// Neither of Node's `realpath` functions will do. The native one fails with EISDIR on Windows' virtual volumes, and
// the JavaScript one cancels `..` against a folder that may itself be a link.
import fs from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../errors';

const MAX_LINKS = 40;
const IS_WINDOWS = path.sep === '\\';

/** Where a read or a write of `file` would go. Neither it nor the target of a link has to exist yet. */
export async function realPathOf(file: string): Promise<string> {
  let real = '';
  const steps: string[] = [];
  const enter = (spelled: string): void => {
    const { root } = path.parse(spelled);
    if (root) real = path.resolve(real, root);
    steps.unshift(...spelled.slice(root.length).split(path.sep));
  };
  // Windows does cancel `..` before it looks at the disk.
  enter(IS_WINDOWS ? path.resolve(file) : file);
  if (!real) enter(process.cwd());
  for (let links = 0; steps.length;) {
    const next = path.join(real, steps.shift()!);
    const target = await fs.readlink(next).catch(() => undefined);
    if (target === undefined) real = next;
    else if (++links > MAX_LINKS) throw new UserError(`The symbolic links of ${file} form a loop.`);
    else enter(target);
  }
  return real;
}

/** Whether two names lead to one existing file or folder, be it through a link of either kind or in another case. */
export async function isSameFile(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all([a, b].map((file) => fs.stat(file, { bigint: true }).catch(() => {})));
  if (!first || !second) return false;
  if (first.ino) return first.ino === second.ino && first.dev === second.dev;
  // Some network and virtual volumes give every file the inode 0.
  return !path.relative(await realPathOf(a), await realPathOf(b));
}
