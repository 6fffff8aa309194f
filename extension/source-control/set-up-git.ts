import * as vscode from 'vscode';
import { UserError } from '../../core/errors';
import type { Repository } from '../../core/node/git';
import { describeSteps, setupSteps } from '../../core/node/git-setup';
import { quickPick } from '../../kit/host/dialogs';
import { showInfo } from '../../kit/host/messages';
import { repositoryOf, requireTrust, workspaceRepositories } from './repositories';

/** @param file The active file, whose repository is meant. */
export async function setUpGit(dist: string, file: vscode.Uri | undefined): Promise<void> {
  requireTrust();
  const repository = (file && (await repositoryOf(file))) ?? (await chooseRepository());
  if (!repository) return;
  const steps = await setupSteps(repository, dist);
  if (!steps.length) return showInfo('Git is set up for scenes in this repository already.');
  const detail = `In ${repository.root}, this will write:\n\n${describeSteps(steps)}`;
  const question = 'Have git diff and merge scenes by node?';
  if (!(await vscode.window.showInformationMessage(question, { modal: true, detail }, 'Set Up'))) return;
  for (const step of steps) await step.write();
  showInfo('Git is set up. Commit .gitattributes. Each clone needs this set-up once.');
}

async function chooseRepository(): Promise<Repository | undefined> {
  const repositories = await workspaceRepositories();
  if (!repositories.length) throw new UserError('Open a git repository, or a scene in one, first.');
  if (repositories.length === 1) return repositories[0];
  const rows = repositories.map((repository) => ({ label: repository.root, repository }));
  return (await quickPick(rows, { placeholder: 'Choose a repository' }))?.repository;
}
