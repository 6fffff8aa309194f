import type { Playback } from '../../../viewer/playback';
import { onClick } from '../../../kit/editor/tools/pointer';
import { rayOf } from '../../../viewer/picking';
import type { Viewport } from '../../../viewer/viewport';

/** Tells Play what the user clicks on, for the behaviors. */
export function sendClicksToPlay(viewport: Viewport, playback: Playback): void {
  const send = (event: PointerEvent): void => {
    const hit = playback.state.peek() === 'playing' && viewport.view.cast(rayOf(viewport.aimOf(event)));
    if (hit) playback.clicks.push({ node: hit.node.handle, point: hit.point.toArray() });
  };
  // The walker keeps its presses from the canvas's other listeners.
  onClick(viewport.canvas, send, window);
}
