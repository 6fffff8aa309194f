import * as vscode from 'vscode';
import { diff } from '../../core/compare/diff/diff';
import type { Choices } from '../../core/compare/merge/conflict';
import { merge } from '../../core/compare/merge/merge';
import { counted } from '../../core/compare/records/words';
import { sameBytes } from '../../core/document/bytes';
import { messageOf, UserError } from '../../core/errors';
import type { AssetSource } from '../../core/model/files/assets';
import { openFile, type OpenFile } from '../../core/model/formats/open';
import { BASE, OURS, THEIRS } from '../../core/node/git';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { askModal, showInfo, showWarning } from '../../kit/host/messages';
import { syncTabs } from '../../kit/host/text-view';
import { assetsOf, nameOf, readIfPresent, replaceFile } from '../../kit/host/workspace-files';
import type { ReviewAction, ShownVersions } from '../../protocol/review';
import { requireRepository, watchRepository } from './repositories';
import { ReviewPage, type Services } from './review-page';
import { bytesOf, opened, shown } from './versions';

export const CONFLICTS = 'scenewright.conflicts';
const CHANGED_JUST_NOW = 'It changed just now, so nothing was saved. Look it over, and save again.';

/** The page's saved state. The choices are valid only for the three blobs that they were made on. */
export interface StoredConflicts {
  file: string;
  blobs?: string;
  choices?: Choices;
}

/** Merges again from the three versions in git's index, so it also serves a repository that has no merge driver. */
export class Conflicts extends ReviewPage {
  readonly file: vscode.Uri;
  private stages: { base?: OpenFile; ours: OpenFile; theirs: OpenFile } | undefined;

  constructor(
    panel: vscode.WebviewPanel,
    services: Services,
    private state: StoredConflicts,
  ) {
    super(panel, services);
    this.file = vscode.Uri.parse(state.file);
    panel.title = `Resolve ${nameOf(this.file)}`;
  }

  protected assetsIn = (): AssetSource => assetsOf(this.file);
  protected override offersResolving = (): Promise<boolean> => Promise.resolve(false);

  protected forget(): void {
    this.stages = undefined;
    this.post({ type: 'address', address: this.state });
  }

  protected async watch(): Promise<vscode.Disposable[]> {
    return [watchRepository(await requireRepository(this.file), this.refreshSoon)];
  }

  protected async show(): Promise<void> {
    const { repository, name, blobs } = await this.inIndex();
    if (this.stages && blobs.join() === this.state.blobs) return;
    if (blobs.join() !== this.state.blobs) this.state = { file: this.state.file, blobs: blobs.join() };
    const names = await repository.sideNames();
    const labels = ['Base', `Ours (${names.ours})`, `Theirs (${names.theirs})`].map((each) => each.replace(' ()', ''));
    const [base, ours, theirs] = await Promise.all(
      blobs.map(async (blob, i) => {
        const bytes = blob ? await repository.readBlob(blob, name) : undefined;
        return bytes && (i || bytes.length) ? opened(bytes, labels[i]!) : undefined;
      }),
    );
    this.stages = { base, ours: ours!, theirs: theirs! };
    await this.showMerge({ left: await this.shown(labels[1]!, ours!), right: await this.shown(labels[2]!, theirs!) });
  }

  protected async act(action: ReviewAction): Promise<void> {
    if (action.type === 'choose' && this.stages) {
      this.state = { ...this.state, choices: { ...this.state.choices, ...action.choices } };
      await this.showMerge({});
    } else if (action.type === 'save') await this.saveAndStage();
    else if (action.type === 'openFile') await this.openEditor();
    else if (action.type === 'openText') await this.showText();
  }

  private async inIndex() {
    const repository = await requireRepository(this.file);
    const name = repository.nameOf(this.file.fsPath);
    const blobs = await Promise.all([BASE, OURS, THEIRS].map((stage) => repository.blobOf(stage, name)));
    if (!blobs.some(Boolean)) throw new UserError('It has no conflicts to resolve.');
    if (!blobs[1] || !blobs[2]) {
      const deleter = blobs[1] ? 'Their' : 'Our';
      throw new UserError(
        `${deleter} side has deleted or renamed the whole file. In Source Control, stage it to keep it, or delete it.`,
      );
    }
    return { repository, name, blobs };
  }

