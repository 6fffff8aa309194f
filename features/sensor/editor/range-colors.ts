import type { Trace } from './readings';

/** From near to far, in sRGB. It gets darker all the way, so it reads without color vision too. */
// prettier-ignore
const STOPS = [[255, 236, 90], [110, 214, 100], [32, 168, 168], [56, 104, 200], [104, 48, 160]];
const STEPS = 256;

const RAMP = Uint8Array.from({ length: 4 * STEPS }, (_, at) => {
  const [along, channel] = [((at >> 2) / STEPS) * (STOPS.length - 1), at % 4];
  const [from, to] = [STOPS[Math.floor(along)]![channel] ?? 255, STOPS[Math.floor(along) + 1]![channel] ?? 255];
  return from + (to - from) * (along % 1);
});

/** An RGBA color for each range. A ray with no return is transparent. */
export function colorsOf(ranges: Float32Array, { nearest, farthest }: Trace): Uint32Array<ArrayBuffer> {
  const [ramp, colors] = [new Uint32Array(RAMP.buffer), new Uint32Array(ranges.length)];
  const scale = (STEPS - 1) / (farthest - nearest || 1);
  for (let i = 0; i < ranges.length; i++) colors[i] = ramp[Math.round((ranges[i]! - nearest) * scale)] ?? 0;
  return colors;
}
