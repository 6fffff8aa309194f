/** From 0 to 1, and always the same for the same numbers. */
export function random(a: number, b = 0): number {
  let bits = Math.imul(a, 0x27d4eb2d) ^ Math.imul(b + 71, 0x165667b1);
  for (const factor of [0x85ebca6b, 0xc2b2ae35]) bits = Math.imul(bits ^ (bits >>> 15), factor);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** From 0 at `from` to 1 at `to`, with soft ends. */
export function ramp(value: number, from: number, to: number): number {
  const t = Math.min(Math.max((value - from) / (to - from), 0), 1);
  return t * t * (3 - 2 * t);
}

/** Smooth, from -1 to 1. It repeats after `period`. */
export function noise(x: number, y: number, period = 1024): number {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  const corner = (i: number, j: number): number => random((left + i) & (period - 1), (top + j) & (period - 1));
  const row = (j: number): number => corner(0, j) + (corner(1, j) - corner(0, j)) * ramp(x, left, left + 1);
  return 2 * (row(0) + (row(1) - row(0)) * ramp(y, top, top + 1)) - 1;
}
