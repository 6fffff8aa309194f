// Play on the page of a built site. A still scene's site does not have this file.
import { Vector3, type Object3D } from 'three';
import { portableMath } from '../../core/runtime/portable-math';
import { followedNodeOf } from '../../viewer/camera-rules';
import { Chase } from '../../viewer/chase';
import type { WebLevel } from '../level';
import { isTouch, orbitHints, showHints } from './hint';
import { labelOfKey, sortedKeys } from './key-labels';
import type { OrbitCamera } from './orbit-camera';
import type { SiteViewport } from './site-viewport';
import { TouchPad } from './touch-pad';

// Here Play shares three.js with the picture, and the page is ours to change.
Object.assign(Math, portableMath);

const WALKER_LABELS: Record<string, string> = { Space: 'Jump', ShiftLeft: 'Run', KeyG: 'Fly' };
const UP = new Vector3(0, 1, 0);
/** As for Play itself. */
const MAX_FRAME_SECONDS = 0.1;

export async function play(level: WebLevel, viewport: SiteViewport): Promise<void> {
  const { orbit } = viewport;
  const { content, queries } = level.loaded;
  const followed = followedNodeOf(content.graph.format, console.warn);
  const chase = followed && chaser(orbit, queries.objectOf(followed));
  const pad = new TouchPad(level.keys);
  viewport.beforeFrame = (seconds) => {
    level.update(seconds);
    orbit.controls.enabled = !level.hasCamera;
    if (!level.hasCamera) chase?.(Math.min(seconds, MAX_FRAME_SECONDS));
    const keys = sortedKeys(level.keysRead);
    if (isTouch) pad.show(keys, (code) => (level.hasCamera && WALKER_LABELS[code]) || labelOfKey(code));
    showHints(hintsFor(level, keys));
  };
  await level.play({ camera: orbit.camera });
  // The first frame says whether there is a walker, and the page must not open on another view.
  viewport.beforeFrame(1 / 60);
  // A hidden tab gets no frames, and would go on making sound.
  const followVisibility = (): void => {
    if (level.state !== 'stopped') void (document.hidden ? level.pause() : level.play());
  };
  document.addEventListener('visibilitychange', followVisibility);
  followVisibility();
  viewport.requestFrame();
}

function chaser({ camera, controls }: OrbitCamera, subject: Object3D): (seconds: number) => void {
  const chase = new Chase();
  return (seconds) => {
    subject.updateWorldMatrix(true, false);
    const offset = camera.position.clone().sub(controls.target);
    const shift = chase.shift(subject.matrixWorld, controls.target, offset.length(), seconds);
    if (shift) controls.target.add(shift);
    offset.applyAxisAngle(UP, chase.turn(subject.matrixWorld, seconds) ?? 0);
    camera.position.addVectors(controls.target, offset);
    camera.lookAt(controls.target);
  };
}

function hintsFor({ hasCamera }: WebLevel, keys: readonly string[]): string[] {
  if (!hasCamera)
    return [...orbitHints(), ...(keys.length && !isTouch ? [`keys: ${keys.map(labelOfKey).join(' ')}`] : [])];
  if (isTouch) return ['Drag to look', 'tap to use'];
  return ['W A S D to walk', 'Space jumps', 'Shift runs', 'G flies', 'drag to look', 'click to use'];
}
