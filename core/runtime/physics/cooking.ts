import type PhysX from 'physx-js-webidl';
import { Quaternion, Vector3, type BufferGeometry, type Matrix4 } from 'three';
import { clamp } from 'three/src/math/MathUtils.js';
import { getOrInsert } from '../../collections';
import { isFlat } from '../../model/components/flatness';
import { isSkewed } from '../../model/nodes/placement';
import { decompose } from '../../model/nodes/transform';
import type { Cooked } from './collider-plan';
import type { Collider } from './colliders';
import { addressOf, type Engine } from './engine';
import { isValidSoup, soupOf, type Soup } from './parts';
import { ONE, transformed } from './poses';

const HULL_VERTICES = 64;
/** The range of a convex hull's vertex limit in PhysX. */
const [MIN_VERTICES, MAX_VERTICES] = [8, 255];
/** The range of a `PxMeshScale`, with a margin. */
const [MIN_SCALE, MAX_SCALE] = [1e-4, 1e4];

type Mesh = PhysX.PxConvexMesh | PhysX.PxTriangleMesh;

/** Turns meshes into collision geometry, each once however many bodies use it. */
export class MeshCooker {
  private readonly cooked = new WeakMap<BufferGeometry, Map<string, Mesh[]>>();
  /** Releases the meshes of geometries that scripts have dropped. A shape that still uses a mesh keeps it alive. */
  private readonly dropped = new FinalizationRegistry<Map<string, Mesh[]>>((known) => {
    for (const mesh of [...known.values()].flat()) mesh.release();
  });

  constructor(readonly engine: Engine) {}

  /** Nothing for a mesh that is flat or damaged. */
  cook(planned: Cooked): Collider[] {
    const { matrix } = planned.part;
    const pose = decompose(matrix.elements);
    const isScalable = !isSkewed(matrix.elements) && pose.scale.every((by) => by > MIN_SCALE && by < MAX_SCALE);
    const shared = isScalable ? this.meshesOf(planned) : [];
    // A shear or a mirror is baked into the points. That also rescues a mesh which is too small to cook unscaled.
    if (!shared.length) return this.meshesOf(planned, matrix).map((mesh) => ({ geometry: this.geometryOf(mesh) }));
    return shared.map((mesh) => ({
      geometry: this.geometryOf(mesh, new Vector3(...pose.scale)),
      position: new Vector3(...pose.position),
      quaternion: new Quaternion(...pose.quaternion),
    }));
  }

  /** Nothing if the points are flat or too few. */
  hull(points: Float32Array, maxVertices = HULL_VERTICES): PhysX.PxConvexMesh | undefined {
    if (!points.every(Number.isFinite) || isFlat(points)) return undefined;
    const { engine } = this;
    const description = new engine.px.PxConvexMeshDesc();
    description.flags.raise(engine.px.PxConvexFlagEnum.eCOMPUTE_CONVEX);
    engine.limitVertices(description, clamp(maxVertices, MIN_VERTICES, MAX_VERTICES));
    const mesh = engine.withCopies([points], ([data]) => {
      Object.assign(description.points, { count: points.length / 3, stride: 12, data });
      return engine.px.CreateConvexMesh(engine.cooking, description);
    });
    engine.px.destroy(description);
    return addressOf(mesh) ? mesh : undefined;
  }

  triangles({ points, indices }: Soup, isMirrored = false): PhysX.PxTriangleMesh | undefined {
    if (!isValidSoup({ points, indices })) return undefined;
    const { px, cooking } = this.engine;
    const description = new px.PxTriangleMeshDesc();
    if (isMirrored) description.flags.raise(px.PxMeshFlagEnum.eFLIPNORMALS);
    const mesh = this.engine.withCopies([points, indices], ([pointData, indexData]) => {
      Object.assign(description.points, { count: points.length / 3, stride: 12, data: pointData });
      Object.assign(description.triangles, { count: indices.length / 3, stride: 12, data: indexData });
      return px.CreateTriangleMesh(cooking, description);
    });
    px.destroy(description);
    return addressOf(mesh) ? mesh : undefined;
  }

  geometryOf(mesh: Mesh, scale = ONE): PhysX.PxGeometry {
    const { engine } = this;
    const { px } = engine;
    return engine.lend(new px.PxMeshScale(engine.vector(scale), engine.pose().q), (scaling) =>
      mesh instanceof px.PxConvexMesh
        ? new px.PxConvexMeshGeometry(mesh, scaling)
        : new px.PxTriangleMeshGeometry(mesh, scaling),
    );
  }

  private meshesOf(planned: Cooked, baked?: Matrix4): Mesh[] {
    const { geometry } = planned.part;
    // A script may reshape a geometry between one body and the next.
    const { version, count } = geometry.getAttribute('position') as { version?: number; count: number };
    const how = [planned.type, 'splitting' in planned && planned.splitting, version, count];
    const key = JSON.stringify([how, baked?.elements.map((number) => Math.round(number * 1e6))]);
    const known = getOrInsert(this.cooked, geometry, () => {
      const meshes = new Map<string, Mesh[]>();
      this.dropped.register(geometry, meshes);
      return meshes;
    });
    return getOrInsert(known, key, () => this.cookUncached(planned, baked).filter((mesh) => mesh !== undefined));
  }

  private cookUncached(planned: Cooked, baked?: Matrix4): (Mesh | undefined)[] {
    const placed = (points: Float32Array): Float32Array =>
      baked ? Float32Array.from(transformed(points, baked)) : points;
    if (planned.type === 'pieces')
      return planned.pieces!.map((points) => this.hull(placed(points), planned.splitting.hullverts));
    const { points, indices } = soupOf(planned.part.geometry);
    if (planned.type === 'hull') return [this.hull(placed(points))];
    return [this.triangles({ points: placed(points), indices }, baked && baked.determinant() < 0)];
  }
}
