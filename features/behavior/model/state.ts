// A behavior's pose follows from its last trigger and the clock, so no frame rate can change it. Times are in seconds.
import { clamp } from 'three/src/math/MathUtils.js';
import type { Behavior } from './behavior';

export interface State {
  /** Open, or running. */
  isOn: boolean;
  /** `at` is the time of the last trigger, and `from` the position in the opening clip at that time. */
  at: number;
  from: number;
}

export interface Timing extends Pick<Behavior, 'type' | 'autoplay'> {
  length: number;
  /** Of the closing clip, if there is one. */
  closeLength?: number;
}

export interface ClipPose {
  isClosing: boolean;
  time: number;
}

export const AT_REST: State = { isOn: false, at: 0, from: 0 };

/** How long a preview holds a door open, and the shortest time for which it runs a loop. */
const [PREVIEW_PAUSE, PREVIEW_LOOP] = [0.5, 3];

export const goesBothWays = ({ type }: Pick<Behavior, 'type'>): boolean => type === 'door' || type === 'toggle';

function positionAt({ type, autoplay, length }: Timing, { isOn, at, from }: State, now: number): number {
  const since = now - at;
  if (type === 'loop') return length > 0 && (autoplay || isOn) ? since % length : 0;
  return clamp(from + (isOn ? since : -since), 0, length);
}

export function poseAt(timing: Timing, state: State, now: number): ClipPose {
  const { length, closeLength } = timing;
  const position = positionAt(timing, state, now);
  const isClosing = closeLength !== undefined && !state.isOn && position > 0;
  return { isClosing, time: isClosing ? closeLength * (1 - position / length) : position };
}

/** @returns The same state, if the trigger does nothing. */
export function triggered(timing: Timing, state: State, now: number): State {
  if (timing.autoplay) return state;
  const from = goesBothWays(timing) ? positionAt(timing, state, now) : 0;
  return { isOn: timing.type === 'oneshot' || !state.isOn, at: now, from };
}

/** The state after the walker enters or leaves the range of a proximity trigger. */
export function approached(timing: Timing, state: State, now: number, isNear: boolean): State {
  const setsOff = timing.type === 'oneshot' ? isNear : isNear !== state.isOn;
  return setsOff ? triggered(timing, state, now) : state;
}

/** The pose `now` seconds into a preview, which opens and closes once, or loops briefly. Nothing once that is over. */
export function rehearsedPose(timing: Timing, now: number): ClipPose | undefined {
  const { type, length } = timing;
  const [started, held] = [triggered(timing, AT_REST, 0), length + PREVIEW_PAUSE];
  if (now < (type === 'loop' ? Math.max(length, PREVIEW_LOOP) : held)) return poseAt(timing, started, now);
  return goesBothWays(timing) && now < held + length
    ? poseAt(timing, triggered(timing, started, held), now)
    : undefined;
}
