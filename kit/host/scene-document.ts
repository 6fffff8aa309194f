import * as vscode from 'vscode';
import type { Archive } from '../../core/archive/archive';
import { archiveIn, openArchived } from '../../core/archive/open';
import { sameBytes } from '../../core/document/bytes';
import { inOneBuffer, invert, type Edit, type Patch } from '../../core/document/edit';
import { StaleEditError } from '../../core/document/json-document';
import { UnreadableError } from '../../core/document/unreadable';
import type { Handle } from '../../core/document/record-tree';
import { UserError } from '../../core/errors';
import { openFile, type OpenFile } from '../../core/model/formats/open';
import type { Intent, Outcome } from '../../core/model/intents';
import { entitiesToMeasure } from '../../core/model/measured-entities';
import type { Format } from '../../core/model/nodes/format';
import { Library } from '../../core/model/world-format/library';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { archiveDocuments } from './archives';
import { DELAYED_OUTPUTS } from './extension-points';
import { PrefabSources } from './prefab-sources';
import { UndoSteps } from './undo-steps';
import { assetsOf, isReadOnly, nameOf } from './workspace-files';

/** A whole state of the document. With its handles, the edits made before and after it still apply. */
export interface Snapshot {
  bytes: Uint8Array;
  handles?: readonly Handle[];
  /** For a zip: its entries and its scene's text, or why it cannot be read. */
  unzipped?: { archive: Archive; scene: Uint8Array } | UnreadableError;
}

/** A file's bytes, ready to be loaded at once. */
export async function snapshotOf(bytes: Uint8Array): Promise<Snapshot> {
  try {
    const archive = await archiveIn(bytes);
    return { bytes, unzipped: archive && { archive, scene: archive.scene } };
  } catch (error) {
    if (error instanceof UnreadableError) return { bytes, unzipped: error };
    throw error;
  }
}

/**
 * One entry of VS Code's undo stack. Either way throws a `StaleEditError` if the document has moved on. It is handed
 * its document, which is another after a rename.
 */
export interface Step {
  label: string;
  undo(document: SceneDocument): void;
  redo(document: SceneDocument): void;
}

/** The in-memory document that all views of a file share. It does not read or write the disk. */
export class SceneDocument {
  readonly name: string;
  readonly isReadOnly: boolean;
  readonly library: Library;
  readonly steps = new UndoSteps(DELAYED_OUTPUTS.all);
  /** Set before a save that we trigger only to clear the dirty state. It must not write the file. */
  skipsNextSave = false;
  /** Whether its file has been deleted since it was opened. */
  isDeleted = false;
  /** Set by its owner, who knows what the file holds. */
  hasUnsavedEdits = (): boolean => false;
  revision = 0;
  readonly prefabs: PrefabSources;
  private current!: ExpandedFile | { problem: UnreadableError; bytes: Uint8Array };
  /** As it was last loaded. */
  private unzipped: Snapshot['unzipped'];
  private replacedAt = 0;
  private readonly changed = new vscode.EventEmitter<Patch[] | 'replaced'>();
  private readonly stepped = new vscode.EventEmitter<Step>();
  readonly onDidChange = this.changed.event;
  readonly onDidStep = this.stepped.event;
  /** An edit has joined a step that is on the undo stack already, so VS Code has not heard of it. */
  readonly joinedStep = new vscode.EventEmitter<void>();
  readonly deletedChanged = new vscode.EventEmitter<void>();
  /** Fires when a linked file is changed, created or deleted. */
  readonly linksChanged = new vscode.EventEmitter<void>();

  constructor(
    readonly uri: vscode.Uri,
    snapshot: Snapshot,
    private firstFreeHandle = 0,
  ) {
    this.name = nameOf(uri);
    this.isReadOnly = isReadOnly(uri);
    this.library = new Library(assetsOf(uri));
    this.prefabs = new PrefabSources(this, (patches) =>
      patches.length ? this.announce(patches, false) : this.linksChanged.fire(),
    );
    this.load(snapshot);
    archiveDocuments.add(this);
    this.linksChanged.event(() => void this.prepare());
  }

  /** The file as it is stored. */
  get file(): OpenFile | undefined {
    return this.expanded?.stored;
  }

  get expanded(): ExpandedFile | undefined {
    return 'problem' in this.current ? undefined : this.current;
  }

  /** The nodes as the views have them, with what prefab instances bring. A handle from a view is one of these. */
  get format(): Format | undefined {
    return this.expanded?.format;
  }

  get unreadable(): UnreadableError | undefined {
    return 'problem' in this.current ? this.current.problem : undefined;
  }

  get isZip(): boolean {
    return this.unzipped !== undefined;
  }

  get archive(): Archive | undefined {
    return this.unzipped instanceof UnreadableError ? undefined : this.unzipped?.archive;
  }

