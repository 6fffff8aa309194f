import { Vector2 } from 'three';
import type { LevelHooks, PlayedLevel } from '../../../kit/web/extension-points';
import { surfaceAt } from '../../../kit/web/level-space';
import { onClick, pointerOf } from '../../../viewer/clicks';
import type { Click } from '../model/click';

/** Tells Play what the user clicks or taps on, for the behaviors. */
export function sendClicks(level: PlayedLevel): LevelHooks {
  const { canvas, signal } = level;
  const clicks: Click[] = [];
  if (!canvas) return {};
  const send = (event: PointerEvent): void => {
    const camera = !level.isPaused() && level.camera();
    const pointer = document.pointerLockElement === canvas ? new Vector2() : pointerOf(event, canvas);
    const hit = camera && surfaceAt(level, camera, pointer);
    if (hit) clicks.push({ node: hit.node.handle, point: hit.point.toArray() });
  };
  onClick(canvas, send, { signal });
  return { tick: () => ({ clicks: clicks.splice(0) }) };
}