  private merged(choices: Choices | undefined) {
    const { base, ours, theirs } = this.stages!;
    const file = openFile(ours.document.bytes());
    return { file, ...merge(base?.format, file, theirs.format, choices) };
  }

  private async shown(label: string, file: OpenFile) {
    return shown(label, await ExpandedFile.open(file, this.assetsIn()));
  }

  private async showMerge(sides: ShownVersions): Promise<void> {
    const { choices = {} } = this.state;
    const { file, conflicts, notes } = this.merged(choices);
    this.post({ type: 'address', address: this.state });
    const versions = { ...sides, result: await this.shown('Result', file) };
    this.post({ type: 'conflicts', versions, conflicts, choices, notes });
  }

  private async showText(): Promise<void> {
    const { texts, views } = this.services;
    const copyOf = async (ref: string) => texts.jsonUriFor(await bytesOf({ file: this.file, ref }, views));
    await texts.show(await copyOf(OURS), await copyOf(THEIRS), `${nameOf(this.file)} (Ours ↔ Theirs)`);
  }

  private async saveAndStage(): Promise<void> {
    const { views } = this.services;
    const { choices = {} } = this.state;
    const { file: chosen, conflicts } = this.merged(choices);
    const open = conflicts.filter(({ key }) => !choices[key]).length;
    if (open) throw new UserError(`Choose a side for the other ${counted(open, 'conflict')} first.`);
    const current = await bytesOf({ file: this.file }, views);
    const bytes = await this.withLaterEdits(chosen, current);
    if (!bytes) return;

    // A dialog may have been open for a long time, so check that nothing has changed meanwhile.
    const { repository, name, blobs } = await this.inIndex();
    const now = await bytesOf({ file: this.file }, views);
    if (blobs.join() !== this.state.blobs || (now && !(current && sameBytes(now, current))))
      throw new UserError(CHANGED_JUST_NOW);
    await this.write(bytes, now);
    await repository.text('add', '--', name);
    this.panel.dispose();
    showInfo(`${nameOf(this.file)} is merged and staged.`);
  }

  /** The bytes to write, or nothing on Cancel. Edits made since the merge began are dropped only with consent. */
  private async withLaterEdits(chosen: OpenFile, current: Uint8Array | undefined): Promise<Uint8Array | undefined> {
    const name = nameOf(this.file);
    if (!current) return chosen.document.bytes();
    let file: OpenFile;
    try {
      file = openFile(current);
    } catch (error) {
      const detail = `${messageOf(error).split('. ')[0]!.replace(/\.$/, '')}. Anything that you have changed in its text since the merge will be lost.`;
      const answer = await askModal(`Replace ${name} with the merged file?`, detail, 'Replace');
      return answer ? chosen.document.bytes() : undefined;
    }
    const { ours, theirs } = this.stages!;
    const driven = this.merged({}).file;
    const untouched = [driven, ours, theirs].find(({ format }) => !diff(format, file.format).changes.length);
    if (!untouched) {
      const detail = 'Your choices can be applied round those edits, or replace them.';
      const question = `${name} has been edited since the merge.`;
      const answer = await askModal(question, detail, 'Keep the Edits', 'Discard the Edits');
      if (answer !== 'Keep the Edits') return answer ? chosen.document.bytes() : undefined;
    }
    // Merges into the working file's own text, whose line endings git may have converted.
    const { conflicts } = merge((untouched ?? driven).format, file, chosen.format);
    if (conflicts.length)
      showWarning(`In ${name}, your later edits were kept in place of ${counted(conflicts.length, 'choice')}.`);
    return file.document.bytes();
  }

  private async write(bytes: Uint8Array, current: Uint8Array | undefined): Promise<void> {
    const document = this.services.views.showing(this.file)?.document;
    if (!document?.file) {
      if (await replaceFile(this.file, current, bytes)) return;
      throw new UserError(CHANGED_JUST_NOW);
    }
    document.replaceAsStep('Resolve Conflicts', { bytes });
    // VS Code must first learn that there is something to save.
    await syncTabs();
    await vscode.workspace.save(this.file);
    if (!sameBytes((await readIfPresent(this.file)) ?? new Uint8Array(), bytes))
      throw new UserError('The merged file is in its editor, but was not saved. Save it there, and then stage it.');
  }
}
