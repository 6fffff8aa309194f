import type { Handle } from '../../core/document/record-tree';
import type { Viewport } from '../view/viewport';
import type { Gizmo } from './gizmo';

/** A press that moves farther than this many pixels is a drag of the camera. */
const CLICK_SLOP = 4;

export function selectOnClick(viewport: Viewport, gizmo: Gizmo, select: (handle: Handle | undefined) => void): void {
  const { canvas, view } = viewport;
  let press: PointerEvent | undefined;
  // Before the gizmo hears of it, so that a half-typed field is stored first.
  canvas.addEventListener('pointerdown', () => canvas.focus(), { capture: true });
  canvas.addEventListener(
    'pointerdown',
    (event) => (press = event.button === 0 && !gizmo.isDragging ? event : undefined),
  );
  canvas.addEventListener('pointermove', ({ clientX, clientY }) => {
    if (press && Math.hypot(clientX - press.clientX, clientY - press.clientY) > CLICK_SLOP) press = undefined;
  });
  canvas.addEventListener('pointerup', (event) => {
    if (press) select(view.pick(viewport.aimOf(event)));
    press = undefined;
  });
}
