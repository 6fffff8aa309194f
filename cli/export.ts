import { openFile } from '../core/formats/open';
import { about, parseArguments, readBytes, UsageError, type Command } from './command';
import { requireGlbOrNothing, writeGlb } from './converting';
import { findNode } from './find-node';

export const exportCommand: Command = {
  usage: `Usage: scenewright export FILE -o OUT.glb [--node NAME]...

Writes a scene, world or prefab as one GLB file, and warns of what glTF cannot hold.

  -o, --output OUT.glb   The file to write. Only a GLB is replaced
  --node NAME            Only this node and what is below it, where it stands in the world.
                         NAME is a name or an id. Repeat the flag for several`,

  async run(args) {
    const { values, positionals } = parseArguments(args, {
      output: { type: 'string', short: 'o' },
      node: { type: 'string', multiple: true },
    });
    const [file] = positionals;
    const { output = '', node: wanted } = values;
    if (!file || positionals.length > 1) throw new UsageError('Name one file to export.');
    if (!/\.glb$/i.test(output)) throw new UsageError('-o takes a file name that ends in .glb.');
    if (wanted?.includes('')) throw new UsageError('--node takes the name or id of a node.');
    const { format, nodes } = await about(file, async () => {
      const { format } = openFile(await readBytes(file));
      return { format, nodes: wanted?.map((name) => findNode(format, name)) };
    });
    await requireGlbOrNothing(file, output);
    await writeGlb(format, file, output, nodes);
    return 0;
  },
};
