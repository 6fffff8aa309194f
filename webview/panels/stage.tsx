import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Editor } from '../editor';
import { Icon } from './icon';

/** The viewport's canvas, and the notes that lie over it. */
export function Stage({ editor }: { editor: Editor }) {
  const { canvas, failure, isLoading } = editor.viewport;
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    Object.assign(canvas, { tabIndex: 0, role: 'application', ariaLabel: 'Viewport' });
    holder.current!.append(canvas);
  }, [canvas]);

  return (
    <main class="stage" aria-busy={isLoading.value}>
      <div ref={holder} class="canvas-holder" />
      <Status editor={editor} />
      {failure.value && (
        <p class="stage-failure" role="alert">
          {failure.value}
        </p>
      )}
    </main>
  );
}

function Status({ editor: { playback, viewport } }: { editor: Editor }) {
  const state = playback.state.value;
  if (state === 'stopped' && !viewport.isLoading.value) return null;
  const isBusy = state === 'stopped' || state === 'starting';
  const words = { stopped: 'Loading…', starting: 'Starting…', playing: 'Playing', paused: 'Paused' }[state];
  return (
    <div class="status">
      <Icon name={isBusy ? 'loading codicon-modifier-spin' : state === 'paused' ? 'debug-pause' : 'play'} />
      <span role="status">{words}</span>
      {!isBusy && (
        <span role="timer">{(playback.tally.value?.simTime ?? 0).toFixed(state === 'paused' ? 2 : 1)} s</span>
      )}
    </div>
  );
}
