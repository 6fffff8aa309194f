// Speeds up raycasts with a bounding box per run of triangles. A BVH takes a second to build for a million.
import { Box3, Matrix4, Vector3, type BufferGeometry, type Intersection, type Mesh, type Raycaster } from 'three';

const CORNERS_PER_RUN = 3 * 128;
const MIN_CORNERS = 3 * 5000;

interface Runs {
  /** The attributes and versions that the boxes were computed from. */
  source: unknown[];
  boxes: Box3[];
}

const known = new WeakMap<BufferGeometry, Runs>();

/** Finds what `mesh.raycast` finds. */
export function castAtMesh(mesh: Mesh, caster: Raycaster, hits: Intersection[]): void {
  const { geometry } = mesh;
  const corners = (geometry.index ?? geometry.attributes.position)?.count ?? 0;
  const isRigid = mesh.type === 'Mesh' && !('isInstancedMesh' in mesh || 'isBatchedMesh' in mesh);
  if (corners < MIN_CORNERS || !isRigid || mesh.morphTargetInfluences) return mesh.raycast(caster, hits);
  const ray = caster.ray.clone().applyMatrix4(new Matrix4().copy(mesh.matrixWorld).invert());
  if (geometry.boundingSphere && !ray.intersectsSphere(geometry.boundingSphere)) return;
  const { start, count } = geometry.drawRange;
  boxesOf(geometry, corners).forEach((box, run) => {
    const [from, to] = [Math.max(start, run * CORNERS_PER_RUN), Math.min(start + count, (run + 1) * CORNERS_PER_RUN)];
    if (from >= to || !ray.intersectsBox(box)) return;
    geometry.setDrawRange(from, to - from);
    try {
      mesh.raycast(caster, hits);
    } finally {
      geometry.setDrawRange(start, count);
    }
  });
}

/** The ranges of corners whose triangles may reach into a box, which is in the mesh's own space. */
export function cornerRunsIn(mesh: Mesh, box: Box3): [from: number, to: number][] {
  const { geometry } = mesh;
  const corners = (geometry.index ?? geometry.attributes.position)?.count ?? 0;
  if (!corners || 'isSkinnedMesh' in mesh || mesh.morphTargetInfluences) return [[0, corners]];
  return boxesOf(geometry, corners).flatMap((own, run): [number, number][] =>
    own.intersectsBox(box) ? [[run * CORNERS_PER_RUN, Math.min(corners, (run + 1) * CORNERS_PER_RUN)]] : [],
  );
}

function boxesOf(geometry: BufferGeometry, corners: number): Box3[] {
  const [{ index }, position] = [geometry, geometry.attributes.position!];
  const source = [index, index?.version, position, ('data' in position ? position.data : position).version];
  const runs = known.get(geometry);
  if (runs?.source.every((each, i) => each === source[i])) return runs.boxes;
  const [boxes, point]: [Box3[], Vector3] = [[], new Vector3()];
  for (let from = 0; from < corners; from += CORNERS_PER_RUN) {
    const box = new Box3();
    for (let i = from, to = Math.min(corners, from + CORNERS_PER_RUN); i < to; i++)
      box.expandByPoint(point.fromBufferAttribute(position, index ? index.getX(i) : i));
    // A flat run has a flat box, which rounding could let a ray miss.
    boxes.push(box.expandByScalar(1e-6 * box.min.distanceTo(box.max)));
  }
  known.set(geometry, { source, boxes });
  return boxes;
}
