import { Frustum, Matrix4, type Camera, type Sphere } from 'three';
import { maxScaleSq } from '../../viewer/instancing-rules';

/** The near and far planes depend on the renderer's depth range, and cull little. */
const SIDE_PLANES = 4;

/** The sides of a camera's view, to test many spheres against without making objects. */
export class ViewSides {
  private readonly planes = new Float64Array(4 * SIDE_PLANES);

  setFrom({ projectionMatrix, matrixWorldInverse }: Camera): void {
    const { planes } = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(projectionMatrix, matrixWorldInverse),
    );
    this.planes.set(planes.slice(0, SIDE_PLANES).flatMap(({ normal, constant }) => [...normal, constant]));
  }

  /** @param m The elements of the sphere's world matrix. */
  meets({ center: { x, y, z }, radius }: Sphere, m: readonly number[]): boolean {
    const { planes } = this;
    const worldX = m[0]! * x + m[4]! * y + m[8]! * z + m[12]!;
    const worldY = m[1]! * x + m[5]! * y + m[9]! * z + m[13]!;
    const worldZ = m[2]! * x + m[6]! * y + m[10]! * z + m[14]!;
    let least = 0;
    for (let i = 0; i < planes.length; i += 4) {
      const distance = planes[i]! * worldX + planes[i + 1]! * worldY + planes[i + 2]! * worldZ + planes[i + 3]!;
      if (distance < least) least = distance;
    }
    return !least || least * least <= radius * radius * maxScaleSq(m);
  }
}
