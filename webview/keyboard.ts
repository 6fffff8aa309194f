// VS Code hears every key that bubbles up to the window, and runs what is bound to it. This decides which keys may.
import { effect, signal } from '@preact/signals';
import type { Editor } from './editor';
import { post } from './host';

const isField = (target: unknown): boolean =>
  target instanceof HTMLSelectElement || (target instanceof HTMLInputElement && target.type === 'text');

/** Not a chord or a function key, which stay VS Code's. */
const isPlain = ({ ctrlKey, metaKey, altKey, key }: KeyboardEvent): boolean =>
  !ctrlKey && !metaKey && !altKey && !/^F\d+$/.test(key);

export function routeKeys({ playback, gizmo, viewport }: Editor): void {
  const isFocusFree = signal(false);
  const noteFocus = (): void => void (isFocusFree.value = document.hasFocus() && !isField(document.activeElement));
  const { held, tapped } = playback.keys;

  document.addEventListener('keydown', (event) => {
    const { target, key, code } = event;
    const isPlaying = playback.state.peek() !== 'stopped';
    if (gizmo.isDragging) {
      if (key === 'Escape') gizmo.cancel();
      // Undo or Delete in the middle of a drag would pull the node from under it.
      event.stopPropagation();
    } else if (isField(target)) {
      // The host learns of the focus a moment later, and Delete must not reach a node meanwhile.
      if (isPlain(event) || key === 'Backspace') event.stopPropagation();
      else if (key.toLowerCase() === 'a' && !event.altKey && target instanceof HTMLInputElement) {
        // VS Code would select the text a moment later, when the first new letter is already in it.
        target.select();
        event.preventDefault();
        event.stopPropagation();
      }
    } else if (isPlaying && (target === viewport.canvas || target === document.body)) {
      // macOS sends no keyup for a key that was pressed with Command.
      if (!event.metaKey) for (const keys of [held, tapped]) keys.add(code);
      if (!isPlain(event)) return;
      event.stopPropagation();
      if (key !== 'Tab') event.preventDefault();
    } else if (target === viewport.canvas && isPlain(event) && viewport.orbit.steer(event)) event.preventDefault();
  });
  document.addEventListener('keyup', ({ code }) => held.delete(code));
  window.addEventListener('blur', () => held.clear());
  for (const type of ['focus', 'blur']) window.addEventListener(type, noteFocus, { capture: true });
  noteFocus();

  effect(() => {
    const play = playback.state.value;
    post({ type: 'state', play, takesShortcuts: isFocusFree.value && play === 'stopped' });
  });
}
