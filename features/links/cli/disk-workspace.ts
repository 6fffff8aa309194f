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

/** The git repositories and Bloom projects around these files and the current folder. Without any, that folder and the files' own. */
export async function foldersAround(files: readonly string[]): Promise<string[]> {
  const current = await realPathOf('.');
  const roots: string[] = [];
  for (const file of [...files, path.join(current, '_')]) {
    const [repository, project] = [await Repository.around(path.dirname(file)), await findProject(assetsBeside(file))];
    if (repository) roots.push(repository.root);
    if (project.hasFile) roots.push(path.resolve(file, '..', project.root));
  }
  if (!roots.length) roots.push(current, ...files.map((file) => path.dirname(file)));
  return [...new Set(roots)].filter((root, _, all) => !all.some((other) => stepsBelow(other, root)?.length));
}

export function workspaceOf(folders: readonly string[]): Workspace {
  const options = { ignore: [UNSEARCHED], caseSensitiveMatch: false, dot: true };
  return {
    isFile: async (file) => (await fs.stat(file)).isFile(),
    read: readWholeFile,
    list: (folder) => fs.readdir(folder),
    show: (file) => path.relative('.', file) || '.',
    async find(extensions) {
      const patterns = extensions?.map((extension) => `**/*.${extension}`) ?? ['**/*'];
      const files = new Set<string>();
      for (const cwd of folders)
        for (const file of await glob(patterns, { ...options, cwd })) files.add(path.join(cwd, file));
      return [...files].sort();
    },
  };
}
