/** A press that moves farther than this many pixels is a drag. */
const CLICK_SLOP = 4;

type Point = Pick<MouseEvent, 'clientX' | 'clientY'>;

export const isDrag = (from: Point, to: Point): boolean =>
  Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) > CLICK_SLOP;

/** Unlike the `click` event, not at the end of a drag. @param hears An ancestor, to hear a press that another listener stops. */
export function onClick(
  element: HTMLElement,
  listener: (event: PointerEvent) => void,
  hears: EventTarget = element,
): void {
  let press: PointerEvent | undefined;
  const start = (event: PointerEvent): void => {
    press = event.button === 0 && element.contains(event.target as Element) ? event : undefined;
  };
  hears.addEventListener('pointerdown', start as EventListener, { capture: hears !== element });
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
  const tracking = new AbortController();
  const options = { signal: tracking.signal, capture: true };
  let hasMoved = false;
  const end = (event?: PointerEvent): void => {
    tracking.abort();
    if (hasMoved) listeners.end(event);
  };
  const move = (event: PointerEvent): void => {
    if (!event.buttons) return end();
    if ((hasMoved ||= isDrag(press, event))) listeners.move(event);
  };
  const onKey = (event: KeyboardEvent): void => {
    if (!hasMoved) return;
    event.stopPropagation();
    if (event.key === 'Escape') end();
  };
  window.addEventListener('pointermove', move, options);
  window.addEventListener('pointerup', end, options);
  window.addEventListener('pointercancel', () => end(), options);
  window.addEventListener('keydown', onKey, options);
}
