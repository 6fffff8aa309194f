import { batch, signal } from '@preact/signals';
import type { Mark } from '../../../core/compare/diff/marks';
import type { Handle } from '../../../core/document/record-tree';
import type { ToView } from '../../../protocol/editor';

/** The document's state on disk and in its git repository. */
export class GitStatus {
  /** The nodes that differ from the last commit. */
  readonly marks = signal<ReadonlyMap<Handle, Mark>>(new Map());
  readonly isUnmerged = signal(false);
  readonly isOldVersion = signal(false);
  readonly isDeleted = signal(false);

  receive({ marks, isUnmerged, isOldVersion }: Extract<ToView, { type: 'gitStatus' }>): void {
    batch(() => {
      this.marks.value = new Map(marks);
      this.isUnmerged.value = isUnmerged;
      this.isOldVersion.value = isOldVersion;
    });
  }
}
