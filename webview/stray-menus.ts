// Mouse gestures in a page that VS Code or the system would take as a request for a menu.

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
  const onKeyDown = ({ key, repeat }: KeyboardEvent): void => {
    if (key === 'Alt' && !repeat) isUsed = false;
  };
  const onKeyUp = (event: KeyboardEvent): void => {
    if (event.key !== 'Alt' || !isUsed) return;
    isUsed = false;
    // A native menu bar goes by the default action. VS Code's own goes by whether another key came in between.
    event.preventDefault();
    window.dispatchEvent(new KeyboardEvent('keydown', { key: 'Unidentified' }));
  };
  window.addEventListener('keydown', onKeyDown, { capture: true });
  window.addEventListener('keyup', onKeyUp, { capture: true });
}

/** Windows fires `contextmenu` on release, at whatever is under the pointer by then. */
function keepPanFromContextMenu(): void {
  let isFromCanvas = false;
  const onPress = ({ target }: PointerEvent): void => void (isFromCanvas = target instanceof HTMLCanvasElement);
  const onMenu = (event: MouseEvent): void => {
    if (!isFromCanvas || event.button !== 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  window.addEventListener('pointerdown', onPress, { capture: true });
  window.addEventListener('contextmenu', onMenu, { capture: true });
}
