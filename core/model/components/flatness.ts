import { Vector3 } from 'three/src/math/Vector3.js';

/** Points count as flat below this thickness, as a fraction of their longest extent. */
const MIN_THICKNESS = 1e-5;

/** Whether points, three numbers each, lie in one plane and so enclose nothing. */
export function isFlat(points: ArrayLike<number>): boolean {
  const [origin, offset] = [new Vector3().fromArray(points), new Vector3()];
  const farthest = (distanceOf: (offset: Vector3) => number): Vector3 => {
    const best = new Vector3();
    for (let at = 3, most = 0; at + 2 < points.length; at += 3) {
      const distance = distanceOf(offset.fromArray(points, at).sub(origin));
      if (!(distance > most)) continue;
      most = distance;
      best.fromArray(points, at).sub(origin);
    }
    return best;
  };
  const along = farthest((point) => point.lengthSq());
  const normal = farthest((point) => point.cross(along).lengthSq())
    .cross(along)
    .normalize();
  const depth = Math.abs(farthest((point) => Math.abs(point.dot(normal))).dot(normal));
  return !(depth > MIN_THICKNESS * along.length());
}
