import { Matrix4, Quaternion, Vector3 } from 'three';

export interface Pose {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
}

type Axes = [Vector3, Vector3, Vector3];

const PAIRS = [
  [0, 1],
  [0, 2],
  [1, 2],
] as const;
/** The cosine between two axes. Files hold 32-bit floats, so axes this close to perpendicular were meant to be. */
const SHEAR_TOLERANCE = 1e-5;
const JACOBI_TOLERANCE = 1e-13;
const MAX_SWEEPS = 30;
/** An axis this much shorter than the longest is what rounding has left of a zero. */
const ZERO_LENGTH_RATIO = 1e-13;

const unitAxes = (): Axes => [new Vector3(1, 0, 0), new Vector3(0, 1, 0), new Vector3(0, 0, 1)];
const isOblique = (a: Vector3, b: Vector3, limit: number): boolean =>
  Math.abs(a.dot(b)) > limit * a.length() * b.length();

/**
 * One pose that makes `matrix`, or for a shear a parent's and a child's that make it together. glTF allows no shear in one
 * node, but any matrix is a rotation, a scale and another rotation: its singular value decomposition.
 */
export function posesOf(matrix: Matrix4): [Pose] | [Pose, Pose] {
  const finite = new Matrix4().fromArray(matrix.elements.map((value) => (Number.isFinite(value) ? value : 0)));
  const position = new Vector3().setFromMatrixPosition(finite);
  const axes = [0, 1, 2].map((i) => new Vector3().setFromMatrixColumn(finite, i)) as Axes;
  if (!PAIRS.some(([i, j]) => isOblique(axes[i], axes[j], SHEAR_TOLERANCE))) return [orthogonalPose(position, axes)];

  // Jacobi's method rotates each pair of axes until all are perpendicular, and `basis` records the rotations.
  const basis = unitAxes();
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    for (const [i, j] of PAIRS.filter(([i, j]) => isOblique(axes[i], axes[j], JACOBI_TOLERANCE))) {
      const angle = Math.atan2(2 * axes[i].dot(axes[j]), axes[i].lengthSq() - axes[j].lengthSq()) / 2;
      for (const set of [axes, basis]) {
        const [a, b] = [set[i].clone(), set[j].clone()];
        set[i].multiplyScalar(Math.cos(angle)).addScaledVector(b, Math.sin(angle));
        set[j].multiplyScalar(Math.cos(angle)).addScaledVector(a, -Math.sin(angle));
      }
    }
  }
  const longest = Math.max(...axes.map((axis) => axis.length()));
  for (const axis of axes) if (axis.length() < ZERO_LENGTH_RATIO * longest) axis.setScalar(0);
  const inner = { position: new Vector3(), rotation: rotationOf(basis).invert(), scale: new Vector3(1, 1, 1) };
  return [orthogonalPose(position, axes), inner];
}

/** Unlike `Matrix4.decompose`, it keeps a scale of zero. Like it, it puts a mirror on X, which clips rely on. */
function orthogonalPose(position: Vector3, axes: Axes): Pose {
  const scale = new Vector3().fromArray(axes.map((axis) => axis.length()));
  const units = axes.map((axis) => axis.clone().normalize()) as Axes;
  for (const [i, unit] of units.entries()) {
    if (unit.lengthSq()) continue;
    const [next, last] = [units[(i + 1) % 3]!, units[(i + 2) % 3]!];
    if (unit.crossVectors(next, last).lengthSq()) continue;
    const known = next.clone().add(last);
    const own = unitAxes();
    const free = [own[i]!, ...own].find((axis) => Math.abs(axis.dot(known)) < 0.9)!;
    unit.copy(free).addScaledVector(known, -free.dot(known)).normalize();
  }
  if (new Matrix4().makeBasis(...units).determinant() < 0) {
    units[0].negate();
    scale.x = -scale.x;
  }
  return { position, rotation: rotationOf(units), scale };
}

const rotationOf = (axes: Axes): Quaternion =>
  new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(...axes)).normalize();
