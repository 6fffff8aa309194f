import * as vscode from 'vscode';
import { UserError } from '../../core/errors';
import { INDEX, type Repository } from '../../core/node/git';
import { quickPick } from '../../kit/host/dialogs';
import { escapeIcons } from '../../kit/host/messages';
import { nameOf } from '../../kit/host/workspace-files';
import { fileIn, repositoryOf } from './repositories';
import type { Version } from './versions';

type Row = vscode.QuickPickItem & { pick?: () => Version | Promise<Version | undefined> };

export async function pickVersion(file: vscode.Uri, placeholder: string): Promise<Version | undefined> {
  const repository = await repositoryOf(file);
  const rows: Row[] = [
    { label: '$(edit) Working Tree', description: 'With unsaved edits', pick: () => ({ file }) },
    { label: '$(file) Another File…', pick: () => pickFile(file) },
  ];
  if (repository) {
    const commits = await repository.history(repository.nameOf(file.fsPath));
    rows.unshift(
      { label: '$(git-commit) HEAD', description: 'The last commit', pick: () => ({ file, ref: 'HEAD' }) },
      { label: '$(check) Index', description: 'What is staged', pick: () => ({ file, ref: INDEX }) },
    );
    rows.push(
      { label: '$(git-branch) Branch, Tag or Commit…', pick: () => askForRef(repository, file) },
      { label: `Commits that changed ${nameOf(file)}`, kind: vscode.QuickPickItemKind.Separator },
      ...commits.map(({ hash, short, subject, author, age, name }) => ({
        label: escapeIcons(subject),
        description: escapeIcons(`${short} · ${author} · ${age}`),
        pick: () => ({ file: fileIn(repository, name), ref: hash }),
      })),
    );
  }
  return (await quickPick(rows, { placeholder, matchOnDescription: true }))?.pick?.();
}

async function pickFile(beside: vscode.Uri): Promise<Version | undefined> {
  const [defaultUri, filters] = [vscode.Uri.joinPath(beside, '..'), { 'Scenes and worlds': ['json'] }];
  const [file] = (await vscode.window.showOpenDialog({ title: 'Compare With', defaultUri, filters })) ?? [];
  return file && { file };
}

async function askForRef(repository: Repository, file: vscode.Uri): Promise<Version | undefined> {
  const options = { prompt: 'A branch, tag or commit', placeHolder: 'main, v1.2 or HEAD~3' };
  const ref = (await vscode.window.showInputBox({ ...options, ignoreFocusOut: true }))?.trim();
  if (ref && !(await repository.commitOf(ref)))
    throw new UserError(`This repository has no branch, tag or commit called "${ref}".`);
  return ref ? { file, ref } : undefined;
}
