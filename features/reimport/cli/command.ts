import { UserError } from '../../../core/errors';
import { openFile } from '../../../core/model/formats/open';
import { findNode } from '../../../core/model/nodes/find-node';
import { labelOf, nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { assetsBeside } from '../../../core/node/disk-assets';
import { ExpandedFile } from '../../../core/prefabs/expanded-file';
import {
  about,
  parseArguments,
  printable,
  readBytes,
  SWITCH,
  TEXT,
  TEXTS,
  UsageError,
  type Command,
} from '../../../kit/cli/command';
import { printWarnings } from '../../../kit/cli/converting';
import { writeDocument } from '../../../kit/cli/outputs';
import { isModel, sourceOf } from '../imported-models';
import { isInPrefab } from '../node/merge';
import { intentFromDisk } from './from-disk';

const FLAGS = { from: TEXT, scene: TEXT, variant: TEXT, reset: SWITCH, allow: TEXTS };

export const reimportCommand: Command = {
  usage: `Usage: scenewright reimport FILE [NODE...]

Reads the files of a scene's imported models again, and keeps what was authored on them.
Without NODE, it takes every model that names its file.

  --from MODEL     Read this file, and name it from now on
  --scene NAME     Take this scene of a glTF file, and not the one chosen before
  --variant NAME   Take this material variant. An empty name takes the default materials
  --reset          Give up changes to parts and materials. Components and added nodes are kept
  --allow DIR      Read models and their files from DIR too`,

  async run(args) {
    const { values, positionals } = parseArguments(args, FLAGS);
    const [file, ...names] = positionals;
    if (!file) throw new UsageError('Name a scene.');
    const single = ['from', 'scene', 'variant'].find((flag) => flag in values);
    if (single && names.length !== 1) throw new UsageError(`--${single} is for one model. Name its node.`);

    let [lines, warnings] = [[] as string[], new Set<string>()];
    await writeDocument({ from: file }, (current) =>
      about(file, async () => {
        [lines, warnings] = [[], new Set()];
        const opened = await ExpandedFile.open(openFile(current ?? (await readBytes(file))), assetsBeside(file));
        const { format } = opened;
        const warn = (message: string): void => void warnings.add(message);
        for (const { handle } of names.length
          ? new Set(names.map((name) => findNode(format, name)))
          : allModels(format)) {
          const node = format.tree.find(handle)!;
          const { edit, notes } = opened.edit([await intentFromDisk({ file, format, node, warn }, values)]);
          notes.forEach(warn);
          const model = format.tree.find(handle)!;
          const source = values.from ?? sourceOf(model);
          lines.push(
            `${labelOf(format, model)} ${edit.changes.length ? 'was re-imported from' : 'already matches'} ${source}`,
          );
        }
        return opened.stored.document.bytes();
      }),
    );
    printWarnings(file, [...warnings]);
    for (const line of lines) console.log(printable(line));
    return 0;
  },
};

function allModels(format: Format): Node[] {
  const models = nodesUnder(format).filter((node) => isModel(format, node) && sourceOf(node) && !isInPrefab(node));
  if (!models.length)
    throw new UserError('It has no imported model that names its file. Name a node, and give --from.');
  return models;
}
