// A terrain merges cell by cell. All the cells that were sculpted two ways are one conflict, and so are those painted.
import { asList, asNumbers, asObject, isObject, type JsonObject } from '../../document/json';
import { sameNumber, type Value } from '../records/same';
import { mergeCells, mergeValues, type Rules, type Three } from './values';

/** Weights are rounded, so their sum may pass 1 by a little. */
const MAX_PAINT = 1.01;

function asGrids(values: Three): Three<number[]> | undefined {
  const [base, ours, theirs] = values.map((value) => asNumbers(value, 0));
  return base && ours?.length === base.length && theirs?.length === base.length ? [base, ours, theirs] : undefined;
}

export function mergeHeights(rules: Rules, values: Three): { value: Value } | undefined {
  const grids = asGrids(values);
  if (!grids) return undefined;
  const { numbers, disputed: cells } = mergeCells(grids);
  const [, ours, theirs] = grids;
  if (cells.length && rules.decide({ paths: [['heights']], cells, values: { ours, theirs } }) === 'theirs')
    for (const cell of cells) numbers[cell] = theirs[cell]!;
  return { value: numbers };
}

export function mergeLayers(rules: Rules, values: Three): { value: Value } {
  const disputed = new Set<number>();
  /** Each merged layer's weights, with those of the two sides. */
  const sources = new Map<Value, Three<number[]>>();
  const special: Rules['special'] = (path, weights) => {
    const [base, ours, theirs] = weights;
    // A layer that both sides have added was bare before.
    const grids = path[2] === 'weights' ? asGrids([base ?? asList(ours).map(() => 0), ours, theirs]) : undefined;
    if (!grids) return undefined;
    const { numbers, disputed: cells } = mergeCells(grids);
    for (const cell of cells) disputed.add(cell);
    sources.set(numbers, grids);
    return { value: numbers };
  };
  const merged = mergeValues({ ...rules, special }, ['layers'], values);
  if (!Array.isArray(merged) || !merged.every(isObject)) return { value: merged };

  const weightsOf = (layers: Value): number[][] =>
    asList(layers).map((layer) => asNumbers(asObject(layer).weights, 0) ?? []);
  const [result, mine, others] = [merged, values[1], values[2]].map(weightsOf) as [number[][], number[][], number[][]];
  const sumAt = (layers: number[][], cell: number): number =>
    layers.reduce((sum, weights) => sum + (weights[cell] ?? 0), 0);
  // Each side may have filled one cell with another layer.
  for (const cell of result[0]?.keys() ?? []) {
    const [sum, most] = [sumAt(result, cell), Math.max(MAX_PAINT, sumAt(mine, cell), sumAt(others, cell))];
    if (sum > most && !sameNumber(sum, most)) disputed.add(cell);
  }
  if (!disputed.size) return { value: merged };
  const cells = [...disputed].sort((a, b) => a - b);
  const side = rules.decide({ paths: [['layers']], cells, values: { ours: values[1], theirs: values[2] } });
  const chosen = asList(values[side === 'ours' ? 1 : 2]).map(asObject);
  const repainted = (layer: JsonObject, i: number): JsonObject => {
    const own =
      sources.get(layer.weights)?.[side === 'ours' ? 1 : 2] ??
      asNumbers(chosen.find(({ id }) => id === layer.id)?.weights, 0);
    return { ...layer, weights: result[i]!.map((weight, cell) => (disputed.has(cell) ? (own?.[cell] ?? 0) : weight)) };
  };
  return { value: merged.map(repainted) };
}
