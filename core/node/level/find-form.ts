// Finds the whole numbers behind an array. A model that was compressed once still lies on its compressor's grid.
import { octahedralInts, sortable, valuesOf, type NumberForm } from '../../scene/packed/number-forms';

export interface Formed {
  form: NumberForm;
  ints: Int32Array;
  /** Integers in each item. */
  width: number;
  /** The sortable bits of a `table`. */
  table?: Int32Array;
}

type Values = Float32Array | Float64Array;

const { fround, round } = Math;
/** A wrong form fails on this many items, so the rest need not be tried. */
const SAMPLE_ITEMS = 48;
const range = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, i) => from + i);
const DECIMALS = range(0, 8).map((digits) => Number(`1e${digits}`));
const FULL_SCALES = [127, 255, 32_767, 65_535];

/** Each gives back exactly `values`. Which is smallest depends on how well it is predicted. */
export function formsOf(values: Values, size: number): Formed[] {
  const sample = values.subarray(0, SAMPLE_ITEMS * size);
  const fit = (form: NumberForm, some: Values): Formed | undefined => {
    const ints = form[0] === 'octahedral' ? octahedralInts(some, form[1]) : linearInts(some, form);
    const isExact = valuesOf(ints, form).every((value, i) => Object.is(value, some[i]));
    return isExact ? { form, ints, width: form[0] === 'octahedral' ? 2 : size } : undefined;
  };
  const first = (forms: NumberForm[]): Formed[] => {
    for (const form of forms) {
      const whole = fit(form, sample) && fit(form, values);
      if (whole) return [whole];
    }
    return [];
  };
  if (values instanceof Float64Array) {
    const doubles: Formed = { form: ['doubles'], ints: new Int32Array(values.buffer), width: 2 * size };
    return [first(DECIMALS.map((divisor) => ['divided', divisor]))[0] ?? doubles];
  }
  const found = [
    ...first([...DECIMALS, ...FULL_SCALES].sort((a, b) => a - b).map((divisor) => ['normalized', divisor])),
    ...first(gridsAround(values, size)),
    ...first(size === 3 ? range(2, 16).map((bits) => ['octahedral', 2 ** bits - 2]) : []),
  ];
  const bits = new Int32Array(values.buffer).map(sortable);
  return [...found, { form: ['floats'], ints: bits, width: size }, ...tableOf(bits, size)];
}

function linearInts(values: Values, [kind, factor = 1, ...origin]: NumberForm): Int32Array {
  const ints = new Int32Array(values.length);
  for (let i = 0; i < ints.length; i++)
    ints[i] = round(kind === 'grid' ? (values[i]! - origin[i % origin.length]!) / factor : values[i]! * factor);
  return ints;
}

/** Draco divides the longest side of the bounds into 2ⁿ − 1 steps. Rounding has moved the far end by a few floats. */
function gridsAround(values: Float32Array, size: number): NumberForm[] {
  const [low, high] = [Infinity, -Infinity].map((end) => new Array<number>(size).fill(end)) as [number[], number[]];
  values.forEach((value, i) => {
    low[i % size] = Math.min(low[i % size]!, value);
    high[i % size] = Math.max(high[i % size]!, value);
  });
  const side = fround(Math.max(...high.map((end, i) => end - low[i]!)));
  if (!side || !Number.isFinite(side)) return [];
  const nudged = (step: number, floats: number): number =>
    new Float32Array(new Int32Array(Float32Array.of(step).buffer).map((bits) => bits + floats).buffer)[0]!;
  return range(6, 20).flatMap((bits) =>
    [0, 1, -1, 2, -2].map((floats): NumberForm => ['grid', nudged(side / (2 ** bits - 1), floats), ...low]),
  );
}

function tableOf(bits: Int32Array, width: number): Formed[] {
  const table = bits.toSorted().filter((value, i, sorted) => value !== sorted[i - 1]);
  if (table.length > 0.7 * bits.length || table.length > 2 ** 22) return [];
  const places = new Map(Array.from(table, (value, i) => [value, i]));
  return [{ form: ['table', table.length], ints: bits.map((value) => places.get(value)!), width, table }];
}
