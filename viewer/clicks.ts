import { Vector2 } from 'three';

/** A press that moves farther than this many pixels is a drag. A finger is less steady than a mouse. */
const [CLICK_SLOP, TAP_SLOP] = [4, 10];

type Point = Pick<MouseEvent, 'clientX' | 'clientY'> & { pointerType?: string };

export const isDrag = (from: Point, to: Point): boolean =>
  Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY) >
  (from.pointerType === 'touch' ? TAP_SLOP : CLICK_SLOP);

/**
 * Unlike the `click` event, this does not fire at the end of a drag.
 * @param ancestor Captures the press, for one that a listener on the element would stop.
 */
export function onClick(
  element: HTMLElement,
  listener: (event: PointerEvent) => void,
  { ancestor, signal }: { ancestor?: EventTarget; signal?: AbortSignal } = {},
): void {
  let press: PointerEvent | undefined;
  const start = (event: PointerEvent): void => {
    press = event.button === 0 && element.contains(event.target as Element) ? event : undefined;
  };
  const end = (event: PointerEvent): void => {
    if (press) listener(event);
    press = undefined;
  };
  (ancestor ?? element).addEventListener('pointerdown', start as EventListener, { capture: Boolean(ancestor), signal });
  element.addEventListener('pointermove', (event) => press && isDrag(press, event) && (press = undefined), { signal });
  element.addEventListener('pointerup', end, { signal });
}

/** Where the event is on the element, from -1 to 1 with Y up, as a `Raycaster` takes it. */
export function pointerOf({ clientX, clientY }: Point, element: Element): Vector2 {
  const { left, top, width, height } = element.getBoundingClientRect();
  return new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
}
