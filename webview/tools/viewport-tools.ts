import type { Editor } from '../editor';
import { lightTool } from '../landscape/light-tool';
import { riverTool } from '../landscape/river-tool';
import { TerrainTool } from '../landscape/terrain-tool';
import { waterTool } from '../landscape/water-tool';
import { placeTool } from './place-tool';
import { scatterTool } from './scatter-tool';
import type { ViewportTool } from './toolbox';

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
