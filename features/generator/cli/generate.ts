import path from 'node:path';
import { openStored } from '../../../core/archive/open';
import { UserError } from '../../../core/errors';
import { entriesOf } from '../../../core/model/components/component';
import type { Intent } from '../../../core/model/intents';
import { labelOf, nodeFor, type Format, type Node } from '../../../core/model/nodes/format';
import { isPart } from '../../../core/model/nodes/instances';
import { assetsBeside } from '../../../core/node/disk-assets';
import { ExpandedFile } from '../../../core/prefabs/expanded-file';
import {
  about,
  OUTPUT,
  parseArguments,
  readBytes,
  TEXT,
  TEXTS,
  UsageError,
  type Command,
} from '../../../kit/cli/command';
import { EpisodeLog } from '../../../kit/cli/episode-log';
import { splitAssignment, valueFor } from '../../../kit/cli/flag-values';
import { writeDocument } from '../../../kit/cli/outputs';
import { spawnPlayerFor } from '../../../kit/cli/spawn-player';
import { generator } from '../model/component';
import { DEFAULT_GENERATOR_TIMEOUT } from '../model/limits';
import { generatorsIn } from '../model/output';
import { generate, type Settings } from '../model/run';

export const generateCommand: Command = {
  usage: `Usage: scenewright generate FILE [--set NAME=VALUE]... [-o OUT]

Runs the scene's generators, and stores what they make. If one fails, nothing is written.

  --set NAME=VALUE       Store a parameter in each generator that has it, first
  -o, --output OUT       Write to OUT, and leave FILE as it is. Only a scene is replaced
  --script-timeout S     Stop a generator that takes longer (default ${DEFAULT_GENERATOR_TIMEOUT})
  --wheels DIR           Let generators import the .whl files in this folder`,

  async run(args) {
    const flags = { set: TEXTS, output: OUTPUT, wheels: TEXT, 'script-timeout': TEXT };
    const { values, positionals } = parseArguments(args, flags);
    const [file, scriptTimeout] = [positionals[0], Number(values['script-timeout'] ?? DEFAULT_GENERATOR_TIMEOUT)];
    if (!file || positionals.length > 1) throw new UsageError('Name one scene.');
    if (values.output === '') throw new UsageError('-o takes the name of a file.');
    if (!(scriptTimeout > 0 && scriptTimeout <= 1e6))
      throw new UsageError('--script-timeout takes a number of seconds.');

    const settings = { scriptTimeout, wheelFolder: values.wheels && path.resolve(values.wheels) };

    const generated = async (current?: Uint8Array): Promise<Uint8Array> => {
      const opened = await ExpandedFile.open(await openStored(current ?? (await readBytes(file))), assetsBeside(file));
      // A prefab's generators run in its own file.
      const nodes = generatorsIn(opened.format).filter(({ value }) => !isPart(value));
      if (!nodes.length) throw new UserError('It has no generator. Add one to the scene or a group in the editor.');
      const parameters = (values.set ?? []).flatMap((assignment) => intentsFor(assignment, opened.format, nodes));
      opened.edit(parameters);
      for (const { handle } of nodes)
        opened.edit([await runOne(file, opened.format, nodeFor(opened.format, handle), settings)]);
      return opened.stored.document.bytes();
    };
    await writeDocument({ from: file, to: values.output }, (current) => about(file, () => generated(current)));
    return 0;
  },
};

function intentsFor(assignment: string, format: Format, nodes: readonly Node[]): Intent[] {
  const { key: name, typed } = splitAssignment(assignment, 'NAME');
  const owners = nodes.map((node) => ({ node: node.handle, fields: generator.fieldsOf(entriesOf(format, node)) }));
  const takers = owners.filter(({ fields }) => Object.hasOwn(fields, name));
  if (!takers.length) {
    const known = [...new Set(owners.flatMap(({ fields }) => Object.keys(fields)))];
    throw new UsageError(`No generator has a parameter "${name}". There are: ${known.join(', ') || 'none'}.`);
  }
  const intent = { kind: 'field', component: generator.key, field: name } as const;
  return takers.map(({ node, fields }) => ({ ...intent, node, value: valueFor(fields[name]!, typed) }));
}

async function runOne(file: string, format: Format, node: Node, settings: Settings): Promise<Intent> {
  const log = new EpisodeLog(file);
  // The failure itself is reported below, once.
  const player = spawnPlayerFor(file, (entry) => entry.level !== 'error' && log.write(entry));
  try {
    return await generate(format, node, player, settings);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`"${labelOf(format, node)}" was not generated, so nothing was written. ${error.message}`);
  } finally {
    player.end('The generator has finished.');
    log.close();
  }
}
