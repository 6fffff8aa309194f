// The packs that were imported from a zip, each unpacked in a folder of its own.
import { existsSync } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { messageOf, UserError } from '../../../core/errors';
import { hashOf } from './downloads';

/** Holds the pack's id, which may not be a valid folder name. */
const ID_FILE = 'id.txt';
const FILES = 'files';
const MAX_PARALLEL_WRITES = 64;

export class Imports {
  constructor(private readonly folder: string) {}

  async list(): Promise<{ id: string; folder: string }[]> {
    const names = (await fs.readdir(this.folder).catch(() => [])).filter((name) => !name.startsWith('.'));
    const found = names.map(async (name) => {
      const id = await fs.readFile(path.join(this.folder, name, ID_FILE), 'utf8').catch(() => '');
      return id ? [{ id, folder: path.join(this.folder, name, FILES) }] : [];
    });
    return (await Promise.all(found)).flat();
  }

  /** @param replaces A pack of that id gives way, once every file is written. Otherwise it makes this fail. */
  async add(id: string, files: ReadonlyMap<string, Uint8Array>, replaces: boolean): Promise<void> {
    await fs.mkdir(this.folder, { recursive: true });
    const work = await fs.mkdtemp(path.join(this.folder, '.new-'));
    const [fresh, old, target] = [path.join(work, 'fresh'), path.join(work, 'old'), path.join(this.folder, hashOf(id))];
    try {
      const entries = [...files].map(([name, bytes]) => [path.join(fresh, FILES, name), bytes] as const);
      for (const folder of new Set(entries.map(([file]) => path.dirname(file))))
        await fs.mkdir(folder, { recursive: true });
      // Where names ignore case, one entry must not overwrite another.
      for (let at = 0; at < entries.length; at += MAX_PARALLEL_WRITES)
        await Promise.all(
          entries.slice(at, at + MAX_PARALLEL_WRITES).map(([file, bytes]) => fs.writeFile(file, bytes, { flag: 'wx' })),
        );
      await fs.writeFile(path.join(fresh, ID_FILE), id);
      const wasThere = replaces && existsSync(target);
      if (wasThere) await fs.rename(target, old);
      await fs.rename(fresh, target).catch(async (error: unknown) => {
        if (wasThere) await fs.rename(old, target);
        throw error;
      });
    } catch (error) {
      throw new UserError(`Its files could not be written (${messageOf(error)}).`);
    } finally {
      await fs.rm(work, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  remove(id: string): Promise<void> {
    return fs.rm(path.join(this.folder, hashOf(id)), { recursive: true, force: true });
  }
}
