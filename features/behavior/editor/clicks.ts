import type { Editor } from '../../../kit/editor/editor';
import { onClick } from '../../../viewer/clicks';
import type { PlayHooks } from '../../../viewer/extension-points';
import { rayOf } from '../../../viewer/picking';
import type { Click } from '../model/click';

/** Tells Play what the user clicks on, for the behaviors. */
export function sendClicksToPlay({ viewport, playback }: Editor): PlayHooks {
  const clicks: Click[] = [];
  const send = (event: PointerEvent): void => {
    const hit = playback.state.peek() === 'playing' && viewport.view.cast(rayOf(viewport.aimOf(event)));
    if (hit) clicks.push({ node: hit.node.handle, point: hit.point.toArray() });
  };
  // The walker stops a press before the canvas's other listeners get it.
  onClick(viewport.canvas, send, { ancestor: window });
  return { tick: () => ({ clicks: clicks.splice(0) }), stop: () => void clicks.splice(0) };
}
