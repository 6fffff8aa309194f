// How whole numbers stand for an array's values. A writer uses a form only if it gives back every value exactly.
const { fround, abs, max, round, sqrt } = Math;

export type NumberForm =
  /** Integers and decimals. */
  | ['divided', divisor: number]
  /** The same, in a Float32Array: glTF's normalized integers. */
  | ['normalized', divisor: number]
  /** Draco's positions and uvs. */
  | ['grid', step: number, ...origin: number[]]
  /** Draco's normals, as two numbers each. */
  | ['octahedral', steps: number]
  /** Places in a sorted table of floats. */
  | ['table', length: number]
  | ['floats']
  /** Two numbers each. */
  | ['doubles'];

/** Turns a float's bits into an integer that sorts as the float does, and back. */
export const sortable = (bits: number): number => (bits < 0 ? bits ^ 0x7fffffff : bits);

export const floatsFrom = (ints: Int32Array): Float32Array => new Float32Array(ints.map(sortable).buffer);

export function valuesOf(ints: Int32Array, form: NumberForm, table?: Float32Array): Float32Array | Float64Array {
  const [kind, factor = 1, ...origin] = form;
  if (kind === 'floats') return floatsFrom(ints);
  if (kind === 'doubles') return new Float64Array(ints.buffer, ints.byteOffset, ints.length / 2);
  if (kind === 'octahedral') return unitVectors(ints, factor);
  const values = new (kind === 'divided' ? Float64Array : Float32Array)(ints.length);
  for (let i = 0; i < ints.length; i++) {
    const int = ints[i]!;
    values[i] = table
      ? table[int]!
      : kind === 'grid'
        ? fround(int * factor) + origin[i % origin.length]!
        : int / factor;
  }
  return values;
}

/** Each operation rounds as a decoder's 32-bit one does. */
function unitVectors(ints: Int32Array, steps: number): Float32Array {
  const [values, scale] = [new Float32Array((ints.length / 2) * 3), fround(2 / steps)];
  for (let i = 0, at = 0; i < ints.length; i += 2) {
    let y = fround(fround(ints[i]! * scale) - 1);
    let z = fround(fround(ints[i + 1]! * scale) - 1);
    const x = fround(fround(1 - abs(y)) - abs(z));
    const fold = max(-x, 0);
    y = fround(y < 0 ? y + fold : y - fold);
    z = fround(z < 0 ? z + fold : z - fold);
    const inverse = fround(1 / fround(sqrt(fround(fround(fround(x * x) + fround(y * y)) + fround(z * z)))));
    values[at++] = x * inverse;
    values[at++] = y * inverse;
    values[at++] = z * inverse;
  }
  return values;
}

/** The vectors may have any length. */
export function octahedralInts(values: ArrayLike<number>, steps: number): Int32Array {
  const ints = new Int32Array((values.length / 3) * 2);
  for (let i = 0, at = 0; i < values.length; i += 3) {
    const [x, y, z] = [values[i]!, values[i + 1]!, values[i + 2]!];
    const sum = abs(x) + abs(y) + abs(z);
    const [s, t] = x < 0 ? [(y < 0 ? -1 : 1) * (sum - abs(z)), (z < 0 ? -1 : 1) * (sum - abs(y))] : [y, z];
    let [u, v] = [round(((s / sum + 1) * steps) / 2), round(((t / sum + 1) * steps) / 2)];
    // Two points of the border mean each direction there, and round differently. These are Draco's choices.
    if (u % steps === 0 && v % steps === 0) u = v = steps;
    else if (u === (2 * v > steps ? 0 : steps)) v = steps - v;
    else if (v === (2 * u > steps ? 0 : steps)) u = steps - u;
    ints[at++] = u;
    ints[at++] = v;
  }
  return ints;
}
