import fs from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { UNSEARCHED } from '../../../core/model/files/asset-kinds';
import { findProject } from '../../../core/model/world-format/project';
import { assetsBeside } from '../../../core/node/disk-assets';
import { Repository } from '../../../core/node/git';
import { readWholeFile } from '../../../core/node/read-file';
import { realPathOf } from '../../../core/node/real-path';
import { stepsBelow, type Workspace } from '../node/files';

/** The wider of the file's git repository and its Bloom project. Without either, the current folder or else its own. */
export async function searchedFolderOf(file: string): Promise<string> {
  const [repository, project] = [await Repository.around(path.dirname(file)), await findProject(assetsBeside(file))];
  const roots = [repository?.root, project.hasFile && path.resolve(file, '..', project.root)];
  const [widest] = roots.flatMap((root) => root || []).sort((a, b) => a.length - b.length);
  const current = await realPathOf('.');
  return widest ?? (stepsBelow(current, path.dirname(file)) ? current : path.dirname(file));
}

export function workspaceOf(folders: readonly string[]): Workspace {
  const options = { ignore: [UNSEARCHED], caseSensitiveMatch: false, dot: true, followSymbolicLinks: false };
  return {
    isFile: async (file) => (await fs.stat(file)).isFile(),
    read: readWholeFile,
    list: (folder) => fs.readdir(folder),
    show: (file) => path.relative('.', file) || '.',
    async find(extensions) {
      const patterns = extensions.map((extension) => `**/*.${extension}`);
      const files = new Set<string>();
      for (const cwd of folders)
        for (const file of await glob(patterns, { ...options, cwd })) files.add(path.join(cwd, file));
      return [...files].sort();
    },
  };
}
