// Edits that may lose something. Each first says what, and is one step of Undo.
import { UserError } from '../../../core/errors';
import { describeProblem, problemsIn } from '../../../core/model/world-format/repair';
import { isOldWorld, LATEST_VERSION, upgradeLosses } from '../../../core/model/world-format/versions';
import { askModal, plain } from '../../../kit/host/messages';
import type { SceneView } from '../../../kit/host/scene-view';

const MAX_LINES = 15;

/** @returns Whether the user agreed. It throws if the document has changed meanwhile, since the list may then be wrong. */
async function confirm({ document }: SceneView, question: string, lines: string[], action: string) {
  const { revision } = document;
  const shown =
    lines.length > MAX_LINES ? [...lines.slice(0, MAX_LINES), `…and ${lines.length - MAX_LINES} more`] : lines;
  const answer = await askModal(plain(question), plain(shown.join('\n')), action);
  if (answer) document.requireUnchangedSince(revision);
  return Boolean(answer);
}

export async function upgradeWorld(view: SceneView): Promise<void> {
  const format = view.document.file?.format;
  if (!format || !isOldWorld(format)) return;
  const losses = upgradeLosses(format);
  const question = `Upgrade to version ${LATEST_VERSION}? Its lights cannot hold the following, which would be dropped.`;
  if (!losses.length || (await confirm(view, question, losses, 'Upgrade'))) view.apply([{ kind: 'upgrade' }]);
}

export async function repairWorld(view: SceneView): Promise<void> {
  const format = view.document.file?.format;
  if (!format) return;
  const problems = problemsIn(format);
  const lines = problems.map(
    (problem) => `${describeProblem(format, problem)}. ${problem.repair?.description ?? 'Correct it in the text'}.`,
  );
  if (!problems.some(({ repair }) => repair)) throw new UserError(lines[0] ?? 'There is nothing to repair.');
  if (await confirm(view, `Repair this ${format.kind}, which Bloom would refuse?`, lines, 'Repair'))
    view.apply([{ kind: 'repair' }]);
}
