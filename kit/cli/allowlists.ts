// Which linked files a scene may have embedded. The editor asks, and a command takes --allow.
import fs from 'node:fs';
import path from 'node:path';
import { findProject } from '../../core/model/world-format/project';
import { assetsBeside } from '../../core/node/disk-assets';
import { PathAllowlist } from '../../core/node/path-allowlist';

export async function allowlistAround(file: string, allowed: readonly string[]): Promise<PathAllowlist> {
  return new PathAllowlist([...allowed, ...(await foldersAround(file))], () => false);
}

export const explainRefusal = (refused: string): string =>
  `It links to ${refused}, which is outside its project and the current folder. Nothing was written. To embed that file, add --allow "${path.dirname(refused)}".`;

/** The command line's equivalent of the workspace: the current folder, and the file's folder, project and repository. */
async function foldersAround(file: string): Promise<string[]> {
  const own = path.resolve(file, '..');
  const folders = ['.', own, path.resolve(own, (await findProject(assetsBeside(file))).root)];
  for (let folder = own; folder !== path.dirname(folder); folder = path.dirname(folder))
    if (fs.existsSync(path.join(folder, '.git'))) return [...folders, folder];
  return folders;
}
