import path from 'node:path';
import { UserError } from '../errors';
import { realPathOf } from './real-path';

function isBelow(folder: string, file: string): boolean {
  const steps = path.relative(folder, file);
  return steps.split(path.sep)[0] !== '..' && !path.isAbsolute(steps);
}

/** Stops an untrusted document from embedding a private file, from outside the allowed folders, in an output. */
export class PathAllowlist {
  /** A chain of promises, so that each prompt waits for the one before, whose answer may cover it. */
  private folders: Promise<string[]>;
  private refused: string | undefined;
  /** Says how the refused file was reached, if by a symbolic link. */
  private route = '';

  /** @param mayEmbed A yes also covers the rest of that file's folder. */
  constructor(
    folders: readonly string[],
    private readonly mayEmbed: (file: string) => Promise<boolean> | boolean,
  ) {
    this.folders = Promise.all(folders.map(realPathOf));
  }

  /** To be awaited before each read. It follows symbolic links. */
  async admit(file: string): Promise<void> {
    const real = await realPathOf(file);
    await (this.folders = this.folders.then(async (folders) => {
      if (this.refused || folders.some((folder) => isBelow(folder, real))) return folders;
      if (await this.mayEmbed(real)) return [...folders, path.dirname(real)];
      this.refused = real;
      if (folders.some((folder) => isBelow(folder, file))) this.route = ` The link ${file} leads there.`;
      return folders;
    }));
    if (this.refused) throw new UserError(`${this.refused} was not read.`);
  }

  /** Fails after a refusal, though `work` may have gone on as if the file were missing. */
  async around<T>(work: Promise<T>, explain: (refused: string) => string): Promise<T> {
    await work.catch(() => {});
    if (this.refused) throw new UserError(explain(this.refused) + this.route);
    return work;
  }
}
