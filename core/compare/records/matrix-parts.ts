// A matrix as a position, a rotation and a scale, which change apart from each other.
import { asNumbers } from '../../document/json';
import {
  compose,
  decompose,
  IDENTITY,
  sameRotation,
  transformFrom,
  withoutNoise,
  type Quat,
  type Transform,
  type Vec3,
} from '../../model/nodes/transform';
import type { Parts, Splitter } from './parts';
import { sameNumber, type Value } from './same';

/** The relative error that decomposing and recomposing leaves: a few ULPs of a 32-bit float. */
const DRIFT = 5e-7;
const MAX_POSITION_DRIFT = 1e-4;

export const samePosition = (a: readonly number[], b: readonly number[]): boolean =>
  a.every(
    (value, i) =>
      Math.abs(value - b[i]!) <= Math.min(DRIFT * Math.max(0.2, Math.abs(value)), MAX_POSITION_DRIFT) ||
      sameNumber(value, b[i]!),
  );

function sameBasis(a: readonly number[], b: readonly number[]): boolean {
  return (
    [0, 4, 8].every((at) => {
      const tolerance = DRIFT * Math.hypot(a[at]!, a[at + 1]!, a[at + 2]!);
      return [0, 1, 2, 3].every((row) => Math.abs(a[at + row]! - b[at + row]!) <= tolerance);
    }) && sameNumber(a[15]!, b[15]!)
  );
}

const SAME: Record<string, (a: readonly number[], b: readonly number[]) => boolean> = {
  position: samePosition,
  basis: sameBasis,
  rotation: (a, b) => sameRotation(a, b, DRIFT),
  scale: (a, b) => a.every((value, i) => Math.abs(value - b[i]!) <= DRIFT * Math.abs(value)),
};

const matrixIn = (value: Value): number[] => (value ?? [...IDENTITY]) as number[];

function splitter(
  partsOf: (matrix: number[]) => Record<string, number[]>,
  basisOf: (parts: Parts) => number[],
): Splitter {
  const same = (a: Value, b: Value, part: string | number): boolean => SAME[part]!(a as number[], b as number[]);
  const split = (value: Value): Parts =>
    new Map(Object.entries({ position: matrixIn(value).slice(12, 15), ...partsOf(matrixIn(value)) }));
  return {
    split,
    same,
    join(parts, versions) {
      // A version's own numbers where they will do, because composing adds noise.
      const fitting = versions.filter((version) =>
        [...split(version)].every(([part, value]) => part === 'position' || same(value, parts.get(part), part)),
      );
      const position = parts.get('position') as number[];
      if (fitting.includes(undefined) && !position.some(Boolean) && versions.at(-1) === undefined) return undefined;
      return (fitting.length ? matrixIn(fitting[0]) : basisOf(parts)).toSpliced(12, 3, ...position);
    },
  };
}

/**
 * Chooses the axis of each mirror so that the versions of a matrix differ least: a factor that was made negative is then
 * a change of that factor, and of no angle. The choice goes by the versions alone, so that diff, revert and merge agree.
 */
export function readerOf(versions: readonly (readonly number[])[]): (matrix: readonly number[]) => Transform {
  const plainest = (matrix: readonly number[]): Transform => transformFrom(matrix, 'XYZ');
  const isMirrored = ({ scale }: Transform): boolean => scale.some((factor) => factor < 0);
  const unmirrored = versions.map(plainest).find((one) => !isMirrored(one));
  const first = transformFrom(versions[0]!, 'XYZ', unmirrored);
  return (matrix) =>
    transformFrom(matrix, 'XYZ', isMirrored(plainest(matrix)) ? first : { ...first, scale: [1, 1, 1] });
}

function byPose(versions: readonly number[][]): Splitter {
  const read = readerOf(versions);
  return splitter(
    (matrix) => {
      const { scale } = read(matrix);
      // From the matrix, since Euler angles lose digits near gimbal lock.
      const unmirrored = matrix.map((value, at) => (scale[at >> 2]! < 0 ? -value : value));
      return { rotation: decompose(unmirrored).quaternion, scale };
    },
    (parts) =>
      compose({
        position: [0, 0, 0],
        quaternion: parts.get('rotation') as Quat,
        scale: parts.get('scale') as Vec3,
      }).map(withoutNoise),
  );
}

/** For a matrix with a shear, which no rotation and scale can give. */
const BY_BASIS = splitter(
  (basis) => ({ basis }),
  (parts) => parts.get('basis') as number[],
);

export function matrixSplitter(values: readonly Value[]): Splitter | undefined {
  const matrices = values.map(matrixIn);
  if (!matrices.every((matrix) => asNumbers(matrix, 16)?.length === 16)) return undefined;
  const isOnlyMoved = matrices.every((matrix) => sameBasis(matrix, matrices[0]!));
  return isOnlyMoved || matrices.some((matrix) => !sameBasis(matrix, compose(decompose(matrix))))
    ? BY_BASIS
    : byPose(matrices);
}
