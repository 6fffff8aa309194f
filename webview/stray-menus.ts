// Stops mouse gestures in a page from opening VS Code's menu bar or a context menu.
import { captureInput } from '../kit/editor/tools/pointer';

export function preventStrayMenus(): void {
  keepAltFromMenuBar();
  keepPanFromContextMenu();
}

/** VS Code hears a page's keys and not its mouse, so it would take Alt+click for a tap of Alt, and focus its menu bar. */
function keepAltFromMenuBar(): void {
  let isUsed = false;
  const notice = (event: Event): void => {
    const { altKey, buttons, type } = event as MouseEvent;
    isUsed ||= altKey && (buttons > 0 || type !== 'pointermove');
  };
  for (const type of ['pointerdown', 'pointermove', 'pointerup', 'wheel'])
    window.addEventListener(type, notice, { capture: true, passive: true });
  captureInput({
    keydown: ({ key, repeat }) => key === 'Alt' && !repeat && (isUsed = false),
    keyup(event) {
      if (event.key !== 'Alt' || !isUsed) return;
      isUsed = false;
      // A native menu bar goes by the default action. VS Code's own goes by whether another key came in between.
      event.preventDefault();
      window.dispatchEvent(new KeyboardEvent('keydown', { key: 'Unidentified' }));
    },
  });
}

/** Windows fires `contextmenu` on release, at whatever is under the pointer by then. */
function keepPanFromContextMenu(): void {
  let isFromCanvas = false;
  captureInput({
    pointerdown: ({ target }) => (isFromCanvas = target instanceof HTMLCanvasElement),
    contextmenu(event) {
      if (!isFromCanvas || event.button !== 2) return;
      event.preventDefault();
      event.stopPropagation();
    },
  });
}
