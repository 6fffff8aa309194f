import type { NumberSpelling } from '../../document/text-style';

/** Counts, enums and colours, among the keys that we write. */
const WHOLE_NUMBER_KEY = /^(layers|renderOrder|color|emissive|side)$|Segments$/;

/** As threepp writes: reals are 32-bit floats with a fraction, and small ones have a two-digit exponent. */
export const spellLikeThreepp: NumberSpelling = (value, path) => {
  // These are the user's own numbers, which a 32-bit float would round.
  if (path.includes('userData')) return String(value);
  const key = path.findLast((step) => typeof step === 'string');
  if (Number.isInteger(value) && WHOLE_NUMBER_KEY.test(key ?? '')) return String(value);
  const real = Math.fround(value);
  if (!Number.isFinite(real)) return String(value);
  if (real !== 0 && Math.abs(real) < 1e-4) return real.toExponential().replace(/e-(\d)$/, 'e-0$1');
  return Number.isInteger(real) && Math.abs(real) < 1e21 ? real.toFixed(1) : String(real);
};
