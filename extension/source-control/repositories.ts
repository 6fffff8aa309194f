import path from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../core/errors';
import { Repository } from '../../core/node/git';
import { nameOf, watchFolder } from '../../kit/host/workspace-files';

interface GitExtension {
  getAPI(version: 1): { git: { path: string } };
}

/** The program that VS Code's own source control has found, which need not be on the PATH. */
async function gitProgram(): Promise<string> {
  try {
    return (await vscode.extensions.getExtension<GitExtension>('vscode.git')!.activate()).getAPI(1).git.path;
  } catch {
    return 'git';
  }
}

/** Undefined in an untrusted workspace, because a repository's settings can make git run programs. */
async function repositoryAt(folder: vscode.Uri): Promise<Repository | undefined> {
  if (folder.scheme !== 'file' || !vscode.workspace.isTrusted) return undefined;
  return Repository.around(folder.fsPath, await gitProgram());
}

export const repositoryOf = (file: vscode.Uri): Promise<Repository | undefined> =>
  repositoryAt(vscode.Uri.joinPath(file, '..'));

export function requireTrust(): void {
  if (!vscode.workspace.isTrusted)
    throw new UserError('Git is used only in a trusted workspace. Run "Workspaces: Manage Workspace Trust".');
}

export async function requireRepository(file: vscode.Uri): Promise<Repository> {
  requireTrust();
  const repository = await repositoryOf(file);
  if (repository) return repository;
  throw new UserError(
    `${nameOf(file)} is not in a git repository. "Scenewright: Review Changes Against…" compares it with another file.`,
  );
}

export async function workspaceRepositories(): Promise<Repository[]> {
  const found = await Promise.all((vscode.workspace.workspaceFolders ?? []).map(({ uri }) => repositoryAt(uri)));
  return [...new Map(found.flatMap((one) => (one ? [[one.root, one]] : []))).values()];
}

export const fileIn = ({ root }: Repository, name: string): vscode.Uri => vscode.Uri.file(path.join(root, name));

/** Whether git is waiting for the file to be merged. */
export const isUnmerged = async (repository: Repository | undefined, file: vscode.Uri): Promise<boolean> =>
  Boolean((await repository?.unmergedNames(repository.nameOf(file.fsPath)))?.length);

/** Calls `listener` after a commit, a checkout, a merge or staging. */
export function watchRepository({ stateFolder }: Repository, listener: () => void): vscode.Disposable {
  return vscode.Disposable.from(
    watchFolder(vscode.Uri.file(stateFolder), (file) => /(^index|HEAD)$/.test(nameOf(file)) && listener()),
    // The watcher can miss a change, as it does on a network drive.
    vscode.window.onDidChangeWindowState(({ focused }) => focused && listener()),
  );
}
