import type PhysX from 'physx-js-webidl';
import { Vector3, type BufferGeometry, type Matrix4 } from 'three';
import { addressOf, type Engine } from './engine';

const HULL_VERTEX_LIMIT = 64;
/** Of `PxConvexMeshDesc.vertexLimit`. */
const VERTEX_LIMIT_OFFSET = 38;

/** Turns meshes into collision geometry. Transforms are baked in, which also covers shear and mirroring. */
export class Kitchen {
  private readonly cooked = new Map<string, PhysX.PxGeometry | undefined>();

  constructor(private readonly engine: Engine) {}

  /** Nothing if the points are flat or too few. */
  hull(geometry: BufferGeometry, matrix: Matrix4): PhysX.PxGeometry | undefined {
    return this.once('hull', geometry, matrix, (points) => {
      const { px, cooking } = this.engine;
      const description = new px.PxConvexMeshDesc();
      description.flags.raise(px.PxConvexFlagEnum.eCOMPUTE_CONVEX);
      this.engine.writeUint16(description, VERTEX_LIMIT_OFFSET, HULL_VERTEX_LIMIT);
      const mesh = this.engine.withCopies([points], ([data]) => {
        Object.assign(description.points, { count: points.length / 3, stride: 12, data });
        return px.CreateConvexMesh(cooking, description);
      });
      return addressOf(mesh) ? new px.PxConvexMeshGeometry(mesh) : undefined;
    });
  }

  triangles(geometry: BufferGeometry, matrix: Matrix4): PhysX.PxGeometry | undefined {
    return this.once('triangles', geometry, matrix, (points) => {
      const { px, cooking } = this.engine;
      const count = points.length / 3;
      const indices = geometry.index ? Uint32Array.from(geometry.index.array) : new Uint32Array(count).map((_, i) => i);
      if (indices.length < 3 || indices.some((index) => index >= count)) return undefined;
      const description = new px.PxTriangleMeshDesc();
      if (matrix.determinant() < 0) description.flags.raise(px.PxMeshFlagEnum.eFLIPNORMALS);
      const mesh = this.engine.withCopies([points, indices], ([pointData, indexData]) => {
        Object.assign(description.points, { count, stride: 12, data: pointData });
        Object.assign(description.triangles, { count: Math.floor(indices.length / 3), stride: 12, data: indexData });
        return px.CreateTriangleMesh(cooking, description);
      });
      return addressOf(mesh) ? new px.PxTriangleMeshGeometry(mesh) : undefined;
    });
  }

  private once(
    kind: string,
    geometry: BufferGeometry,
    matrix: Matrix4,
    cook: (points: Float32Array) => PhysX.PxGeometry | undefined,
  ): PhysX.PxGeometry | undefined {
    const key = `${kind}/${geometry.id}/${matrix.elements.map((number) => Math.round(number * 1e6)).join()}`;
    if (!this.cooked.has(key)) {
      const points = transformedPoints(geometry, matrix);
      this.cooked.set(key, points.length >= 9 && points.every(Number.isFinite) ? cook(points) : undefined);
    }
    return this.cooked.get(key);
  }
}

function transformedPoints(geometry: BufferGeometry, matrix: Matrix4): Float32Array {
  const positions = geometry.getAttribute('position');
  const points = new Float32Array(3 * positions.count);
  const point = new Vector3();
  for (let i = 0; i < positions.count; i++)
    point
      .fromBufferAttribute(positions, i)
      .applyMatrix4(matrix)
      .toArray(points, 3 * i);
  return points;
}
