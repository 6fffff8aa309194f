// Moves, turns and scalings.
import type { Path } from '../../document/json';
import { shortestText } from '../../model/components/number-text';
import type { Format, Node } from '../../model/nodes/format';
import { worldMatrixOf } from '../../model/nodes/placement';
import {
  quaternionOf,
  toDegrees,
  transformFrom,
  type EulerOrder,
  type Transform,
  type TransformPart,
  type Vec3,
} from '../../model/nodes/transform';
import { hintOf, readMatrixAs, TRANSFORM_KEYS } from '../../model/scene-format/scene-transform';
import type { Wording } from '../records/change';
import { readerOf, samePosition } from '../records/matrix-parts';
import { fromTo, rounded } from '../records/words';
import type { Describer, Pair } from './pair';

const AXES = 'XYZ';
const MIN_ROTATION = 1e-6;

const triple = (values: readonly number[], spell = rounded): string => values.map(spell).join(', ');

export function movement(from: readonly number[], to: readonly number[]): Wording | undefined {
  const steps = to.flatMap((value, axis) =>
    samePosition([value], [from[axis]!]) ? [] : [{ axis, by: value - from[axis]! }],
  );
  const [first] = steps;
  if (!first) return undefined;
  const distance = rounded(Math.hypot(...steps.map(({ by }) => by)));
  const way =
    steps.length === 1
      ? `along ${first.by < 0 ? '-' : ''}${AXES[first.axis]}`
      : `(${steps.map(({ axis, by }) => `${AXES[axis]} ${rounded(by)}`).join(', ')})`;
  return { kind: 'moved', text: `moved ${distance} m ${way}`, from: `${triple(from)} m`, to: `${triple(to)} m` };
}

function turn(from: Vec3, to: Vec3, order: EulerOrder): Wording | undefined {
  const [a, b] = [quaternionOf(from, order), quaternionOf(to, order)];
  const chord = Math.min(...[1, -1].map((sign) => Math.hypot(...a.map((value, i) => value - sign * b[i]!))));
  const angle = 4 * Math.asin(chord / 2);
  if (angle < MIN_ROTATION) return undefined;
  const axes = [0, 1, 2].filter((axis) => Math.abs(from[axis]! - to[axis]!) > MIN_ROTATION);
  const degrees = (radians: number): string => `${rounded(Math.abs(radians) < MIN_ROTATION ? 0 : toDegrees(radians))}°`;
  const way =
    axes.length === 1 ? `${degrees(to[axes[0]!]! - from[axes[0]!]!)} about ${AXES[axes[0]!]}` : degrees(angle);
  return { kind: 'rotated', text: `rotated ${way}`, from: triple(from, degrees), to: triple(to, degrees) };
}

function scaling(from: Vec3, to: Vec3): Wording | undefined {
  const [before, after] = [from, to].map((factors) => {
    const texts = factors.map((factor) => shortestText(Number(factor.toPrecision(6))));
    return new Set(texts).size === 1 ? texts[0]! : `(${texts.join(', ')})`;
  });
  return before === after ? undefined : { kind: 'scaled', ...fromTo('scaled', before!, after!) };
}

/** The part of a node's pose that is stored at `path`. */
export function posePartAt(format: Format, node: Node, [key, part]: Path): TransformPart | undefined {
  if (!format.isNode(node)) return undefined;
  const isScene = format.kind === 'scene';
  const name = key === (isScene ? 'matrix' : 'transform') ? part : key;
  if (isScene ? !TRANSFORM_KEYS.includes(String(key)) : node === format.root) return undefined;
  if (name === 'position' || name === 'origin') return 'position';
  return name === 'rotation' || name === 'quaternion' ? 'rotation' : name === 'scale' ? name : undefined;
}

/** A node's two poses, read so that they differ least. */
function posesOf({ matching, old, record }: Pair): [Transform, Transform] {
  const { before, after } = matching;
  // Under another parent, the node's own numbers say nothing of where it has gone.
  if (matching.newOf(old.parent) !== record.parent) {
    const from = transformFrom(worldMatrixOf(before, old).elements, after.eulerOrder);
    return [from, transformFrom(worldMatrixOf(after, record).elements, after.eulerOrder, from)];
  }
  if (after.kind !== 'scene' || !(old.value.matrix ?? record.value.matrix))
    return [before.transformOf(old), after.transformOf(record)];
  const matrices = [before.matrixOf(old), after.matrixOf(record)];
  const read = readerOf(matrices);
  return matrices.map((matrix) => readMatrixAs(matrix, hintOf(read(matrix)))) as [Transform, Transform];
}

export const describePose: Describer = (pair, { path }) => {
  const { after } = pair.matching;
  const part = posePartAt(after, pair.record, path);
  if (!part) return undefined;
  const [from, to] = posesOf(pair).map((pose) => pose[part]) as [Vec3, Vec3];
  return part === 'position'
    ? movement(from, to)
    : part === 'rotation'
      ? turn(from, to, after.eulerOrder)
      : scaling(from, to);
};
