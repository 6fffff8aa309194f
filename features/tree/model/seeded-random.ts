import { Vector3 } from 'three/src/math/Vector3.js';

/** From 0 to 1, and always the same for the same whole numbers. */
export function hash(a: number, b = 0, c = 0, d = 0): number {
  let bits = Math.imul(a, 0x9e3779b1) ^ Math.imul(b, 0x85ebca77) ^ Math.imul(c, 0xc2b2ae3d) ^ Math.imul(d, 0x27d4eb2f);
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Seeded draws. Each stage of growth has a stream of its own, so that a change to the leaves moves no branch. */
export class SeededRandom {
  private draws = 0;

  constructor(
    private readonly seed: number,
    private readonly stream: number,
  ) {}

  next(): number {
    return hash(this.seed, this.stream, ++this.draws);
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.next();
  }

  /** From -1 to 1. */
  signed(): number {
    return 2 * this.next() - 1;
  }

  /** Each part from -1 to 1. */
  offset(): Vector3 {
    return new Vector3(this.signed(), this.signed(), this.signed());
  }
}

/** Smooth noise from -1 to 1, with about one peak to a unit. */
export function smoothNoise(seed: number, x: number, y: number, z: number): number {
  const phase = (i: number): number => 2 * Math.PI * hash(seed, i);
  const along = (a: number, b: number, i: number): number =>
    Math.sin(3.1 * a + phase(i) + Math.sin(2.3 * b + phase(i + 3)));
  return (along(x, y, 0) + along(y, z, 1) + along(z, x, 2)) / 3;
}
