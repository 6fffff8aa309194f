// Every message between the extension host and the page that reviews changes or resolves conflicts.
import type { ChangedFile } from '../core/compare/diff/linked-files';
import type { Choices } from '../core/compare/merge/conflict';
import type { Conflict } from '../core/compare/merge/explain';
import type { Handle } from '../core/document/record-tree';
import type { Packet } from '../core/rpc';

/** Old and new in a review. Ours, theirs and the result in a merge. */
export type PaneName = 'left' | 'right' | 'result';

export interface ShownVersion {
  label: string;
  /** Absent where there is no such file, or it cannot be read. */
  content?: { utf8: Uint8Array; handles: Handle[] };
}

/** A pane that is left out shows what it did. */
export type ShownVersions = Partial<Record<PaneName, ShownVersion>>;

/** A change by its place in the list, and its words to check that by. */
export interface ChangeAddress {
  index: number;
  line: string;
}

export type ToReview =
  /** What brings this page back after a reload. */
  | { type: 'address'; address: object }
  /** There is nothing to show, for this reason. */
  | { type: 'problem'; title: string; message: string; canResolve: boolean }
  | {
      type: 'review';
      versions: ShownVersions;
      files: ChangedFile[];
      canRevert: boolean;
      isUnsaved: boolean;
      canUndo: boolean;
    }
  | { type: 'conflicts'; versions: ShownVersions; conflicts: Conflict[]; choices: Choices; notes: string[] }
  | { type: 'paneAsset'; pane: PaneName; packet: Packet };

export type ReviewAction =
  | { type: 'openText' | 'openFile' | 'resolve' | 'undo' | 'save' }
  | { type: 'pickVersion'; pane: PaneName }
  | { type: 'revert' | 'openScript'; change: ChangeAddress }
  | { type: 'choose'; choices: Choices };

export type FromReview = ReviewAction | { type: 'ready' } | { type: 'paneAsset'; pane: PaneName; packet: Packet };
