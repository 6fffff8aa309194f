// Conversions between three.js's math and rigid poses, which have no scale.
import { Matrix4, Quaternion, Vector3 } from 'three';

export const ONE = new Vector3(1, 1, 1);

/** About Z. PhysX's capsules and cylinders lie along X, and those of three.js and Rapier stand along Y. */
export const QUARTER_TURN = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2);

/** @param numbers Those of a `PxTransform`: the quaternion, then the position. */
export const poseFrom = (numbers: ArrayLike<number>) => ({
  position: new Vector3().fromArray(numbers, 4),
  quaternion: new Quaternion().fromArray(numbers),
});

export const rigidMatrixOf = ({ position = new Vector3(), quaternion = new Quaternion() }): Matrix4 =>
  new Matrix4().compose(position, quaternion, ONE);

/** The position and rotation of a matrix, without its scale. */
export function splitPose(matrix: Matrix4): [Vector3, Quaternion] {
  const [position, quaternion] = [new Vector3(), new Quaternion()];
  matrix.decompose(position, quaternion, new Vector3());
  return [position, quaternion.normalize()];
}

/** @param points x, y and z of each. */
export function transformed(points: ArrayLike<number>, matrix: Matrix4): number[] {
  const [moved, point] = [[] as number[], new Vector3()];
  for (let at = 0; at < points.length; at += 3) point.fromArray(points, at).applyMatrix4(matrix).toArray(moved, at);
  return moved;
}
