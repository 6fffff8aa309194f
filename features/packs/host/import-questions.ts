import * as vscode from 'vscode';
import { askModal, plain } from '../../../kit/host/messages';
import { IdTakenError, MissingFilesError, type ImportChoices } from '../node/library';

const KEEP_BOTH = 'Keep Both';

/** Runs an import again with each answer that it needs. @returns Nothing, if the user declines. */
export async function askingWhenNeeded<T>(
  add: (choices: ImportChoices) => Promise<T>,
  choices: ImportChoices = {},
): Promise<T | undefined> {
  try {
    return await add(choices);
  } catch (error) {
    const answer = await ask(error);
    return answer && askingWhenNeeded(add, { ...choices, ...answer });
  }
}

async function ask(error: unknown): Promise<ImportChoices | undefined> {
  if (error instanceof MissingFilesError)
    return (await vscode.window.showErrorMessage(plain(error.message), 'Import the Rest')) && { skipsMissing: true };
  if (!(error instanceof IdTakenError)) throw error;
  const { id, holder } = error;
  const fate = holder.origin === 'imported' ? 'deletes the one that you have' : 'hides the one that you have';
  const message = plain(`You have a pack with the id "${id}" already: "${holder.title}".`);
  const detail = `${KEEP_BOTH} gives the new pack another id. Replace ${fate}, and suits a new version of it.`;
  const answer = await askModal(message, detail, KEEP_BOTH, 'Replace');
  return answer && { ifTaken: answer === KEEP_BOTH ? 'keepBoth' : 'replace' };
}
