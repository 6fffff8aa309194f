import type { Mesh, Object3D, Vector3 } from 'three';
import { Sphere, type BufferGeometry, type Camera, type InstancedMesh, type Matrix4 } from 'three';
import { MIN_TRIANGLES } from '../model/generated';
import { chooseLevel, packRefOf, type Level, type LevelGroup } from '../model/group';
import { canUseGeometry, isRigid, matchMeshes, meshesOf } from '../model/matching';
import { trianglesOf } from '../model/triangles';
import type { Levels } from './levels';
import type { Task } from './lod-cache';
import type { ProxySet } from './lod-proxies';

/** The screen size of an object whose bounding sphere holds the camera. */
const SIZE_FROM_INSIDE = 2;
const scratch = new Sphere();

/** What one level draws in place of each mesh. A mesh that it leaves out keeps its detail. */
export interface StandIns {
  geometries: Map<Mesh, BufferGeometry>;
  isGenerated: boolean;
  /** Another object, which is drawn in place of them all. `geometries` are then of its meshes. */
  other?: Object3D;
}

/** The meshes that switch level together: the parts under a node with a group, or a large mesh by itself. */
export class Subject {
  /** Each with its geometry, and its matrix to `root`, as they were when it was added. */
  readonly parts = new Map<Mesh, { geometry: BufferGeometry; rest: Matrix4 }>();
  /** The level that its size calls for. One past the last means that it is culled. */
  wanted = 0;
  /** Finer than `wanted`, until that has loaded. */
  drawn = 0;
  private readonly sphere = new Sphere();

  /** @param folder The ref of its model's folder, where that is known. */
  constructor(
    readonly root: Object3D,
    readonly group: LevelGroup,
    private readonly folder = '',
  ) {}

  get isCulled(): boolean {
    return this.wanted === this.group.levels.length;
  }

  get radius(): number {
    return this.sphere.radius;
  }

  add(part: Mesh): void {
    const rest = this.root.matrixWorld.clone().invert().multiply(part.matrixWorld);
    this.parts.set(part, { geometry: part.geometry, rest });
  }

  measure(): void {
    this.sphere.makeEmpty();
    for (const part of this.parts.keys()) {
      const shape = 'isInstancedMesh' in part ? (part as InstancedMesh) : part.geometry;
      if (!shape.boundingSphere) shape.computeBoundingSphere();
      this.sphere.union(scratch.copy(shape.boundingSphere!).applyMatrix4(part.matrixWorld));
    }
  }

  /** @returns Whether it now wants another level. */
  choose(camera: Camera, eye: Vector3): boolean {
    const before = this.wanted;
    this.wanted = this.sphere.isEmpty() ? 0 : chooseLevel(this.group, screenSizeOf(this.sphere, camera, eye), before);
    return this.wanted !== before;
  }

  /** Nothing until all of the level is there. With `starts`, it asks for what is not. */
  standInsAt(index: number, levels: Levels, starts: boolean): StandIns | undefined {
    const level = this.group.levels[index]!;
    if (!index) return { geometries: new Map(), isGenerated: false };
    const other = level.source === 'object' ? levels.levelObjects.find(level.ref) : undefined;
    const theirs = other ? meshesOf(other).filter(isRigid) : [];
    if (theirs.length)
      return { geometries: new Map(theirs.map((mesh) => [mesh, mesh.geometry])), isGenerated: false, other };
    const ref = packRefOf(level, this.folder);
    const file: Task<Mesh[]> | undefined = ref ? levels.cache.file(ref, starts) : { isDone: true };
    if (!file?.isDone) return undefined;
    return file.value ? this.matched(file.value, levels) : this.generated(level, levels, starts);
  }

  /** Nothing, if the stand-ins are all that the level needs. */
  proxiesOf(index: number, { geometries, other }: StandIns, levels: Levels): ProxySet | undefined {
    const [{ root }, level] = [this, this.group.levels[index]!];
    if (other) return { level, root, frame: other, meshes: geometries, replaced: [...this.parts.keys()][0] };
    if (!level.offset && !level.material) return undefined;
    const own = [...this.parts.keys()].filter((part) => levels.canSwap(part));
    const meshes = new Map(own.map((part) => [part, geometries.get(part) ?? part.geometry]));
    return { level, root, frame: root, meshes };
  }

  private matched(level: Mesh[], levels: Levels): StandIns {
    const geometries = new Map<Mesh, BufferGeometry>();
    const own = levels.namedMeshesOf(this);
    matchMeshes(own, level).forEach((partner, i) => {
      const { mesh } = own[i]!;
      if (!partner || !levels.canSwap(mesh) || !canUseGeometry(mesh, partner.geometry)) return;
      const geometry = levels.cache.fit(mesh.geometry, this.parts.get(mesh)!.rest, partner);
      if (geometry) geometries.set(mesh, geometry);
    });
    return { geometries, isGenerated: false };
  }

  private generated({ ratio }: Level, levels: Levels, starts: boolean): StandIns | undefined {
    const geometries = new Map<Mesh, BufferGeometry>();
    let isDone = true;
    for (const mesh of this.parts.keys()) {
      if (!levels.canSwap(mesh) || trianglesOf(mesh.geometry) <= MIN_TRIANGLES) continue;
      const task = levels.cache.simplified(mesh, ratio, starts);
      if (task?.value) geometries.set(mesh, task.value);
      isDone &&= task?.isDone === true;
    }
    return isDone ? { geometries, isGenerated: true } : undefined;
  }
}

/** The share of the view's height that the sphere takes. */
function screenSizeOf({ center, radius }: Sphere, camera: Camera, eye: Vector3): number {
  const size = radius * camera.projectionMatrix.elements[5];
  if ('isOrthographicCamera' in camera) return size;
  const distance = center.distanceTo(eye);
  return distance <= radius ? SIZE_FROM_INSIDE : size / distance;
}
