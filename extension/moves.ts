// Unsaved edits follow a file through a rename or a move. VS Code only closes its tab and opens another.
import * as vscode from 'vscode';
import { MOVE_LISTENERS } from '../kit/host/extension-points';
import { showFailure } from '../kit/host/messages';
import { allTabs, closeCleanTabs, editorTabsOf, groupAt, uriOfTab, whenTabs } from '../kit/host/text-view';
import { EDITOR, openWith } from '../kit/host/untitled';
import type { Views } from '../kit/host/views';
import { exists, movedUri, sameUri } from '../kit/host/workspace-files';
import type { DocumentState, OpenDocument } from './open-document';
import { expectIn3D, replaceWith3D } from './open-in-3d';

type Renames = vscode.FileRenameEvent['files'];

/** The move of one file that has a tab or an open document, from when VS Code announces it. */
interface Move {
  from: vscode.Uri;
  to: vscode.Uri;
  /** Undefined for a tab that has not been shown yet. */
  document: OpenDocument | undefined;
  /** The columns of its 3D tabs. */
  columns: vscode.ViewColumn[];
  /** Set once the file is at `to`. It resolves when the tabs are too. */
  arrival?: Promise<void>;
  /** The document's revision when its edits were handed over. */
  revision?: number;
}

const destinationOf = (uri: vscode.Uri, renames: Renames): vscode.Uri | undefined =>
  renames.map(({ oldUri, newUri }) => movedUri(uri, oldUri, newUri)).find(Boolean);

export class Moves {
  private readonly documents = new Set<OpenDocument>();
  private readonly moves = new Set<Move>();
  private announced = Promise.resolve();

  constructor(private readonly views: Views) {
    views.extension.subscriptions.push(
      vscode.workspace.onWillRenameFiles((event) => event.waitUntil(this.prepare(event.files))),
      vscode.workspace.onDidRenameFiles(({ files }) => this.complete(files)),
    );
  }

  /** Tracks the document until the result is disposed. */
  watch(document: OpenDocument): vscode.Disposable {
    this.documents.add(document);
    return new vscode.Disposable(() => {
      this.documents.delete(document);
      for (const move of this.moves) if (move.document === document && document.isSuperseded) this.moves.delete(move);
    });
  }

  /** The unsaved edits of a document whose file has just been moved to `uri`. */
  async takeUnsaved(uri: vscode.Uri): Promise<DocumentState | undefined> {
    const move = [...this.moves].findLast(({ to, document }) => sameUri(to, uri) && document?.isSuperseded === false);
    // When several files move, the tab of the first opens before VS Code says that any has.
    if (!move?.document || (!move.arrival && (await exists(move.from)))) return undefined;
    move.revision = move.document.content.revision;
    if (!this.documents.has(move.document)) this.moves.delete(move);
    return move.document.handOver();
  }

  /** Answers the Save that VS Code offers as it closes the old tab. @returns False if the file has not moved. */
  async saveWhereMoved(document: OpenDocument): Promise<boolean> {
    const move = [...this.moves].find((each) => each.document === document);
    // One that was edited after it handed its edits over is a document of its own again.
    if (!move?.arrival || (document.isSuperseded && move.revision !== document.content.revision)) return false;
    await document.disk.saveMoved(move.to);
    return true;
  }

  private async prepare(renames: Renames): Promise<void> {
    const tabs = allTabs().filter(
      ({ input }) => input instanceof vscode.TabInputCustom && input.viewType.startsWith(EDITOR),
    );
    const open = [...tabs.map((tab) => uriOfTab(tab)!), ...[...this.documents].map(({ uri }) => uri)];
    for (const from of new Map(open.map((uri) => [uri.toString(), uri])).values()) {
      const to = destinationOf(from, renames);
      if (!to) continue;
      // Drops an earlier attempt that failed. VS Code sends no event for that.
      for (const move of this.moves) if (sameUri(move.from, from) && !move.arrival) this.moves.delete(move);
      const own = [...this.documents].filter(({ uri }) => sameUri(uri, from));
      const [document = own[0], ...others] = own.filter(({ disk }) => !disk.isSaved);
      const columns = editorTabsOf(from).map(({ group }) => group.viewColumn);
      this.moves.add({ from, to, document, columns });
      this.views.sceneMoved(from, to);
      expectIn3D(to);
      // When a folder moves, VS Code would ask whether to save a file that is no longer there.
      if (!others.length) await document?.markSavedWithoutWriting();
    }
  }

  private complete(renames: Renames): void {
    const arrived = [...this.moves].filter(({ from, arrival }) => !arrival && destinationOf(from, renames));
    let last = whenTabs(() => arrived.every(({ from }) => !editorTabsOf(from).length));
    for (const move of arrived) {
      last = move.arrival = last
        .then(() => this.reopen(move))
        .catch((error: unknown) => showFailure(move.to.fsPath, error));
    }
    // After those of earlier moves, since a listener must hear them in their order.
    this.announced = Promise.all([this.announced, last]).then(() => {
      for (const listener of MOVE_LISTENERS.all) listener(renames);
    });
  }

  /** Repairs the tabs after a move. VS Code picks an editor by name alone, and loads no document for a hidden tab. */
  private async reopen(move: Move): Promise<void> {
    const { from, to, document, columns } = move;
    for (const column of columns) await replaceWith3D(to, to, column);
    const isWaiting = (): boolean => Boolean(document && !document.isSuperseded && !document.disk.isSaved);
    if (isWaiting()) await showBriefly(to, columns[0]);
    // The destination had a document already, as a deleted file's tab does.
    const present = [...this.documents].find((each) => sameUri(each.uri, to) && each !== document);
    const unsaved = present && isWaiting() && (await this.takeUnsaved(to));
    if (unsaved) present.adopt(unsaved);
    // VS Code may not have opened the new tab's document yet, and the old tab may yet ask to be saved.
    if (!isWaiting() && !(document?.isSuperseded && this.documents.has(document))) this.moves.delete(move);
    // A group that has the file in a diff keeps its old tabs.
    if (present) await closeCleanTabs(editorTabsOf(from));
  }
}

/** Only a tab that has been shown has a document, and so a dirty dot and a backup. */
async function showBriefly(uri: vscode.Uri, viewColumn: vscode.ViewColumn | undefined): Promise<void> {
  const front = groupAt(viewColumn)?.activeTab;
  const options = { viewColumn, preserveFocus: true };
  await openWith(uri, { ...options, preview: false });
  const shown = front && uriOfTab(front);
  if (!shown || sameUri(shown, uri)) return;
  const viewType = front.input instanceof vscode.TabInputCustom ? front.input.viewType : 'default';
  await openWith(shown, { ...options, preview: front.isPreview }, viewType);
}
