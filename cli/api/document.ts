import { getOrInsert, merged } from '../../core/collections';
import { sameBytes } from '../../core/document/bytes';
import { invert, type Edit } from '../../core/document/edit';
import type { Handle } from '../../core/document/record-tree';
import { UserError } from '../../core/errors';
import type { Intent } from '../../core/model/intents';
import { findNode } from '../../core/model/nodes/find-node';
import { nodesUnder } from '../../core/model/nodes/format';
import { Library } from '../../core/model/world-format/library';
import { assetsBeside } from '../../core/node/disk-assets';
import { isSameFile } from '../../core/node/real-path';
import { expandFile } from '../../core/prefabs/expand';
import type { ExpandedFile } from '../../core/prefabs/expanded-file';
import { serialQueue } from '../../core/serial-queue';
import { requireNumbers } from '../../kit/cli/api-values';
import { printWarnings } from '../../kit/cli/converting';
import { ADDERS, type AddTarget } from '../../kit/cli/extension-points';
import { isSameName, writeDocument } from '../../kit/cli/outputs';
import { DocumentNode } from './node';
import type * as Api from './types';

export class OpenDocument implements Api.SceneDocument {
  readonly assets;
  private readonly library;
  private readonly history: Edit[] = [];
  private readonly known = new Map<Handle, DocumentNode>();
  /** Calls that were not awaited one by one still happen in the order that they were made. */
  private readonly enqueue = serialQueue();

  /** @param onDisk What the file held when it was last read or saved. */
  constructor(
    readonly file: string,
    readonly opened: ExpandedFile,
    private onDisk: Uint8Array,
  ) {
    this.assets = assetsBeside(file);
    this.library = new Library(this.assets);
  }

  get kind() {
    return this.opened.format.kind;
  }

  get root(): DocumentNode {
    return this.nodeFor(this.opened.format.root.handle);
  }

  get addable(): string[] {
    return this.opened.format.addables.map(({ id }) => id);
  }

  nodes(): DocumentNode[] {
    return nodesUnder(this.opened.format).map(({ handle }) => this.nodeFor(handle));
  }

  find(nameOrId: string): DocumentNode {
    return this.nodeFor(findNode(this.opened.format, nameOrId).handle);
  }

  async add(addable: string, options?: Api.Placement): Promise<DocumentNode> {
    if (!this.addable.includes(addable))
      throw new UserError(`"${addable}" cannot be added to a ${this.kind}. Use one of ${this.addable.join(', ')}.`);
    return this.adding(options, ({ at, parent }) => [{ kind: 'add', addable, at, parent }]);
  }

  link(model: string, options?: Api.Placement): Promise<DocumentNode> {
    return this.adding(options, async (target) => (await import('../link')).linkIntents(model, target));
  }

  async place(pack: string, item: string, options?: Api.Placement): Promise<DocumentNode> {
    const { placeItem } = merged(ADDERS.all);
    if (!placeItem) throw new UserError('This build of Scenewright has no packs.');
    return this.adding(options, (target) => placeItem(pack, item, target));
  }

  /** @throws UserError for a node of another document. */
  handleOf(node: Api.SceneNode): Handle {
    if (node instanceof DocumentNode && this.known.get(node.handle) === node) return node.handle;
    throw new UserError('The parent must be a node of this document.');
  }

  private async adding(
    { at = [0, 0, 0], parent }: Api.Placement = {},
    intentsFor: (target: AddTarget) => Intent[] | Promise<Intent[]>,
  ): Promise<DocumentNode> {
    const { file, opened } = this;
    const warn = (message: string): void => printWarnings(file, [message]);
    const target = {
      file,
      format: opened.format,
      parent: parent && this.handleOf(parent),
      at: requireNumbers('at', at, 3),
      warn,
    };
    const [added] = await this.edit(() => intentsFor(target));
    return added!;
  }

  undo(): boolean {
    const edit = this.history.pop();
    if (edit) this.opened.apply(invert(edit));
    return edit !== undefined;
  }

  bytes(): Uint8Array {
    return new Uint8Array(this.opened.stored.document.bytes());
  }

  save(file = this.file): Promise<void> {
    return this.enqueue(async () => {
      const isOwn = (await isSameFile(file, this.file)) || (await isSameName(file, this.file));
      const bytes = this.bytes();
      await writeDocument({ from: this.file, to: isOwn ? this.file : file }, (current) => {
        if (!current || sameBytes(current, this.onDisk)) return bytes;
        throw new UserError(
          `${file} has changed since it was read, so it was not saved. Open it again, or save elsewhere.`,
        );
      });
      if (isOwn) this.onDisk = bytes;
    });
  }

  async play(options: Api.PlayOptions = {}): Promise<Api.PlayResult> {
    const copy = await this.enqueue(() => Promise.resolve(structuredClone(this.opened.stored.format.tree.root.value)));
    return (await import('./play')).play(await expandFile(copy, this.assets), this.file, options);
  }

  nodeFor(handle: Handle): DocumentNode {
    return getOrInsert(this.known, handle, () => new DocumentNode(this, handle));
  }

  /** Makes one undo step. Each step is worked out after the one before has been applied. @returns What was added. */
  async edit(...steps: (() => Intent[] | Promise<Intent[]>)[]): Promise<DocumentNode[]> {
    return (await this.editWithOutcome(...steps)).added;
  }

  editWithOutcome(...steps: (() => Intent[] | Promise<Intent[]>)[]) {
    return this.enqueue(async () => {
      const edit: Edit = { label: '', changes: [] };
      const notes: string[] = [];
      let added: Handle[] = [];
      try {
        for (const step of steps) {
          const outcome = await this.opened.editPrepared(await step(), this.assets, this.library);
          [edit.changes, added] = [edit.changes.concat(outcome.edit.changes), outcome.added];
          notes.push(...outcome.notes);
        }
      } catch (error) {
        this.opened.apply(invert(edit));
        throw error;
      }
      if (edit.changes.length) this.history.push(edit);
      return { added: added.map((handle) => this.nodeFor(handle)), changed: edit.changes.length > 0, notes };
    });
  }
}
