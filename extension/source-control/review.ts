import * as vscode from 'vscode';
import { diff, type Comparison } from '../../core/compare/diff/diff';
import { LinkedFiles } from '../../core/compare/diff/linked-files';
import { revert } from '../../core/compare/diff/revert';
import { lineOf, titleOf, type Change } from '../../core/compare/records/change';
import { requireComparable } from '../../core/compare/records/match';
import { sameBytes } from '../../core/document/bytes';
import { UserError } from '../../core/errors';
import type { AssetSource } from '../../core/model/files/assets';
import { whyTooNew } from '../../core/model/world-format/versions';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import type { SceneView } from '../../kit/host/scene-view';
import { editorTabsOf, isDirty, waitFor } from '../../kit/host/text-view';
import { assetsOf, isReadOnly, nameOf, sameUri, watchFolder } from '../../kit/host/workspace-files';
import type { ChangeAddress, PaneName, ReviewAction, ShownVersions } from '../../protocol/review';
import { pickVersion } from './pick-version';
import { repositoryOf, watchRepository } from './repositories';
import { ReviewPage, type Services } from './review-page';
import { assetsOfVersion, bytesOf, followingRenames, labelOf, opened, shown, type Version } from './versions';

export const REVIEW = 'scenewright.review';
const SIDES = ['left', 'right'] as const;

export type Versions = Record<(typeof SIDES)[number], Version>;
export type StoredVersions = Record<keyof Versions, { file: string; ref?: string }>;

const OUTDATED = 'It has changed since this list was made, so nothing was done. Try again.';

/** One visual diff. It writes nothing: a revert is an edit in the file's own editor. */
export class Review extends ReviewPage {
  private loaded: Partial<
    Record<keyof Versions, { label: string; bytes?: Uint8Array; assets: AssetSource; file?: ExpandedFile }>
  > = {};
  private linkedFiles: LinkedFiles | undefined;
  /** The changed files that the panes have drawn. */
  private drawnFiles = '';
  /** How many reverts are on top of the undo stack. It holds only at that revision. */
  private undoable = { count: 0, revision: -1 };

  constructor(
    panel: vscode.WebviewPanel,
    services: Services,
    private versions: Versions,
  ) {
    super(panel, services);
    this.retitle();
  }

  get file(): vscode.Uri {
    return this.versions.right.file;
  }

  compare(versions: Versions): void {
    this.versions = versions;
    this.retitle();
    this.restart();
  }

  protected assetsIn = (pane: PaneName): AssetSource =>
    this.loaded[pane === 'left' ? pane : 'right']?.assets ?? assetsOf(this.file);

  protected forget(): void {
    [this.loaded, this.linkedFiles] = [{}, undefined];
    const stored = ({ file, ref }: Version) => ({ file: file.toString(), ref });
    const address: StoredVersions = { left: stored(this.versions.left), right: stored(this.versions.right) };
    this.post({ type: 'address', address });
  }

  protected async watch(): Promise<vscode.Disposable[]> {
    const { views } = this.services;
    const files = SIDES.map((side) => this.versions[side].file);
    const edits: vscode.Disposable[] = [];
    const follow = (view: SceneView | undefined): void => {
      if (view && files.some((file) => sameUri(file, view.document.uri)))
        edits.push(view.document.onDidChange(this.refreshSoon));
    };
    for (const file of files) follow(views.showing(file));
    const repository = await repositoryOf(this.file);
    const reread = (): void => {
      this.linkedFiles = undefined;
      this.refreshSoon();
    };
    return [
      this.panel.onDidChangeViewState(reread),
      views.onDidOpen(follow),
      new vscode.Disposable(() => vscode.Disposable.from(...edits).dispose() as void),
      vscode.window.tabGroups.onDidChangeTabs(this.refreshSoon),
      ...files.map((file) =>
        watchFolder(vscode.Uri.joinPath(file, '..'), (changed) => sameUri(changed, file) && this.refreshSoon()),
      ),
      ...(repository ? [watchRepository(repository, reread)] : []),
    ];
  }

  protected async show(): Promise<void> {
    const versions: ShownVersions = {};
    const latest = await this.read();
    for (const side of SIDES) {
      const [{ label, bytes, assets }, known] = [latest[side], this.loaded[side]];
      const isSame = bytes && known?.bytes ? sameBytes(bytes, known.bytes) : bytes === known?.bytes;
      if (known?.label === label && isSame && !(await known.file?.hasOutdatedSources(assets))) continue;
      const file = bytes && (await ExpandedFile.open(opened(bytes, label), assets));
      this.loaded[side] = { label, bytes, assets, file };
      versions[side] = shown(label, file);
    }
    const [before, after] = SIDES.map((side) => this.loaded[side]!.file?.format);
    if (!before && !after) throw new UserError('Neither version has this file.');
    if (before && after) requireComparable(before, after);
    this.linkedFiles ??= new LinkedFiles(latest.left.assets, latest.right.assets);
    const files = before && after ? await this.linkedFiles.changesBetween(before, after) : [];
    const drawnFiles = files.map(({ file }) => file).join('\n');
    if (drawnFiles !== this.drawnFiles)
      for (const side of SIDES) versions[side] ??= shown(this.loaded[side]!.label, this.loaded[side]!.file);
    this.drawnFiles = drawnFiles;
    const isCurrent = this.versions.right.ref === undefined;
    this.post({
      type: 'review',
      versions,
      files,
      canRevert: Boolean(before && after) && isCurrent && !isReadOnly(this.file) && !whyTooNew(after!),
      isUnsaved: isCurrent && editorTabsOf(this.file).some(isDirty),
      canUndo: this.canUndo,
    });
  }

