#!/usr/bin/env node
import path from 'node:path';
import { messageOf, UserError } from '../core/errors';
import { Repository } from '../core/node/git';
import { replaceUnsafeDriver } from '../core/node/git-setup';
import { version } from '../package.json';
import { DIST, printable, UsageError, type Command } from '../kit/cli/command';

const COMMANDS = new Map<string, () => Promise<Command>>([
  ['play', async () => (await import('./play')).play],
  ['check', async () => (await import('../kit/cli/check')).check],
  ['set', async () => (await import('./set')).set],
  ['generate', async () => (await import('../features/generator/cli/generate')).generateCommand],
  ['import', async () => (await import('./import')).importCommand],
  ['export', async () => (await import('./export')).exportCommand],
  ['screenshot', async () => (await import('./screenshot')).screenshot],
  ['pack', async () => (await import('../features/packs/cli/pack')).pack],
  ['diff', async () => (await import('./diff')).diffCommand],
  ['merge', async () => (await import('./merge')).mergeCommand],
  ['git-setup', async () => (await import('./git-setup')).gitSetup],
]);

const OVERVIEW = `Usage: scenewright COMMAND ...

  play FILE                    Play a scene or world with no window
  check PATH...                Validate scenes, worlds, prefabs and packs
  set FILE NODE KEY=VALUE...   Change one node, and nothing else in the file
  generate FILE                Run a scene's generators
  import MODEL -o OUT          Add a model to a scene, or convert it to GLB
  export FILE -o OUT.glb       Write a scene or world as GLB
  screenshot FILE -o OUT.png   Draw a scene or world, or time its frames
  pack build DIR -o OUT.zip    Make an object pack of a folder of models
  diff OLD NEW                 List what has changed, by node
  merge BASE OURS THEIRS       Merge two edited versions of a file
  git-setup [FOLDER]           Have git diff and merge scenes this way

Run "scenewright COMMAND --help" for a command's options.`;

/** What a shell reports for any program whose reader, such as `head`, leaves early. */
const READER_LEFT = 141;

const isHelp = (word: string): boolean => word === '--help' || word === '-h';

/** The extension does this when it starts, but not everyone has it. A failure is no concern of the command at hand. */
async function secureRepositories(args: string[]): Promise<void> {
  const file = args.find((word) => /\.json$/i.test(word));
  for (const folder of new Set(['.', path.dirname(file ?? '.')])) {
    const repository = await Repository.around(path.resolve(folder));
    if (repository) await replaceUnsafeDriver(repository, DIST);
  }
}

async function main([name, ...args]: string[]): Promise<number> {
  let [usage, failureCode] = [OVERVIEW, 1];
  const print = (text: string): number => (console.log(text), 0);
  try {
    if (name === '--version') return print(version);
    if (name === 'help' || isHelp(name ?? '')) return print(usage);
    const command = await COMMANDS.get(name ?? '')?.();
    if (!command) throw new UsageError(name ? `There is no command "${name}".` : 'Name a command.');
    ({ usage, failureCode = 1 } = command);
    const flags = args.includes('--') ? args.slice(0, args.indexOf('--')) : args;
    if (flags.some(isHelp)) return print(usage);
    if (name !== 'git-setup') await secureRepositories(args).catch(() => {});
    return await command.run(args);
  } catch (error) {
    if (!(error instanceof UserError) && failureCode === 1) throw error;
    console.error(printable(error instanceof UsageError ? `${error.message}\n\n${usage}` : messageOf(error)));
    return error instanceof UsageError ? 2 : failureCode;
  }
}

// Never 0, or a pipeline would take a run that was cut short for a clean one.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit(READER_LEFT);
  console.error(`The output could not be written. ${error.message}`);
  process.exit(1);
});
process.stderr.on('error', () => {});
process.exitCode = await main(process.argv.slice(2));
