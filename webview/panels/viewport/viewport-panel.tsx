import { useLayoutEffect, useRef } from 'preact/hooks';
import { Handles } from '../../../kit/editor/controls/handles';
import type { Editor } from '../../../kit/editor/editor';
import { AxisButtons } from './axis-buttons';
import { GitStatusBanner } from './git-status-banner';
import { Modes } from './modes';
import { InsetFrame, RulerLine, SelectionBox } from './overlays';
import { ToolOverlay } from './tool-card';

/** The viewport's canvas, and all that lies over it. */
export function ViewportPanel({ editor }: { editor: Editor }) {
  const { canvas, failure, isLoading, isImmersed } = editor.viewport;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    Object.assign(canvas, { tabIndex: 0, role: 'application', ariaLabel: 'Viewport' });
    holder.current!.append(canvas);
  }, [canvas]);

  return (
    <main
      class="viewport"
      aria-busy={isLoading.value}
      data-tool={editor.toolbox.active.value ? 'held' : editor.preferences.tool.value}
    >
      <div ref={holder} class="canvas-holder" />
      <ToolOverlay editor={editor} />
      <Handles editor={editor} />
      <RulerLine editor={editor} />
      <SelectionBox editor={editor} />
      <InsetFrame editor={editor} />
      {editor.preferences.showsHelpers.value && !failure.value && !isImmersed.value && <AxisButtons editor={editor} />}
      <Modes editor={editor} />
      <GitStatusBanner gitStatus={editor.gitStatus} />
      <p class="notice" aria-live="polite">
        {editor.notice.text}
      </p>
      {failure.value && (
        <p class="viewport-failure" role="alert">
          {failure.value}
        </p>
      )}
    </main>
  );
}
