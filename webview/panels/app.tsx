import type { Editor } from '../../kit/editor/editor';
import { keepLayout } from '../../kit/editor/state/preferences';
import { Dock } from './dock/dock';
import { Hierarchy } from './hierarchy/hierarchy';
import { Inspector } from './inspector/inspector';
import { Sash } from './sash';
import { Toolbar } from './toolbar';
import { UnreadablePage } from './unreadable-page';
import { ViewportPanel } from './viewport/viewport-panel';

export function App({ editor }: { editor: Editor }) {
  const { mirror, preferences, playback } = editor;
  const [format, problem] = [mirror.format.value, mirror.problem.value];
  if (problem) return <UnreadablePage editor={editor} problem={problem} />;
  if (!format) return <p class="hint">Loading…</p>;

  const { hierarchyWidth, inspectorWidth, consoleHeight, showsHierarchy, showsInspector, showsConsole } = preferences;
  const onResized = (): void => keepLayout(preferences);
  const sizes = {
    '--hierarchy-width': `${hierarchyWidth.value}px`,
    '--inspector-width': `${inspectorWidth.value}px`,
    '--console-height': `${consoleHeight.value}px`,
  };
  return (
    <div
      class="editor"
      style={sizes}
      data-play={playback.state.value}
      data-vscode-context='{"preventDefaultContextMenuItems":true}'
    >
      <Toolbar editor={editor} />
      {showsHierarchy.value && (
        <section class="panel hierarchy" aria-label="Hierarchy">
          <Hierarchy editor={editor} format={format} />
          <Sash label="Hierarchy width" edge="right" size={hierarchyWidth} min={120} onResized={onResized} />
        </section>
      )}
      <ViewportPanel editor={editor} />
      {showsInspector.value && (
        <section class="panel inspector" aria-label="Inspector">
          <Inspector editor={editor} format={format} />
          <Sash label="Inspector width" edge="left" size={inspectorWidth} min={200} onResized={onResized} />
        </section>
      )}
      {showsConsole.value && (
        <section class="panel console" aria-label="Console and assets">
          <Dock editor={editor} format={format} />
          <Sash label="Console height" edge="top" size={consoleHeight} min={60} onResized={onResized} />
        </section>
      )}
    </div>
  );
}
