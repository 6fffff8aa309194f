// Puts core/runtime/portable-math.ts in the place of Math's functions, without touching the Math of a user's program.
import { fromRoot } from '../project.mjs';

const FILE = fromRoot('core/runtime/portable-math.ts');
const NAMES = ['acos', 'asin', 'atan', 'atan2', 'cbrt', 'cos', 'exp', 'hypot', 'log', 'pow', 'sin', 'tan'];
const CALL = new RegExp(`\\bMath\\.(${NAMES.join('|')})\\b`, 'g');

/**
 * For a whole bundle.
 * @type {import('esbuild').BuildOptions}
 */
export const PORTABLE_MATH = {
  inject: [FILE],
  define: Object.fromEntries(NAMES.map((name) => [`Math.${name}`, `portableMath.${name}`])),
};

/**
 * For one module.
 * @param {string} source
 */
export function withPortableMath(source) {
  const changed = source.replace(CALL, 'portableMath.$1');
  return changed === source ? source : `import { portableMath } from ${JSON.stringify(FILE)};${changed}`;
}