  protected async act(action: ReviewAction): Promise<unknown> {
    switch (action.type) {
      case 'openText':
        return this.showText();
      case 'openFile':
        return this.openEditor();
      case 'resolve':
        return vscode.commands.executeCommand('scenewright.resolveConflicts', this.file);
      case 'save':
        return vscode.workspace.save(this.file);
      case 'undo':
        return this.undo();
      case 'revert':
        return this.revert(action.change);
      case 'openScript':
        return this.showScript(action.change);
      case 'pickVersion': {
        const version = await pickVersion(this.file, `Choose the ${action.pane === 'left' ? 'old' : 'new'} version`);
        return version && this.compare({ ...this.versions, [action.pane]: version });
      }
      case 'choose':
        return undefined;
    }
  }

  private get canUndo(): boolean {
    const { count, revision } = this.undoable;
    return count > 0 && revision === this.services.views.showing(this.file)?.document.revision;
  }

  private retitle(): void {
    this.panel.title = `Review ${nameOf(this.file)}`;
  }

  private async read() {
    const { views } = this.services;
    const { right } = this.versions;
    const left = await followingRenames(this.versions.left, right, views);
    return {
      left: { label: labelOf(left, right), bytes: await bytesOf(left, views), assets: await assetsOfVersion(left) },
      right: { label: labelOf(right, left), bytes: await bytesOf(right, views), assets: await assetsOfVersion(right) },
    };
  }

  private changeAt({ changes }: Comparison, { index, line }: ChangeAddress): Change {
    const change = changes[index];
    if (!change || lineOf(change) !== line) throw new UserError(OUTDATED);
    return change;
  }

  private async revert(address: ChangeAddress): Promise<void> {
    const { views } = this.services;
    const { left, right } = this.loaded;
    if (!left?.file || !right?.bytes || this.versions.right.ref !== undefined) return;
    if (!views.showing(this.file)) {
      await this.openEditor();
      this.panel.reveal();
    }
    const document = views.showing(this.file)?.document;
    if (!document?.expanded || document.isReadOnly || !sameBytes(document.bytes(), right.bytes))
      throw new UserError(OUTDATED);
    const comparison = diff(left.file.format, document.expanded.format);
    const change = this.changeAt(comparison, address);
    const count = this.canUndo ? this.undoable.count : 0;
    // Inside a prefab instance, the old value becomes an override, and the source stays as it is.
    const { edit, patches } = document.expanded.write(
      `Revert ${titleOf(change)}`,
      (draft) => revert(draft, comparison.matching, change),
      change.after ? change.nodes.map(({ handle }) => handle) : [],
    );
    document.record(edit, [], patches);
    if (edit.changes.length) this.undoable = { count: count + 1, revision: document.revision };
    await this.show();
  }

  /** Undoes a revert. VS Code's Undo works only in the file's own tab, so that is activated for a moment. */
  private async undo(): Promise<void> {
    const view = this.services.views.showing(this.file);
    if (!view || !this.canUndo) return;
    const activated = waitFor(view.panel.onDidChangeViewState, () => view.panel.active, 10_000);
    view.panel.reveal();
    await activated;
    if (!view.panel.active) return;
    await vscode.commands.executeCommand('undo');
    this.undoable = { count: this.undoable.count - 1, revision: view.document.revision };
    this.panel.reveal();
    await this.show();
  }

  private async showScript(address: ChangeAddress): Promise<void> {
    const { texts } = this.services;
    const { left, right } = this.loaded;
    const change = this.changeAt(diff(left?.file?.format, right?.file?.format), address);
    const name = change.fields.some(({ path }) => String(path.at(-1)).endsWith('Source')) ? 'script.py' : 'text.txt';
    const [old, current] = [change.lines?.before, change.lines?.after].map((text = '') => texts.uriFor(name, text));
    const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
    await texts.show(old!, current!, `${titleOf(change)} (${left?.label} ↔ ${right?.label})`, beside);
  }

  private async showText(): Promise<void> {
    const { texts, views } = this.services;
    const { left, right } = await this.read();
    const isUnsaved = views.showing(this.file) && editorTabsOf(this.file).some(isDirty);
    const isOnDisk = this.versions.right.ref === undefined && right.bytes && !isUnsaved;
    const title = `${nameOf(this.file)} (${left.label} ↔ ${right.label})`;
    await texts.show(texts.jsonUriFor(left.bytes), isOnDisk ? this.file : texts.jsonUriFor(right.bytes), title);
  }
}
