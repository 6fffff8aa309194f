import fs from 'node:fs/promises';
import path from 'node:path';
import { messageOf, UserError } from '../../../core/errors';
import { codeOf } from '../../../core/node/atomic-write';
import { deferSignals, writeIfUnchanged } from '../../../core/node/locked-write';
import { isSameFile, realPathOf } from '../../../core/node/real-path';
import { parseArguments, printable, SWITCH, TEXTS, UsageError, type Command } from '../../../kit/cli/command';
import { creditMoves } from '../node/credit-files';
import { Moves, realEntryOf, stepsBelow, type Workspace } from '../node/files';
import { MovePlan } from '../node/move-plan';
import { writeAll } from '../node/write-all';
import { foldersAround, workspaceOf } from './disk-workspace';

const REASONS: Record<string, string> = {
  EXDEV: 'The new place is on another disk.',
  EACCES: 'You have no permission for that.',
  EPERM: 'You have no permission for that, or a program has it open.',
  EEXIST: 'A part of the new path is a file.',
  ENOTDIR: 'A part of the new path is a file.',
};

export const mvCommand: Command = {
  usage: `Usage: scenewright mv OLD NEW
       scenewright mv OLD... FOLDER

Renames or moves files or folders, and updates the links in every scene, world and prefab of
their git repository or Bloom project. Either all of that is done or none of it is.

  --search DIR   Update the documents under DIR too. It can be repeated
  --dry-run      Print what would be done, and change nothing
  --force        Go on though a document would be left broken`,

  async run(args) {
    const { values, positionals } = parseArguments(args, { 'dry-run': SWITCH, force: SWITCH, search: TEXTS });
    if (positionals.length < 2 || positionals.includes(''))
      throw new UsageError('Name what to move, and its new place.');
    const typed = await pairsFor(positionals.slice(0, -1), positionals.at(-1)!);
    const searched = await Promise.all((values.search ?? []).map(requireFolder));
    const folders = [...(await foldersAround(typed.flat())), ...searched];
    const [workspace, refusals] = [workspaceOf(folders), [] as string[]];
    const credits = await creditMoves(new Moves(typed), workspace, (message) => refusals.push(message));
    const moves = new Moves([...typed, ...credits]);
    const plan = await (await new MovePlan(moves, workspace, false).addFiles()).addMentions();
    const obstacles = [...refusals, ...plan.obstacles];
    if (obstacles.length && !values.force)
      throw new UserError([...obstacles, 'Nothing was moved. To move it all the same, add --force.'].join('\n'));

    if (!values['dry-run']) await carryOut(moves, plan, workspace);
    const [move, update] = values['dry-run'] ? ['Would move', 'Would update'] : ['Moved', 'Updated'];
    for (const [from, to] of moves.pairs)
      console.log(printable(`${move} ${workspace.show(from)} to ${workspace.show(to)}`));
    for (const { file } of plan.rewrites) console.log(printable(`${update} ${workspace.show(file)}`));
    for (const warning of [...obstacles, ...plan.warnings]) console.error(printable(`warning: ${warning}`));
    if (!plan.rewrites.length)
      console.error(
        printable(`No link needed a change under ${folders.join(', ')}. --search DIR looks elsewhere too.`),
      );
    return 0;
  },
};

const statOf = (file: string) => fs.lstat(file).catch(() => undefined);

const entryOf = (typed: string): Promise<string> => realEntryOf(path.resolve(typed));

async function requireFolder(typed: string): Promise<string> {
  if ((await fs.stat(typed).catch(() => undefined))?.isDirectory()) return realPathOf(typed);
  throw new UserError(`${typed}: There is no such folder. Check the path.`);
}

async function pairsFor(olds: readonly string[], destination: string): Promise<[string, string][]> {
  const isFolder = (await fs.stat(destination).catch(() => undefined))?.isDirectory();
  const pairs: [string, string][] = [];
  for (const old of olds) {
    if (!(await statOf(old))) throw new UserError(`${old}: There is no such file or folder. Check the path.`);
    const from = await entryOf(old);
    const differsInCase = async (to: string): Promise<boolean> =>
      from !== to && from.toLowerCase() === to.toLowerCase() && isSameFile(from, to);
    const named = await entryOf(destination);
    const goesInside = isFolder ? !(await differsInCase(named)) : olds.length > 1 || /[\\/]$/.test(destination);
    const to = goesInside ? path.join(await realPathOf(destination), path.basename(from)) : named;
    if (stepsBelow(from, to)?.length) throw new UserError(`${old}: A folder cannot be moved into itself.`);
    if (((await statOf(to)) && !(await differsInCase(to))) || pairs.some(([, taken]) => taken === to))
      throw new UserError(`${path.relative('.', to)} exists already, so nothing was moved. Choose another name.`);
    if (pairs.some(([other]) => stepsBelow(other, from) ?? stepsBelow(from, other)))
      throw new UsageError(`${old} is named twice, once with its folder. Name it once.`);
    const pointsTo = await fs.readlink(from).catch(() => undefined);
    if (pointsTo !== undefined && path.resolve(from, '..', pointsTo) !== path.resolve(to, '..', pointsTo))
      throw new UserError(`${old} is a relative symbolic link, and would lead nowhere from there. Make a new link.`);
    pairs.push([from, to]);
  }
  return pairs;
}

async function carryOut({ pairs }: Moves, { rewrites }: MovePlan, { show }: Workspace): Promise<void> {
  const undoings: (() => Promise<unknown>)[] = [];
  const resumeSignals = deferSignals();
  try {
    for (const [from, to] of pairs) {
      const refuse = (error: unknown): never => {
        throw new UserError(`${show(from)} cannot be moved. ${REASONS[codeOf(error)] ?? messageOf(error)}`);
      };
      for (const folder of await missingFoldersAbove(to)) {
        await fs.mkdir(folder).catch(refuse);
        undoings.push(() => fs.rmdir(folder));
      }
      await fs.rename(from, to).catch(refuse);
      undoings.push(() => fs.rename(to, from));
    }
    await writeAll(rewrites, writeIfUnchanged);
  } catch (error) {
    const failures: string[] = [];
    for (const undo of undoings.reverse()) await undo().catch((failure: unknown) => failures.push(messageOf(failure)));
    const outcome = failures.length ? `Not all could be put back: ${failures.join('. ')}` : 'Nothing was moved.';
    throw new UserError(`${messageOf(error)} ${outcome}`);
  } finally {
    resumeSignals();
  }
}

/** The outermost first. */
async function missingFoldersAbove(file: string): Promise<string[]> {
  const folder = path.dirname(file);
  return folder === file || (await statOf(folder)) ? [] : [...(await missingFoldersAbove(folder)), folder];
}
