import fs from 'node:fs/promises';
import path from 'node:path';
import readline from 'node:readline/promises';
import { UserError } from '../core/errors';
import { Repository } from '../core/node/git';
import { describeSteps, setupSteps } from '../core/node/git-setup';
import { DIST, parseArguments, printable, SWITCH, UsageError, type Command } from '../kit/cli/command';

export const gitSetup: Command = {
  usage: `Usage: scenewright git-setup [FOLDER] [--yes]

Has "git diff" list a scene's changes by node, and "git merge" merge it by node, in the
repository that holds FOLDER. It shows what it will write, and asks first.

  -y, --yes       Write without asking
  --dry-run       Only show what would be written`,

  async run(args) {
    const { values, positionals } = parseArguments(args, { yes: { ...SWITCH, short: 'y' }, 'dry-run': SWITCH });
    if (positionals.length > 1) throw new UsageError('Name one folder.');
    const folder = path.resolve(positionals[0] ?? '.');
    const repository =
      (await fs.stat(folder).catch(() => undefined))?.isDirectory() && (await Repository.around(folder));
    if (!repository)
      throw new UserError(`${folder} is not a folder in a git repository. Check the path, or run "git init".`);
    const steps = await setupSteps(repository, DIST);
    if (!steps.length) return (console.log('This repository is set up already.'), 0);
    console.log(printable(`In ${repository.root}, this will write:\n\n${describeSteps(steps)}\n`));
    if (values['dry-run']) return 0;
    if (!values.yes && !(await confirms()))
      throw new UserError('Nothing was written. Add --yes to write without being asked.');
    for (const step of steps) await step.write();
    console.log('Done. Commit .gitattributes. Each clone needs this set-up once.');
    return 0;
  },
};

async function confirms(): Promise<boolean> {
  if (!process.stdin.isTTY) return false;
  const terminal = readline.createInterface(process.stdin, process.stderr);
  const answer = await terminal.question('Write these? [y/N] ').catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
