// From a node's meshes to what Rapier simulates. All of it is in the node's own frame, with its scale baked in.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { Box3, Matrix4, Vector3, type Mesh, type Object3D } from 'three';
import { clamp } from 'three/src/math/MathUtils.js';
import { makesBodies } from '../../../core/model/components/bodies';
import { MAX_SOFT_CELLS, physics } from '../../../core/model/components/physics';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import { isValidSoup, isWithinReach, soupOf } from '../../../core/runtime/physics/parts';
import { transformed } from '../../../core/runtime/physics/poses';
import { uprightFrame } from '../../vehicle/model/wheels';
import { NO_MESH, NO_VOLUME } from '../model/diagnostics';
import { Lattice } from '../model/lattice';
import { isClosed, OPEN_SURFACE, refined, volumeOf, welded, type Surface } from '../model/surface';

/** A finer mesh collides as a simplified copy, because each triangle costs time in every step. */
const MAX_SKIN_TRIANGLES = 600;
/** In cells. Longer edges are split, or a plain box could bend only at its corners. */
const MAX_EDGE = 1.6;
/** The range of a soft body's longest side, in meters. */
const [MIN_SIZE, MAX_SIZE] = [0.01, 1000];

export interface SoftBodyMesh {
  frame: Matrix4;
  lattice: Lattice;
  /** The surface that collides. */
  skin: Surface;
  /** The longest side of its bounds, in meters. */
  side: number;
  longestEdge: number;
  /** Each with its vertices in the frame. */
  meshes: { mesh: Mesh; points: number[]; indices: Uint32Array }[];
}

/** @returns Why not, if it cannot be soft. */
export async function softBodyMeshOf(
  play: PlayContext,
  actor: Actor,
  resolution: number,
): Promise<SoftBodyMesh | string> {
  const frame = uprightFrame(worldMatrixOf(actor.object));
  if (!frame) return NO_VOLUME;
  if (!isWithinReach([], frame)) return 'It is too far away to simulate.';
  const found = meshesOf(play, actor.object).map((mesh) => ({ mesh, soup: soupOf(mesh.geometry) }));
  if (!found.length) return NO_MESH;
  if (found.some(({ mesh }) => 'isSkinnedMesh' in mesh || 'isInstancedMesh' in mesh))
    return 'A skinned or instanced mesh cannot be soft. Make it rigid.';
  if (!found.every(({ soup }) => isValidSoup(soup))) return 'Its mesh is damaged. Import it again.';

  const all = { points: [] as number[], indices: [] as number[] };
  const meshes = found.map(({ mesh, soup }) => {
    const matrix = worldMatrixOf(mesh).premultiply(frame.clone().invert());
    const points = transformed(soup.points, matrix);
    for (const corner of matrix.determinant() < 0 ? soup.indices.toReversed() : soup.indices)
      all.indices.push(corner + all.points.length / 3);
    all.points = all.points.concat(points);
    return { mesh, points, indices: soup.indices };
  });
  const bounds = new Box3().setFromArray(all.points);
  const size = bounds.getSize(new Vector3());
  const side = Math.max(...size);
  if (!(side >= MIN_SIZE && side <= MAX_SIZE)) return 'A soft body must be from 1 cm to 1 km across. Scale it.';
  const surface = welded(all);
  if (!isClosed(surface)) return OPEN_SURFACE;
  const volume = volumeOf(surface);
  if (Math.abs(volume) < 1e-6 * side ** 3 || Math.min(...size) < 1e-3 * side) return NO_VOLUME;
  if (volume < 0) surface.indices.reverse();

  const cells = clamp(resolution, 2, MAX_SOFT_CELLS);
  const longestEdge = (MAX_EDGE * side) / cells;
  const { points, indices } = await simplified(surface);
  const lattice = new Lattice({ points, indices }, bounds, cells);
  return {
    frame,
    lattice,
    side,
    longestEdge,
    meshes,
    skin: { points, indices: refined(points, indices, longestEdge).indices },
  };
}

/** As for a rigid body: a mesh alone, or else all below the node that have no body of their own. */
function meshesOf(play: PlayContext, object: Object3D): Mesh[] {
  const hasBody = ({ entries }: Actor): boolean => physics.isOn(entries) || makesBodies(entries);
  const withAllBelow = (each: Object3D): Object3D[] => {
    const actor = play.actorOf(each);
    return each !== object && actor && hasBody(actor) ? [] : [each, ...each.children.flatMap(withAllBelow)];
  };
  const objects = ('isMesh' in object ? [object] : withAllBelow(object)) as Mesh[];
  return objects.filter(({ isMesh, geometry }) => isMesh && geometry.getAttribute('position')?.count);
}

async function simplified(surface: ReturnType<typeof welded>): Promise<ReturnType<typeof welded>> {
  if (surface.indices.length <= 3 * MAX_SKIN_TRIANGLES) return surface;
  await MeshoptSimplifier.ready;
  const [points, indices] = [Float32Array.from(surface.points), Uint32Array.from(surface.indices)];
  const [kept] = MeshoptSimplifier.simplify(indices, points, 3, 3 * MAX_SKIN_TRIANGLES, 0.05);
  // Welding again drops the vertices that nothing uses now.
  return welded({
    points: [...kept].flatMap((i) => surface.points.slice(3 * i, 3 * i + 3)),
    indices: kept.map((_, i) => i),
  });
}
