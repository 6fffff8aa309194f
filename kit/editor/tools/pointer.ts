import { isDrag } from '../../../viewer/clicks';

export interface DragListeners {
  move(event: PointerEvent): void;
  /** Without an event, if Escape or the system has cancelled the drag. */
  end(event?: PointerEvent): void;
}

/**
 * Follows a press until it ends. The listeners hear nothing of one that stays a click.
 * The browser's own drag and drop will not do, because VS Code takes that over as soon as it starts.
 */
export function trackDrag(press: PointerEvent, listeners: DragListeners): void {
  let hasMoved = false;
  const end = (event?: PointerEvent): void => {
    stop();
    if (hasMoved) listeners.end(event);
  };
  const stop = captureInput({
    pointermove(event) {
      if (!event.buttons) return end();
      if ((hasMoved ||= isDrag(press, event))) listeners.move(event);
    },
    pointerup: end,
    pointercancel: () => end(),
    keydown(event) {
      if (!hasMoved) return;
      event.stopPropagation();
      if (event.key === 'Escape') end();
    },
  });
}

/** Hears the window's events before any element does, until the returned function is called. */
export function captureInput(listeners: { [K in keyof WindowEventMap]?: (event: WindowEventMap[K]) => unknown }) {
  const listening = new AbortController();
  for (const [type, listener] of Object.entries(listeners))
    window.addEventListener(type, listener as EventListener, { signal: listening.signal, capture: true });
  return (): void => listening.abort();
}
