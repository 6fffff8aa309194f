#!/usr/bin/env node
import path from 'node:path';
import { messageOf, UserError } from '../core/errors';
import { Repository } from '../core/node/git';
import { replaceUnsafeDriver } from '../core/node/git-setup';
import { DIST, printable, UsageError } from '../kit/cli/command';
import { CLI_COMMANDS, type CommandEntry } from '../kit/cli/extension-points';
import { version } from '../package.json';
import '../registry/cli';

// prettier-ignore
const COMMANDS: CommandEntry[] = [
  { name: 'play', overview: ['FILE', 'Play a scene or world with no window'], load: async () => (await import('./play')).play },
  { name: 'check', overview: ['PATH...', 'Validate scenes, worlds, prefabs and packs'], load: async () => (await import('./check')).check },
  { name: 'set', overview: ['FILE NODE KEY=VALUE...', 'Change one node, and nothing else in the file'], load: async () => (await import('./set')).set },
  { name: 'import', overview: ['MODEL -o OUT', 'Add a model to a scene, or convert it to GLB'], load: async () => (await import('./import')).importCommand },
  { name: 'export', overview: ['FILE -o OUT', 'Write a scene or world as one GLB or scene file'], load: async () => (await import('./export')).exportCommand },
  { name: 'screenshot', overview: ['FILE -o OUT.png', 'Draw a scene or world, or time its frames'], load: async () => (await import('./screenshot')).screenshot },
  ...CLI_COMMANDS.all,
  { name: 'diff', overview: ['OLD NEW', 'List what has changed, by node'], load: async () => (await import('./diff')).diffCommand },
  { name: 'merge', overview: ['BASE OURS THEIRS', 'Merge two edited versions of a file'], load: async () => (await import('./merge')).mergeCommand },
  { name: 'git-setup', overview: ['[FOLDER]', 'Have git diff and merge scenes this way'], load: async () => (await import('./git-setup')).gitSetup },
];

const OVERVIEW = `Usage: scenewright COMMAND ...

${COMMANDS.map(({ name, overview: [synopsis, summary] }) => `  ${`${name} ${synopsis}`.padEnd(28)} ${summary}`).join('\n')}

Run "scenewright COMMAND --help" for a command's options.`;

/** What a shell reports for any program whose reader, such as `head`, leaves early. */
const SIGPIPE_EXIT_CODE = 141;

const isHelp = (word: string): boolean => word === '--help' || word === '-h';

/** Replaces an unsafe git driver, as the extension does when it starts. Its failure must not fail the command. */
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
    const command = await COMMANDS.find((each) => each.name === name)?.load();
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
  if (error.code === 'EPIPE') process.exit(SIGPIPE_EXIT_CODE);
  console.error(`The output could not be written. ${error.message}`);
  process.exit(1);
});
process.stderr.on('error', () => {});
process.exitCode = await main(process.argv.slice(2));
