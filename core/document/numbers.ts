const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));

/** The number with the fewest digits that a Float32Array stores as it stores `value`. Zero for NaN and the infinities. */
export function shortestFloat32(value: number): number {
  const float = Math.fround(value);
  if (!float || !Number.isFinite(float)) return 0;
  const wholeDigits = Math.floor(Math.log10(Math.abs(float))) + 1;
  // Any decimal of up to six digits survives a float, so rounding to six finds the shorter ones too.
  for (let digits = 6; digits <= 9; digits++) {
    // Several times faster than going through text, wherever the power of ten is exact.
    const power = POWERS_OF_TEN[digits - wholeDigits];
    const rounded = power ? Math.round(float * power) / power : Number(float.toPrecision(digits));
    if (Math.fround(rounded) === float) return rounded;
  }
  return float;
}

export function shortFloats(values: ArrayLike<number>): number[] {
  const short = [];
  for (let i = 0; i < values.length; i++) short.push(shortestFloat32(values[i]!));
  return short;
}

/** Rounds away floating-point error, and keeps the precision that a position far from the origin needs. */
export const tidyDouble = (value: number): number => (Number.isFinite(value) ? Number(value.toPrecision(12)) + 0 : 0);
