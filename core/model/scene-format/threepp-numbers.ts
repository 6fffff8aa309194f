import { asObject, asString, type JsonObject } from '../../document/json';
import type { NumberSpelling } from '../../document/text-style';

export const isThreeppFile = (file: JsonObject): boolean =>
  asString(asObject(file.metadata).generator).startsWith('threepp');

/** Counts, enums, colors and indices. */
const WHOLE_NUMBER_KEY = new RegExp(
  '^(layers|renderOrder|background|count|start|materialIndex|itemSize|usage|array|detail|p|q|' +
    'mapping|wrap|format|type|encoding|anisotropy|unpackAlignment|combine|depthFunc|depthPacking|interpolation|' +
    'emissive|specular|side|shadowSide|threeppChannels|threeppColorSpace)$|' +
    '([Ss]egments|[Cc]olor|Filter|MapType)$|^(blend|stencil)',
);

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
