import fs from 'node:fs';
import path from 'node:path';
import { openFile, SCENE_NAME } from '../core/formats/open';
import { findProject } from '../core/formats/world/project';
import { assetsBeside } from '../core/node/disk-assets';
import { Fence } from '../core/node/fence';
import { about, parseArguments, readBytes, UsageError, type Command } from './command';
import { requireGlbOrNothing, writeGlb, writeScene } from './converting';
import { findNode } from './find-node';

export const exportCommand: Command = {
  usage: `Usage: scenewright export FILE -o OUT [--node NAME]... [--allow DIR]...

Writes a scene, world or prefab as one GLB file, and warns of what glTF cannot hold.

  -o, --output OUT.glb          The file to write. Only a GLB is replaced
  -o, --output OUT.scene.json   A world or prefab as a three.js scene, with its sky and fog.
                                Only an earlier export is replaced
  --node NAME                   Only this node and what is below it, where it stands in the world.
                                NAME is a name or an id. Repeat the flag for several
  --allow DIR                   Embed linked files from DIR too. Otherwise they must be in the
                                current folder, or in FILE's folder, project or git repository`,

  async run(args) {
    const { values, positionals } = parseArguments(args, {
      output: { type: 'string', short: 'o' },
      node: { type: 'string', multiple: true },
      allow: { type: 'string', multiple: true },
    });
    const [file] = positionals;
    const { output = '', node: wanted, allow = [] } = values;
    if (!file || positionals.length > 1) throw new UsageError('Name one file to export.');
    const asScene = SCENE_NAME.test(output);
    if (!asScene && !/\.glb$/i.test(output))
      throw new UsageError('-o takes a file name that ends in .glb or .scene.json.');
    if (wanted?.includes('')) throw new UsageError('--node takes the name or id of a node.');
    const { format, nodes } = await about(file, async () => {
      const { format } = openFile(await readBytes(file));
      return { format, nodes: wanted?.map((name) => findNode(format, name)) };
    });
    const fence = new Fence([...allow, ...(await foldersAround(file))], () => false);
    if (asScene) {
      await writeScene(format, file, output, { nodes, fence });
      return 0;
    }
    await requireGlbOrNothing(file, output);
    await writeGlb(format, file, output, { nodes, fence });
    return 0;
  },
};

/** What stands for the editor's workspace. */
async function foldersAround(file: string): Promise<string[]> {
  const own = path.resolve(file, '..');
  const folders = ['.', own, path.resolve(own, (await findProject(assetsBeside(file))).root)];
  for (let folder = own; folder !== path.dirname(folder); folder = path.dirname(folder))
    if (fs.existsSync(path.join(folder, '.git'))) return [...folders, folder];
  return folders;
}
