import { Handles } from '../../../kit/editor/controls/handles';
import type { Editor } from '../../../kit/editor/editor';
import { ViewportCanvas, ViewportFailure } from '../viewport-canvas';
import { AxisButtons } from './axis-buttons';
import { GitStatusBanner } from './git-status-banner';
import { Modes } from './modes';
import { InsetFrame, RulerLine, SelectionBox } from './overlays';
import { ToolOverlay } from './tool-card';

/** The viewport's canvas, and all that lies over it. */
export function ViewportPanel({ editor }: { editor: Editor }) {
  const { failure, isLoading, isImmersed } = editor.viewport;
  const tool = editor.toolbox.active.value;

  return (
    <main class="viewport" aria-busy={isLoading.value} data-tool={tool ? 'held' : editor.preferences.tool.value}>
      <ViewportCanvas viewport={editor.viewport} label="Viewport" />
      <ToolOverlay editor={editor} />
      <Handles editor={editor} />
      <RulerLine editor={editor} />
      <SelectionBox editor={editor} />
      <InsetFrame editor={editor} />
      {editor.preferences.showsHelpers.value && !failure.value && !isImmersed.value && <AxisButtons editor={editor} />}
      <Modes editor={editor} />
      <GitStatusBanner editor={editor} />
      <p class="notice" aria-live="polite">
        {editor.notice.text}
      </p>
      <ViewportFailure viewport={editor.viewport} />
    </main>
  );
}
