import { UserError } from '../errors';
import { joinBytes, joinInSteps, sameBytes, toUtf8 } from './bytes';
import { Draft } from './draft';
import { invertChange, patchOf, type Change, type Edit, type MemberChange, type SetChange } from './edit';
import { encodeFile, type Encoding } from './encoding';
import type { Path } from './json';
import { requireFileSize, tooDeep } from './limits';
import { pickItems, withItems } from './list-items';
import type { ParsedFile } from './parse';
import type { JsonRecord, RecordTree } from './record-tree';
import { bytesOf, indexOfStep, SourceText } from './source-text';
import { detectStyle, type NumberSpelling, type TextStyle } from './text-style';

/** The document is no longer in the state that an edit was made for. */
export class StaleEditError extends UserError {}

const STALE = 'The file has changed since this edit was made.';

/**
 * A file's values and its text, changed together. `JSON.parse` of the text always equals the values, and no edit leaves a
 * text that could not be opened again.
 */
export class JsonDocument {
  private readonly text: SourceText;
  private readonly style: TextStyle;
  private readonly encoding: Encoding;
  /** The length of `encoded`. */
  private size: number;
  /** The current text, cached until the next edit. */
  private known: { utf8?: Uint8Array; encoded?: Uint8Array; stored?: Uint8Array };

  /**
   * @param requireKnownFormat Throws if an edit has left values that would be taken for another kind of file.
   * @param container Puts the text into the archive that holds it.
   */
  constructor(
    file: ParsedFile,
    readonly tree: RecordTree,
    spellNumber?: NumberSpelling,
    private readonly requireKnownFormat?: () => void,
    private readonly container?: (text: Uint8Array) => Uint8Array,
  ) {
    this.text = new SourceText(file.utf8);
    this.style = detectStyle(file.utf8, spellNumber);
    this.encoding = file.encoding;
    this.size = file.size;
    this.known = { utf8: file.utf8 };
  }

  utf8(): Uint8Array {
    return (this.known.utf8 ??= joinBytes(this.text.pieces()));
  }

  /** `utf8`, without the copy that joining takes. */
  utf8Pieces(): Uint8Array[] {
    return this.known.utf8 ? [this.known.utf8] : this.text.pieces();
  }

  /** Makes the one pass over the text that the first edit would otherwise wait for. */
  scan(): void {
    this.text.containerAt([]);
  }

  /** The JSON, in the file's encoding. */
  encoded(): Uint8Array {
    return (this.known.encoded ??= encodeFile(this.utf8(), this.encoding));
  }

  /** What a save writes. */
  bytes(): Uint8Array {
    return this.container ? (this.known.stored ??= this.container(this.encoded())) : this.encoded();
  }

  /** Fills the cache of `bytes` without blocking the thread. An edit in the meantime only discards the result. */
  async prepareBytes(): Promise<void> {
    const { known, encoding } = this;
    if (known.encoded || encoding.charset !== 'utf-8' || (known.utf8 && !encoding.mark.length)) return;
    const encoded = await joinInSteps([Uint8Array.from(encoding.mark), ...this.utf8Pieces()]);
    known.encoded ??= encoded;
    known.utf8 ??= encoded.subarray(encoding.mark.length);
  }

  /** Applies what `write` does as one edit. If it throws, nothing has changed. */
  edit(label: string, write: (draft: Draft) => void, willChange?: (record: JsonRecord) => void): Edit {
    const changes = this.allOrNothing((commit) => {
      const announced = (change: Change): void => {
        const target = this.tree.find(change.target);
        if (target) willChange?.(target);
        commit(change);
      };
      write(new Draft(this.tree, this.text, this.style, announced));
    });
    return { label, changes };
  }

  /** Applies an edit again, or its inverse. If any change finds other text than it expects, nothing changes. */
  apply(edit: Edit): void {
    this.allOrNothing((commit) => edit.changes.forEach(commit));
  }

  private allOrNothing(work: (commit: (change: Change) => void) => void): Change[] {
    const changes: Change[] = [];
    try {
      work((change) => {
        this.applyChange(change);
        changes.push(change);
        requireFileSize(this.size);
      });
      if (this.tree.isTooDeep) throw tooDeep();
      this.requireKnownFormat?.();
    } catch (error) {
      for (const change of changes.reverse()) this.applyChange(invertChange(change));
      throw error;
    }
    return changes;
  }

  private applyChange(change: Change): void {
    const target = this.tree.find(change.target);
    if (!target) throw new StaleEditError(STALE);
    if (change.kind === 'hint') return void this.tree.apply(patchOf(change)!);
    const path = this.hasRecordsFor(change, target) && [...this.tree.pathOf(target), ...change.path];
    const applied = path && (change.kind === 'set' ? this.replace(path, change) : this.splice(path, change));
    if (!applied) throw new StaleEditError(STALE);
    this.known = {};
    this.size += this.growthBy(change);

    const patch = patchOf(change);
    if (!patch) return;
    const { added } = this.tree.apply(patch);
    if (patch.slot) patch.slot.handles ??= added.map((record) => record.handle);
  }

  private growthBy(change: SetChange | MemberChange): number {
    const sizeOf = (utf8: Uint8Array): number => encodeFile(utf8, { ...this.encoding, mark: [] }).length;
    if (change.kind === 'set') return sizeOf(change.after.text) - sizeOf(change.before.text);
    const { head, slot, spacing } = change;
    const member = sizeOf(toUtf8(head + spacing.around.join(''))) + sizeOf(slot.text) - sizeOf(toUtf8(spacing.without));
    return change.kind === 'insert' ? member : -member;
  }

  /** Checks handles, because equal text may belong to an identical sibling, or to a record that is restored already. */
  private hasRecordsFor(change: SetChange | MemberChange, target: JsonRecord): boolean {
    if (change.kind === 'insert') return !change.slot.handles?.some((handle) => this.tree.find(handle));
    const expected = (change.kind === 'set' ? change.before : change.slot).handles;
    const patch = patchOf(change);
    if (!patch || !expected) return true;
    const found = this.tree.recordsWithin(target, patch.path);
    return found.length === expected.length && found.every(({ handle }, i) => handle === expected[i]);
  }

  private replace(path: Path, { before, after, items }: SetChange): boolean {
    const member = this.text.memberAt(path);
    if (!member) return false;
    const text = bytesOf(member.value);
    const found = items ? pickItems(text, items) : text;
    if (!found || !sameBytes(found, before.text)) return false;
    member.value = items ? withItems(text, items, after.text) : after.text;
    return true;
  }

  private splice(path: Path, change: MemberChange): boolean {
    const { index, key, head, slot, spacing } = change;
    const container = this.text.containerAt(path);
    if (!container || container.isList !== (key === undefined)) return false;
    const { members, gaps } = container;
    if (change.kind === 'insert') {
      // Equal gaps are not enough: the first and the last one hold no comma.
      const neighbors = [index > 0, index < members.length];
      if (gaps[index] !== spacing.without || spacing.around.some((gap, i) => gap.includes(',') !== neighbors[i]))
        return false;
      if (key !== undefined && indexOfStep(container, key) >= 0 !== (change.shadowed ?? false)) return false;
      members.splice(index, 0, { key, head, value: slot.text });
      gaps.splice(index, 1, ...spacing.around);
    } else {
      const member = members[index];
      if (member?.head !== head || !sameBytes(bytesOf(member.value), slot.text)) return false;
      if (gaps[index] !== spacing.around[0] || gaps[index + 1] !== spacing.around[1]) return false;
      members.splice(index, 1);
      gaps.splice(index, 2, spacing.without);
    }
    return true;
  }
}