  /** The JSON, without any archive around it. */
  text(): Uint8Array {
    return this.file?.document.encoded() ?? this.archive?.scene ?? this.bytes();
  }

  bytes(): Uint8Array {
    return 'problem' in this.current ? this.current.bytes : this.current.stored.document.bytes();
  }

  /** Lets the next `bytes` or `snapshot` of a large file return at once. */
  async prepareBytes(): Promise<void> {
    await this.file?.document.prepareBytes();
  }

  snapshot(): Snapshot {
    const { archive } = this;
    const unzipped = archive ? { archive, scene: this.text() } : this.unzipped;
    return { bytes: this.bytes(), handles: this.file?.format.tree.handles(), unzipped };
  }

  /** Reads what these intents need of the project's other files. A prefab needs that for every edit. */
  async prepare(intents: readonly Intent[] = []): Promise<void> {
    const format = this.file?.format;
    await this.prefabs.prepare(intents);
    if (format?.kind === 'prefab' || (format?.kind === 'world' && intents.some(({ kind }) => kind === 'unpack')))
      await this.library.read(entitiesToMeasure(format, intents));
  }

  edit(intents: readonly Intent[], seenRevision = this.revision): Outcome {
    this.requireWritable();
    if (!this.expanded || seenRevision < this.replacedAt)
      throw new UserError('The file was reloaded just now, so that change was not made. Try it again.');
    const outcome = this.expanded.edit(intents, this.library);
    this.record(outcome.edit, intents, outcome.patches);
    return outcome;
  }

  requireWritable(): void {
    if (this.isReadOnly) throw new UserError('This version of the file is read-only.');
  }

  /** For an edit that was planned at `revision`, before a wait. */
  requireUnchangedSince(revision: number): void {
    if (revision !== this.revision) throw new UserError('The file changed meanwhile. Try it again.');
  }

  /** Tells the views and the undo stack of an edit that has just been applied to `file`. */
  record(edit: Edit, intents: readonly Intent[] = [], patches = this.expanded!.follow(edit)): void {
    const entry = this.steps.add(edit, intents);
    if (edit.changes.length || patches.length) this.announce(patches);
    if (!edit.changes.length) return;
    if (!entry) return this.joinedStep.fire();
    this.stepped.fire({
      label: edit.label,
      undo: (document) => document.replay(invert(entry.edit)),
      redo: (document) => document.replay(entry.edit),
    });
  }

  /** Swaps the whole content, outside the history. */
  replace(snapshot: Snapshot): void {
    this.firstFreeHandle = this.file?.format.tree.firstFreeHandle ?? this.firstFreeHandle;
    this.load(snapshot);
    this.steps.stopWaiting();
    this.replacedAt = this.revision + 1;
    void this.prepare();
    this.announce('replaced');
  }

  /** Swaps the whole content, as one undo step. */
  replaceAsStep(label: string, { bytes, unzipped }: Snapshot): void {
    const before = this.snapshot();
    this.replace({ bytes, unzipped });
    this.recordReplacement(label, before);
  }

  /** Puts a `replace` that has just happened on the undo stack. */
  recordReplacement(label: string, before: Snapshot): void {
    const after = this.snapshot();
    const swap = (from: Snapshot, to: Snapshot) => (document: SceneDocument) => {
      if (!sameBytes(document.bytes(), from.bytes)) throw new StaleEditError();
      document.replace(to);
    };
    this.stepped.fire({ label, undo: swap(after, before), redo: swap(before, after) });
  }

  dispose(): void {
    archiveDocuments.delete(this);
    this.prefabs.dispose();
    this.changed.dispose();
    this.stepped.dispose();
  }

  private load({ bytes, unzipped, ...snapshot }: Snapshot): void {
    this.unzipped = unzipped;
    try {
      if (unzipped instanceof UnreadableError) throw unzipped;
      // New content gets new handles, so that an old edit can never land on another node.
      const [handles, known] = [snapshot.handles ?? this.firstFreeHandle, this.current as unknown];
      const file = unzipped ? openArchived(unzipped.archive, unzipped.scene, handles) : openFile(bytes, handles);
      file.format.tree.reserveHandlesBelow(this.firstFreeHandle);
      this.current = new ExpandedFile(file);
      if (known instanceof ExpandedFile) this.current.useSources(known.sources);
    } catch (error) {
      if (!(error instanceof UnreadableError)) throw error;
      this.current = { problem: error, bytes };
    }
  }

  private replay(edit: Edit): void {
    this.steps.stopWaiting();
    if (!this.expanded) throw new StaleEditError();
    this.announce(this.expanded.apply(edit));
  }

  /** @param isOwn False if only a prefab's source has changed. */
  private announce(change: Patch[] | 'replaced', isOwn = true): void {
    this.revision++;
    this.changed.fire(change === 'replaced' ? change : inOneBuffer(change));
    if (isOwn) this.prefabs.changed();
  }
}
