import path from 'node:path';
import * as vscode from 'vscode';
import { toUtf8 } from '../../../core/document/bytes';
import { decodeFile, encodeFile } from '../../../core/document/encoding';
import { UserError } from '../../../core/errors';
import type { Provenance } from '../../../core/model/credits/provenance';
import { askModal, showInfo, showNotes } from '../../../kit/host/messages';
import { uriIn } from '../../../kit/host/project-files';
import type { SceneView } from '../../../kit/host/scene-view';
import { assetsOf, readIfPresent, writeWithFolder } from '../../../kit/host/workspace-files';
import { openTextOf } from '../../script/host';
import { CREDITS_FILE, CreditsUpdate, withEntities } from '../model/credits';
import { creditsUsedBy } from '../model/used-credits';
import { homeOf } from './using';

const MAX_ROWS_SHOWN = 8;
const KEEP_ROWS = 'Keep Them Below';

/** The text of CREDITS.md, wherever the latest is, and the way to change it there. */
interface CreditsText {
  text: string;
  write(text: string): Promise<void>;
}

export async function writeCredits(view: SceneView): Promise<void> {
  const { uri, name, file } = view.document;
  if (!file) return;
  if (uri.scheme === 'untitled') throw new UserError(`Save it first, so that ${CREDITS_FILE} has a folder.`);
  const home = await homeOf(view);
  const [target, { items, unread }] = [
    uriIn(home, CREDITS_FILE),
    await creditsUsedBy(view.document.format!, assetsOf(uri)),
  ];
  showNotes(
    unread.map(
      (link) => `${link} cannot be read, so the credits lack what it states. Restore it, and write them again.`,
    ),
  );
  if (!items.length && !(await creditsAt(target)).text) return showInfo(`${name} uses nothing that states a credit.`);
  if (await update(target, path.posix.relative(uriIn(home, '.').path, uri.path), items))
    await vscode.window.showTextDocument(target, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
}

/** @returns False, if the user cancels. */
async function update(target: vscode.Uri, documentName: string, items: readonly Provenance[]): Promise<boolean> {
  const credits = await creditsAt(target);
  const change = new CreditsUpdate(credits.text, documentName, items);
  const answer = change.doubtful.length ? await askAbout(change.doubtful) : KEEP_ROWS;
  if (!answer) return false;
  // It may have been edited while the question was open.
  if ((await creditsAt(target)).text !== credits.text) return update(target, documentName, items);
  const text = change.text(answer === KEEP_ROWS);
  if (text !== credits.text) await credits.write(text);
  return true;
}

function askAbout(rows: readonly string[]): Thenable<string | undefined> {
  const more = rows.length > MAX_ROWS_SHOWN ? [`And ${rows.length - MAX_ROWS_SHOWN} more.`] : [];
  const message = `These rows of ${CREDITS_FILE} no longer match the document. Remove them, unless you wrote them yourself.`;
  return askModal(message, [...rows.slice(0, MAX_ROWS_SHOWN), ...more].join('\n'), KEEP_ROWS, 'Remove Them');
}

/** VS Code keeps a file's text for minutes after it has changed or gone, so its copy counts only while it is unsaved. */
async function creditsAt(uri: vscode.Uri): Promise<CreditsText> {
  const open = openTextOf(uri);
  if (open?.isDirty) return { text: open.getText(), write: (text) => replaceText(open, text) };
  const { text, encoding } = decodeFile((await readIfPresent(uri)) ?? new Uint8Array());
  // Bytes that are not UTF-8 may be in any code page. They go back as they are, and Markdown has entities for ours.
  const inCodePage = (changed: string): string => {
    const kept = new Set(text.split(/\r?\n/));
    return changed.replace(/[^\r\n]+/g, (line) => (kept.has(line) ? line : withEntities(line)));
  };
  const write = (changed: string): Promise<void> =>
    writeWithFolder(
      uri,
      encodeFile(toUtf8(encoding.charset === 'windows-1252' ? inCodePage(changed) : changed), encoding),
    );
  return { text, write };
}

async function replaceText(document: vscode.TextDocument, text: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, new vscode.Range(0, 0, document.lineCount, 0), text);
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new UserError(`${CREDITS_FILE} could not be changed. Make it writable.`);
}
