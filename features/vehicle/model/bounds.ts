import type { Mesh, Object3D } from 'three';
import { Box3 } from 'three/src/math/Box3.js';
import type { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';

/** The tight box round the meshes from `object` down, whose world matrices must be current. */
export function boundsIn(frame: Matrix4, object: Object3D): Box3 {
  const [bounds, toFrame, point] = [new Box3(), frame.clone().invert(), new Vector3()];
  object.traverse((part) => {
    const { isMesh, geometry } = part as Mesh;
    const positions = isMesh && geometry.getAttribute('position');
    if (!positions) return;
    const matrix = toFrame.clone().multiply(part.matrixWorld);
    if (keepsAxes(matrix)) {
      if (!geometry.boundingBox) geometry.computeBoundingBox();
      bounds.union(new Box3().copy(geometry.boundingBox!).applyMatrix4(matrix));
    }
    // The box of a wheel that has been turned on its axle is too large.
    else
      for (let i = 0; i < positions.count; i++)
        bounds.expandByPoint(point.fromBufferAttribute(positions, i).applyMatrix4(matrix));
  });
  return bounds;
}

function keepsAxes({ elements }: Matrix4): boolean {
  return [0, 4, 8].every((at) => {
    const parts = elements.slice(at, at + 3).map(Math.abs);
    return Math.max(...parts) > 0.9999 * (parts[0]! + parts[1]! + parts[2]!);
  });
}
