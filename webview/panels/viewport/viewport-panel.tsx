import { Button } from '../../../kit/editor/controls/button';
import { Handles } from '../../../kit/editor/controls/handles';
import { Icon } from '../../../kit/editor/controls/icon';
import { Editor } from '../../../kit/editor/editor';
import { call } from '../../../kit/editor/state/host';
import { ViewportCanvas, ViewportFailure } from '../viewport-canvas';
import { AxisButtons } from './axis-buttons';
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

function GitStatusBanner({ editor: { gitStatus, isDeleted } }: { editor: Editor }) {
  const banner = (
    icon: string,
    text: string,
    button: string,
    action: 'save' | 'resolveConflicts' | 'reviewChanges',
  ) => (
    <div class="git-banner" role="status">
      <Icon name={icon} />
      <span>{text}</span>
      <Button kind="primary" label={button} onClick={() => call(action)} />
    </div>
  );
  const { isUnmerged, isOldVersion } = gitStatus.value;
  if (isDeleted.value) return banner('warning', 'This file was deleted from disk.', 'Save It Back', 'save');
  // A merged scene has no conflict markers, so nothing else would say that it is not finished.
  if (isUnmerged) return banner('warning', 'This file has merge conflicts.', 'Resolve Conflicts', 'resolveConflicts');
  return isOldVersion && banner('history', 'This is a version from git.', 'Review Changes', 'reviewChanges');
}
