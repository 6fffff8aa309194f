/** A press that moves farther than this many pixels is a drag. */
const CLICK_SLOP = 4;

type Point = Pick<MouseEvent, 'clientX' | 'clientY'>;

export const isDrag = (from: Point, to: Point): boolean =>
  Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > CLICK_SLOP;

/**
 * Unlike the `click` event, this does not fire at the end of a drag.
 * @param ancestor Captures the press, for one that a listener on the element would stop.
 */
export function onClick(element: HTMLElement, listener: (event: PointerEvent) => void, ancestor?: EventTarget): void {
  let press: PointerEvent | undefined;
  const start = (event: PointerEvent): void => {
    press = event.button === 0 && element.contains(event.target as Element) ? event : undefined;
  };
  (ancestor ?? element).addEventListener('pointerdown', start as EventListener, { capture: Boolean(ancestor) });
  element.addEventListener('pointermove', (event) => press && isDrag(press, event) && (press = undefined));
  element.addEventListener('pointerup', (event) => {
    if (press) listener(event);
    press = undefined;
  });
}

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
