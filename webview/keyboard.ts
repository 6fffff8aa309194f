// VS Code runs the keybinding of any key event that bubbles up to the window. This decides which events may.
import { computed, effect, signal } from '@preact/signals';
import { runCommand } from '../kit/editor/commands';
import type { Editor } from '../kit/editor/editor';
import { post } from '../kit/editor/state/host';

const matches = (target: unknown, selector: string): target is HTMLElement =>
  target instanceof HTMLElement && target.matches(selector);
const TEXT_FIELD = 'input[type=text], textarea';
const FIELD = `${TEXT_FIELD}, select`;
const DOCK = '.panel.console';

/** Whether the key is neither a chord nor a function key. Those always go to VS Code. */
const isPlain = ({ ctrlKey, metaKey, altKey, key }: KeyboardEvent): boolean =>
  !ctrlKey && !metaKey && !altKey && !/^F\d+$/.test(key);
const isChord = ({ ctrlKey, metaKey, altKey, key }: KeyboardEvent, letters: string): boolean =>
  (ctrlKey || metaKey) && !altKey && letters.includes(key.toLowerCase());

/** The default keys of the commands that are bound with `!scenewright.isInDock`, apart from the clipboard's. */
function isForSelection(event: KeyboardEvent): boolean {
  const { key, altKey, shiftKey } = event;
  if (/^(Delete|Backspace|Escape|F2)$/.test(key) || (altKey && /^Arrow(Up|Down)$/.test(key))) return true;
  return isPlain(event) ? (shiftKey ? /^d$/i : /^[hil]$/i).test(key) : isChord(event, shiftKey ? 'g' : 'adg');
}

export function routeKeys(editor: Editor): void {
  const { playback, gizmo, viewport, flight, toolbox } = editor;
  const isFocusFree = signal(false);
  const wasInDock = signal(false);
  const isInDock = computed(() => wasInDock.value && editor.preferences.showsConsole.value);
  const noteFocus = (event?: Event): void => {
    const { activeElement, body } = document;
    // In the console, Copy and Select All are for its text.
    isFocusFree.value = document.hasFocus() && !matches(activeElement, `${FIELD}, [role=log]`);
    // The body gets the focus after a click on plain text, or when a focused tile is removed. The user has not left.
    const place = event?.type === 'pointerdown' ? event.target : activeElement;
    if (place instanceof Element && place !== body) wasInDock.value = place.closest(DOCK) !== null;
  };

  document.addEventListener('keydown', (event) => {
    const { target, key } = event;
    const isOnCanvas = target === viewport.canvas;
    noteFocus();
    const isForPlay = playback.state.peek() !== 'stopped' && (isOnCanvas || target === document.body);
    // A script may first ask about a key that is down already.
    if (isForPlay && !playback.hasKeys.peek() && !event.metaKey) playback.keys.held.add(event.code);
    if (gizmo.isDragging) {
      if (key === 'Escape') gizmo.cancel();
      // Undo or Delete in the middle of a drag would change the node that is being dragged.
      event.stopPropagation();
    } else if (matches(target, FIELD)) keepInField(event, target);
    else if (toolbox.key(event)) keep(event);
    else if (isOnCanvas && isPlain(event) && flight.press(event, true)) keep(event);
    else if (flight.isOn.peek() && key === 'Escape') {
      flight.isOn.value = false;
      keep(event);
    } else if (isForPlay && playback.hasKeys.peek()) giveToScripts(editor, event);
    // The host's context keys lag behind the focus, so these keys must not reach VS Code.
    else if (isInDock.peek() && isFocusFree.peek() && isForSelection(event)) keep(event);
    else if (isOnCanvas && isPlain(event) && viewport.orbit.steer(event)) event.preventDefault();
    // A browser would select the page's text, add a bookmark or search.
    else if (isFocusFree.peek() && isChord(event, 'adg')) event.preventDefault();
  });
  // In a browser, VS Code leaves these three keys to the page. On the desktop it runs their bindings, and no event comes.
  for (const type of ['copy', 'cut', 'paste'] as const) {
    document.addEventListener(type, (event) => {
      if (!isFocusFree.peek() || isInDock.peek() || playback.state.peek() !== 'stopped') return;
      event.preventDefault();
      runCommand(editor, type, event.clipboardData?.getData('text/plain'));
    });
  }
  document.addEventListener('keyup', ({ code }) => playback.keys.held.delete(code));
  window.addEventListener('blur', () => playback.keys.held.clear());
  for (const type of ['focus', 'blur', 'pointerdown']) window.addEventListener(type, noteFocus, { capture: true });
  noteFocus();

  effect(() =>
    post({
      type: 'state',
      play: playback.state.value,
      isFocusFree: isFocusFree.value,
      isInDock: isInDock.value,
      playHasKeys: playback.hasKeys.value,
    }),
  );
}

function keep(event: KeyboardEvent): void {
  event.preventDefault();
  event.stopPropagation();
}

function keepInField(event: KeyboardEvent, field: HTMLElement): void {
  // The host learns of the focus a moment later, and Delete must not reach a node meanwhile.
  if (isPlain(event) || event.key === 'Backspace') event.stopPropagation();
  else if (isChord(event, 'a') && matches(field, TEXT_FIELD)) {
    // VS Code would select the text a moment later, when the first new letter is already in it.
    (field as HTMLInputElement).select();
    keep(event);
  }
}

function giveToScripts({ playback: { keys } }: Editor, event: KeyboardEvent): void {
  // Follow Selection is wanted most while a script is flying something.
  if (event.shiftKey && event.code === 'KeyF') return;
  // macOS sends no keyup for a key that was pressed with Command.
  if (!event.metaKey) for (const set of [keys.held, keys.tapped]) set.add(event.code);
  if (!isPlain(event)) return;
  event.stopPropagation();
  if (event.key !== 'Tab') event.preventDefault();
}
