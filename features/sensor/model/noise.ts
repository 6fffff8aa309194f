// threepp's sensor noise, number for number, so that one seed gives the same readings in both programs.

const STREAMS = { gyro: 0, accelerometer: 1, range: 2 };
const TWO_TO_32 = 2 ** 32;

/** The upper half of the product of two 32-bit words. */
function carryOf(a: number, b: number): number {
  const aLow = a & 0xffff;
  const bLow = b & 0xffff;
  const middle = (Math.imul(a >>> 16, bLow) + (Math.imul(aLow, bLow) >>> 16)) | 0;
  const other = (Math.imul(aLow, b >>> 16) + (middle & 0xffff)) | 0;
  return (Math.imul(a >>> 16, b >>> 16) + (middle >>> 16) + (other >>> 16)) | 0;
}

/** SplitMix64 in 32-bit halves, because a scan draws a number for each point and BigInt would cost more than the rays. */
export class Noise {
  /** The state and then the last output, each with its upper half first. */
  private readonly words = new Uint32Array(4);
  private spare = NaN;

  constructor(seed: number | bigint, stream: keyof typeof STREAMS) {
    const { words } = this;
    const whole = BigInt.asUintN(64, BigInt(seed));
    words.set([Number(whole >> 32n), Number(BigInt.asUintN(32, whole))]);
    for (let i = 0; i <= STREAMS[stream]; i++) this.advance();
    words.copyWithin(0, 2);
  }

  /** With a mean of 0 and a standard deviation of 1. */
  normal(): number {
    const { spare } = this;
    this.spare = NaN;
    if (!Number.isNaN(spare)) return spare;
    const radius = Math.sqrt(-2 * Math.log(1 - this.uniform()));
    const angle = 2 * Math.PI * this.uniform();
    this.spare = radius * Math.sin(angle);
    return radius * Math.cos(angle);
  }

  private uniform(): number {
    this.advance();
    return (this.words[2]! * 2 ** 21 + (this.words[3]! >>> 11)) / 2 ** 53;
  }

  private advance(): void {
    const { words } = this;
    const low = words[1]! + 0x7f4a7c15;
    words[2] = words[0] = words[0]! + 0x9e3779b9 + (low >= TWO_TO_32 ? 1 : 0);
    words[3] = words[1] = low;
    this.mix(30, 0xbf58476d | 0, 0x1ce4e5b9);
    this.mix(27, 0x94d049bb | 0, 0x133111eb);
    this.mix(31, 0, 1);
  }

  /** z = (z ^ (z >> shift)) × factor. */
  private mix(shift: number, factorHigh: number, factorLow: number): void {
    const { words } = this;
    const low = words[3]! ^ ((words[3]! >>> shift) | (words[2]! << (32 - shift)));
    const high = words[2]! ^ (words[2]! >>> shift);
    words[2] = carryOf(low, factorLow) + Math.imul(low, factorHigh) + Math.imul(high, factorLow);
    words[3] = Math.imul(low, factorLow);
  }
}
