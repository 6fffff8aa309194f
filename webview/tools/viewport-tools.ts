import { lightTool } from '../../features/landscape/editor/light-tool';
import { riverTool } from '../../features/landscape/editor/river-tool';
import { TerrainTool } from '../../features/landscape/editor/terrain-tool';
import { waterTool } from '../../features/landscape/editor/water-tool';
import type { Editor } from '../../kit/editor/editor';
import type { ViewportTool } from '../../kit/editor/tools/toolbox';
import { placeTool } from './place-tool';
import { scatterTool } from './scatter-tool';

/** In the order of the toolbar. */
const TOOLS: ((editor: Editor) => ViewportTool)[] = [
  placeTool,
  scatterTool,
  (editor) => new TerrainTool(editor),
  waterTool,
  riverTool,
  lightTool,
];

export function addViewportTools(editor: Editor): void {
  editor.toolbox.add(...TOOLS.map((make) => make(editor)));
}
