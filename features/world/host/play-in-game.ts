import * as vscode from 'vscode';
import { UserError } from '../../../core/errors';
import { askForTrust } from '../../../kit/host/messages';
import { projectAround, uriIn } from '../../../kit/host/project-files';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { editorTabsOf, waitFor } from '../../../kit/host/text-view';
import { exists, sameUri, writeWithFolder } from '../../../kit/host/workspace-files';
import { playtestOf } from '../model/playtest';

const NAME = 'Play in Game';
const SOURCE = 'Scenewright';
const MAX_START_MILLISECONDS = 30_000;

/** Starts the project's own game on the world as it is now. The world's file is not touched. */
export async function playInGame(document: SceneDocument): Promise<void> {
  if (!vscode.workspace.isTrusted) return askForTrust("Play in Game runs the project's playCommand");
  const project = await projectAround(document.uri);
  if (!document.file) return;
  const { program, args, ref } = playtestOf(document.file.format, project);
  // Bloom reads plain UTF-8, however the file was saved.
  const bytes = document.file.document.utf8();
  const [root, scratch] = [uriIn(project, '.'), uriIn(project, ref)];
  if (root.scheme !== 'file') throw new UserError('Play in Game needs a project that is on a disk.');
  if (sameUri(scratch, document.uri))
    throw new UserError('This is the copy that Play in Game writes. Play its original.');
  // A name with no slash is looked up on the PATH.
  const file = /[\\/]/.test(program) ? uriIn(project, program) : undefined;
  if (file && !(await exists(file)) && !(await exists(file.with({ path: `${file.path}.exe` }))))
    throw new UserError(`The playCommand "${program}" was not found. Build the game, and name one program there.`);

  await stopLastGame();
  await writeWithFolder(scratch, bytes);
  const execution = new vscode.ProcessExecution(file?.fsPath ?? program, args, { cwd: root.fsPath });
  const scope = vscode.workspace.getWorkspaceFolder(root) ?? vscode.TaskScope.Workspace;
  const task = new vscode.Task({ type: 'process' }, scope, NAME, SOURCE, execution, []);
  task.presentationOptions = { clear: true, showReuseMessage: false };
  keepUnsaved(document);
  await vscode.tasks.executeTask(task);
}

/** By default VS Code saves every editor before a task, and trying a change in the game must not store it. */
function keepUnsaved(document: SceneDocument): void {
  const savesAll = vscode.workspace.getConfiguration('task').get('saveBeforeRun') === 'always';
  if (!savesAll || !editorTabsOf(document.uri).some(({ isDirty }) => isDirty)) return;
  document.skipsNextSave = true;
  void waitFor(vscode.tasks.onDidStartTask, () => true, MAX_START_MILLISECONDS).then(
    () => (document.skipsNextSave = false),
  );
}

/** VS Code would not start the task while it is running. */
function stopLastGame(): Promise<void> {
  const running = vscode.tasks.taskExecutions.find(({ task }) => task.name === NAME && task.source === SOURCE);
  return new Promise((resolve) => {
    if (!running) return resolve();
    const ending = vscode.tasks.onDidEndTask(({ execution }) => {
      if (execution !== running) return;
      ending.dispose();
      resolve();
    });
    running.terminate();
  });
}
