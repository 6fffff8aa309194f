import { InterpolateDiscrete, InterpolateLinear, type Interpolant, type KeyframeTrack } from 'three';

const SAMPLES_PER_SECOND = 30;
const MAX_SAMPLES_PER_SPAN = 120;

const stepsIn = (span: number): number =>
  Math.min(Math.max(1, Math.round(span * SAMPLES_PER_SECOND)), MAX_SAMPLES_PER_SPAN);

/** Whether Object JSON can hold the track's own keys. */
export const isPlainTrack = (track: KeyframeTrack): boolean =>
  [InterpolateLinear, InterpolateDiscrete].some((plain) => plain === track.getInterpolation());

/** The length of `denseTimes`. */
export const denseCount = (times: Float32Array): number =>
  times.reduce((count, time, i) => count + (stepsIn((times[i + 1] ?? time) - time) || 0), 0);

/** `times`, and enough between them for straight lines to follow a curve. */
export function denseTimes(times: readonly number[]): number[] {
  return times.flatMap((time, i) => {
    const span = (times[i + 1] ?? time) - time;
    const steps = stepsIn(span);
    return Array.from({ length: steps }, (_, step) => time + (span * step) / steps);
  });
}

export function sampleTrack(track: KeyframeTrack, times: readonly number[]): number[][] {
  const interpolant = (track as unknown as { createInterpolant(): Interpolant }).createInterpolant();
  return times.map((time) => [...interpolant.evaluate(time)]);
}
