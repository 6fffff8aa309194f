// What a scan can meet: the triangles that the viewport draws.
import type { BufferAttribute, BufferGeometry, InstancedMesh, LOD, Material, Mesh, Object3D } from 'three';
import { BackSide, DoubleSide, Matrix4, Sphere, Vector3 } from 'three';
import { soupOf, type Soup } from '../../../core/runtime/physics/parts';
import { posedPoints } from '../../../core/scene/three/skins';

export interface Surface extends Soup {
  /** From its points to world space. */
  matrix: Matrix4;
  /** The bounding sphere of its points, before `matrix`. */
  bounds: Sphere;
  /** The drawn ranges of `indices`. `hiddenSide` is as `FanCaster.cast` takes it, before `matrix` mirrors it. */
  runs: { start: number; end: number; hiddenSide: number }[];
}

type Shape = Soup & { bounds: Sphere };

const shapes = new WeakMap<BufferGeometry, Shape & { sources: unknown[] }>();

/** The scene's visible meshes. It updates the world matrices. @param isLeftOut Skips an object and its descendants. */
export function surfacesOf(scene: Object3D, isLeftOut?: (object: Object3D) => boolean): Surface[] {
  const surfaces: Surface[] = [];
  const visit = (object: Object3D): void => {
    if (!object.visible || isLeftOut?.(object)) return;
    if ('isMesh' in object) addMesh(object as Mesh & Partial<InstancedMesh>, surfaces);
    const coarser = (object as Partial<LOD>).levels?.slice(1).map((level) => level.object);
    for (const child of object.children) if (!coarser?.includes(child)) visit(child);
  };
  scene.updateMatrixWorld(true);
  visit(scene);
  return surfaces;
}

function addMesh(mesh: Mesh & Partial<InstancedMesh>, surfaces: Surface[]): void {
  if (!mesh.geometry.getAttribute('position')?.count) return;
  const isBent = 'isSkinnedMesh' in mesh || mesh.morphTargetInfluences?.some(Boolean);
  const { points, indices, bounds } = isBent ? bentShapeOf(mesh) : shapeOf(mesh.geometry);
  const runs = runsOf(mesh, indices.length);
  if (!mesh.isInstancedMesh) return void surfaces.push({ points, indices, bounds, runs, matrix: mesh.matrixWorld });
  for (let i = 0; i < mesh.count; i++) {
    const matrix = new Matrix4().fromArray(mesh.instanceMatrix!.array, 16 * i).premultiply(mesh.matrixWorld);
    surfaces.push({ points, indices, bounds, runs, matrix });
  }
}

function runsOf({ geometry, material }: Mesh, count: number): Surface['runs'] {
  const { drawRange, groups } = geometry;
  const runOf = (range: { start: number; count: number }, drawn?: Material) => ({
    start: Math.max(range.start, drawRange.start),
    end: drawn?.visible ? Math.min(range.start + range.count, drawRange.start + drawRange.count, count) : 0,
    hiddenSide: drawn?.side === DoubleSide ? 0 : drawn?.side === BackSide ? -1 : 1,
  });
  if (!Array.isArray(material)) return [runOf(drawRange, material)];
  return groups.map((group) => runOf(group, material[group.materialIndex ?? 0]));
}

/** The triangles of a geometry, cached until a script changes it. */
function shapeOf(geometry: BufferGeometry): Shape {
  const [position, { index }] = [geometry.getAttribute('position') as BufferAttribute, geometry];
  const sources = [position, position.version, index, index?.version];
  if (!shapes.get(geometry)?.sources.every((source, i) => source === sources[i])) {
    const soup = soupOf(geometry);
    const isWhole = soup.indices.every((corner) => corner < position.count);
    const indices = isWhole ? soup.indices : new Uint32Array();
    shapes.set(geometry, { points: soup.points, indices, bounds: boundsOf(soup.points), sources });
  }
  return shapes.get(geometry)!;
}

function bentShapeOf(mesh: Mesh): Shape {
  const points = posedPoints(mesh);
  return { points, indices: shapeOf(mesh.geometry).indices, bounds: boundsOf(points) };
}

function boundsOf(points: Float32Array): Sphere {
  const [bounds, point] = [new Sphere(), new Vector3()];
  for (let at = 0; at < points.length; at += 3) bounds.expandByPoint(point.fromArray(points, at));
  return bounds;
}
