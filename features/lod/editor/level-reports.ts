import { signal } from '@preact/signals';
import type { Node } from '../../../core/model/nodes/format';
import type { Editor } from '../../../kit/editor/editor';
import { levelsOf } from '../view/levels';
import { reportOn, type LevelReport } from '../view/report';

/** Reports on levels of detail for the inspector, which is rendered again only when a frame has changed them. */
export class LevelReports {
  private readonly revision = signal<symbol | undefined>(undefined);

  constructor(private readonly editor: Editor) {
    editor.viewport.frames.subscribe(() => (this.revision.value = levelsOf(editor.viewport)?.revision));
  }

  /** As the last frame drew the node. */
  of(node: Node): LevelReport | undefined {
    void this.revision.value;
    const levels = levelsOf(this.editor.viewport);
    return levels && reportOn(levels, node);
  }
}
