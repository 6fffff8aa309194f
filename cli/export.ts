import { openStored } from '../core/archive/open';
import { SCENE_NAME } from '../core/model/formats/open';
import { EXPORTED_SCENE, GLB } from '../core/model/output-kinds';
import { Inputs } from '../core/node/inputs';
import { allowlistAround, explainRefusal } from '../kit/cli/allowlists';
import { about, OUTPUT, parseArguments, readBytes, SWITCH, TEXTS, UsageError, type Command } from '../kit/cli/command';
import { writeGlb, writeScene } from '../kit/cli/converting';
import { findNode } from '../core/model/nodes/find-node';
import { expandFormat } from '../core/prefabs/expand';
import { checkOutput } from '../kit/cli/outputs';

export const exportCommand: Command = {
  usage: `Usage: scenewright export FILE -o OUT [--compress] [--node NAME]... [--allow DIR]...

Writes a scene, world or prefab as one file, and warns of what is left out.

  -o, --output OUT.glb          The file to write. Only a GLB is replaced
  -o, --output OUT.scene.json   A scene that three.js's ObjectLoader loads whole, with its models,
                                images and sky inside. Only an earlier export is replaced
  --compress                    Compress the GLB with meshopt. Its loader then needs MeshoptDecoder
  --node NAME                   Only this node and what is below it, where it stands in the world.
                                NAME is a name or an id. Repeat the flag for several
  --allow DIR                   Embed linked files from DIR too. Otherwise they must be in the
                                current folder, or in FILE's folder, project or git repository`,

  async run(args) {
    const { values, positionals } = parseArguments(args, {
      output: OUTPUT,
      node: TEXTS,
      allow: TEXTS,
      compress: SWITCH,
    });
    const [file] = positionals;
    const { output = '', node: wanted, allow = [], compress: isCompressed } = values;
    if (!file || positionals.length > 1) throw new UsageError('Name one file to export.');
    const asScene = SCENE_NAME.test(output);
    if (!asScene && !/\.glb$/i.test(output))
      throw new UsageError('-o takes a file name that ends in .glb or .scene.json.');
    if (asScene && isCompressed) throw new UsageError('--compress is for a GLB. Give -o a name that ends in .glb.');
    if (wanted?.includes('')) throw new UsageError('--node takes the name or id of a node.');
    const stored = await about(file, async () => (await openStored(await readBytes(file))).format);
    const allowlist = await allowlistAround(file, allow);
    const inputs = new Inputs([file]);
    const { format, nodes } = await about(file, async () => {
      const format = await allowlist.around(expandFormat(stored, inputs.assetsBeside(file, allowlist)), explainRefusal);
      return { format, nodes: wanted?.map((name) => findNode(format, name)) };
    });
    await inputs.addUsedBy(format, file);
    await checkOutput(output, asScene ? EXPORTED_SCENE : GLB, inputs);
    await (asScene ? writeScene : writeGlb)(format, file, output, { inputs, nodes, allowlist, isCompressed });
    return 0;
  },
};
