import type { Editor } from '../editor';
import type { ViewportTool } from './toolbox';

/** In the order of the toolbar. */
const TOOLS: ((editor: Editor) => ViewportTool)[] = [];

export function addViewportTools(editor: Editor): void {
  editor.toolbox.add(...TOOLS.map((make) => make(editor)));
}
