// What one drag of the gizmo does to each of the nodes that it carries.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Quaternion } from 'three/src/math/Quaternion.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Pose, Quat, Vec3 } from './transform';

/** In world space. */
export interface Motion {
  shift?: Vec3;
  turn?: Quat;
  /** Along the axes of `frame`. */
  stretch?: { factors: Vec3; frame: Quat };
  /** Without a pivot, each node rotates and scales about its own origin. */
  pivot?: Vec3;
}

/** A node scales along its own axes, whichever way the gizmo points, because anything else would shear it. */
export function poseAfter(from: Pose, parentWorld: ArrayLike<number>, { shift, turn, stretch, pivot }: Motion): Pose {
  const toWorld = new Matrix4().fromArray(parentWorld);
  if (!toWorld.determinant()) return from;
  const toLocal = toWorld.clone().invert();
  const place = new Vector3(...from.position).applyMatrix4(toWorld);
  const centre = pivot ? new Vector3(...pivot) : place.clone();
  const pose = { ...from };
  place.sub(centre);

  if (turn) {
    place.applyQuaternion(new Quaternion(...turn));
    const [x, y, z, w] = turn;
    // A mirrored parent reverses the sense of a turn.
    const length = Math.hypot(x, y, z) * Math.sign(toWorld.determinant());
    const axis = new Vector3(x, y, z).transformDirection(toLocal).multiplyScalar(length);
    pose.quaternion = new Quaternion(axis.x, axis.y, axis.z, w).multiply(new Quaternion(...from.quaternion)).toArray();
  }
  if (stretch) {
    const frame = new Quaternion(...stretch.frame);
    const factors = new Vector3(...stretch.factors);
    const toFrame = frame.clone().invert();
    place.applyQuaternion(toFrame).multiply(factors).applyQuaternion(frame);
    pose.scale = from.scale.map((size, axis) => {
      const own = new Vector3().setComponent(axis, 1).applyQuaternion(new Quaternion(...from.quaternion));
      const likeness = own.transformDirection(toWorld).applyQuaternion(toFrame).toArray().map(Math.abs);
      return size * factors.getComponent(likeness.indexOf(Math.max(...likeness)));
    }) as Vec3;
  }
  if (shift ?? pivot) {
    const moved = place.add(centre).add(new Vector3(...(shift ?? [0, 0, 0])));
    pose.position = moved.applyMatrix4(toLocal).toArray();
  }
  return pose;
}
