// Updates links after a rename or a move in VS Code. Its Undo is a move too, so the links follow that back.
import * as vscode from 'vscode';
import { fromUtf8, sameBytes, toUtf8 } from '../../../core/document/bytes';
import { messageOf, UserError } from '../../../core/errors';
import { extensionOf } from '../../../core/model/files/asset-kinds';
import type { StoredText } from '../../../core/model/links';
import { serialQueue } from '../../../core/serial-queue';
import { askModal, plain, showInfo, showNotes, showWarning } from '../../../kit/host/messages';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { settingFor } from '../../../kit/host/settings';
import { nameOf, replaceFile } from '../../../kit/host/workspace-files';
import { creditMoves } from '../node/credit-files';
import { Moves } from '../node/files';
import { MovePlan, setLinks } from '../node/move-plan';
import { writeAll } from '../node/write-all';
import { HostWorkspace } from './workspace';

type Renames = vscode.FileRenameEvent['files'];

const [UPDATE, TRY_AGAIN, MOVE_BACK] = ['Update Links', 'Try Again', 'Move Back'];
const MAX_NAMES = 3;

/** The moves whose links have yet to follow. A plan covers them all, since the files are where the last has left them. */
const waiting: Renames[number][] = [];
const inTurn = serialQueue();

export function followMoves(renames: Renames): void {
  waiting.push(...renames);
  void inTurn(async () => {
    const [first] = waiting;
    if (!first) return;
    const update = new LinkUpdate(new HostWorkspace(first.newUri));
    try {
      await update.run(settingFor(first.newUri, 'updateLinksOnFileMove'));
    } catch (error) {
      // A later move may have taken a file from under this update, and the next one covers both.
      if (waiting.length > update.renames.length) return;
      void offerRemedies(update.renames, error);
    }
    waiting.splice(0, update.renames.length);
  });
}

async function offerRemedies(renames: Renames, error: unknown): Promise<void> {
  const message = `The links to ${nameOf(renames[0]!.newUri)} were not updated. ${messageOf(error)}`;
  const choice = await vscode.window.showErrorMessage(plain(message), TRY_AGAIN, MOVE_BACK);
  if (choice === TRY_AGAIN) followMoves(renames);
  if (choice !== MOVE_BACK) return;
  const edit = new vscode.WorkspaceEdit();
  for (const { oldUri, newUri } of renames.toReversed()) edit.renameFile(newUri, oldUri);
  if (!(await vscode.workspace.applyEdit(edit))) showWarning(`${nameOf(renames[0]!.newUri)} could not be moved back.`);
}

/** A file with unsaved edits gets the new links as one more edit. Any other is written, and its tabs follow it. */
class LinkUpdate {
  renames: Renames = [...waiting];
  private plan!: MovePlan;
  private readonly edits = new Map<SceneDocument, StoredText[]>();
  private readonly texts = new Map<vscode.TextDocument, string>();
  /** One for each thing that the plan has read and the user can change. */
  private isCurrent: (() => boolean)[] = [];

  constructor(private readonly workspace: HostWorkspace) {}

  async run(mode: unknown): Promise<void> {
    const { workspace } = this;
    if (mode === 'never') return;
    await this.makePlan();
    const refusals: string[] = [];
    // The credit belongs to the file, whatever becomes of the links.
    for (const [from, to] of await creditMoves(this.moves, workspace, (message) => refusals.push(message)))
      await vscode.workspace.fs.rename(workspace.uriOf(from), workspace.uriOf(to));
    if (mode === 'prompt' && this.names.length) {
      const question = `Update the links to ${nameOf(this.renames[0]!.newUri)}?`;
      if (!(await askModal(plain(question), plain(this.names.join('\n')), UPDATE))) return;
      await this.makePlan();
    }
    const { plan, names } = this;
    const replace = (file: string, before: Uint8Array, after: Uint8Array) =>
      replaceFile(workspace.uriOf(file), before, after);
    await writeAll(plan.rewrites, replace, () => this.editUnsaved());

    const others = names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : '';
    if (names.length) showInfo(`Updated the links in ${names.slice(0, MAX_NAMES).join(', ')}${others}.`);
    await plan.addMentions();
    showNotes([...refusals, ...plan.obstacles, ...plan.warnings]);
  }

  private get moves(): Moves {
    return new Moves(this.renames.map(({ oldUri, newUri }) => [oldUri.fsPath, newUri.fsPath]));
  }

  private get names(): string[] {
    const uris = [...this.edits.keys(), ...this.texts.keys()].map(({ uri }) => uri.fsPath);
    return [...new Set([...this.plan.rewrites.map(({ file }) => file), ...uris].map(this.workspace.show))];
  }

  private async makePlan(): Promise<void> {
    do {
      this.renames = [...waiting];
      await this.planOnce();
    } while (waiting.length > this.renames.length || !this.isCurrent.every((test) => test()));
  }

  private async planOnce(): Promise<void> {
    const { workspace, moves } = this;
    const documents = workspace.documents.filter((each) => each.uri.scheme === 'untitled' || each.hasUnsavedEdits());
    const texts = vscode.workspace.textDocuments.filter(
      ({ uri, isDirty }) => isDirty && workspace.holds(uri) && extensionOf(uri.path) === 'json',
    );
    const unsaved = new Set([...documents, ...texts].map(({ uri }) => uri.fsPath));
    this.plan = await new MovePlan(moves, workspace, true).addFiles((file) => unsaved.has(file));
    for (const each of [this.edits, this.texts]) each.clear();
    this.isCurrent = [];

    for (const document of documents) {
      const { file, revision } = document;
      this.isCurrent.push(() => document.revision === revision);
      const changes =
        file && (await this.plan.changesFor(file.format, moves.reversed.apply(workspace.pathOf(document))));
      if (changes?.length) this.edits.set(document, changes);
    }
    for (const text of texts) {
      const [{ version }, before] = [text, toUtf8(text.getText())];
      this.isCurrent.push(() => text.version === version);
      const after = await this.plan.rewritten(moves.reversed.apply(text.uri.fsPath), before);
      if (after && !sameBytes(before, after)) this.texts.set(text, fromUtf8(after));
    }
  }

  private async editUnsaved(): Promise<void> {
    if (!this.isCurrent.every((test) => test())) throw new UserError('A document was edited meanwhile.');
    for (const [document, changes] of this.edits) document.record(setLinks(document.file!, UPDATE, changes));
    const edit = new vscode.WorkspaceEdit();
    for (const [text, next] of this.texts) edit.replace(text.uri, new vscode.Range(0, 0, text.lineCount, 0), next);
    if (edit.size && !(await vscode.workspace.applyEdit(edit)))
      throw new UserError('A text editor refused the change.');
  }
}
