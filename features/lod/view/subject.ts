import type { Mesh, Object3D } from 'three';
import { Sphere, type BufferGeometry, type Camera, type InstancedMesh, type Matrix4 } from 'three';
import { FEWEST_TRIANGLES, trianglesOf } from '../model/generated';
import { chooseLevel, type Level, type LevelGroup } from '../model/group';
import { canWear, isRigid, matchMeshes, meshesOf } from '../model/matching';
import type { LodCache, Order } from './lod-cache';
import type { Cast } from './lod-proxies';

/** From inside its sphere an object has this size. */
const ALL_ROUND = 2;
const scratch = new Sphere();

export interface Surroundings {
  cache: LodCache;
  /** Whether the part may be drawn with another geometry. */
  canSwap(part: Mesh): boolean;
  /** The meshes of a subject, as its document orders and names them. */
  namedMeshesOf(subject: Subject): { name: string; mesh: Mesh }[];
  /** The object of the node with this id. */
  objectWithId(id: string): Object3D | undefined;
}

/** What one level draws in place of each mesh. A mesh that it leaves out keeps its detail. */
export interface StandIns {
  geometries: Map<Mesh, BufferGeometry>;
  isGenerated: boolean;
  /** Another object, which is drawn in place of them all. `geometries` are then of its meshes. */
  other?: Object3D;
}

/** What changes its level as one: the parts under a node with a group, or a large mesh by itself. */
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
  choose(camera: Camera): boolean {
    const before = this.wanted;
    this.wanted = this.sphere.isEmpty() ? 0 : chooseLevel(this.group, screenSizeOf(this.sphere, camera), before);
    return this.wanted !== before;
  }

  /** Nothing until all of the level is there. With `starts`, it asks for what is not. */
  standInsAt(index: number, surroundings: Surroundings, starts: boolean): StandIns | undefined {
    const level = this.group.levels[index]!;
    if (!index) return { geometries: new Map(), isGenerated: false };
    const other = level.source === 'object' ? surroundings.objectWithId(level.ref) : undefined;
    const theirs = other ? meshesOf(other).filter(isRigid) : [];
    if (theirs.length)
      return { geometries: new Map(theirs.map((mesh) => [mesh, mesh.geometry])), isGenerated: false, other };
    const ref = level.source === 'pack' ? this.refOf(level) : undefined;
    const file: Order<Mesh[]> | undefined = ref ? surroundings.cache.file(ref, starts) : { isDone: true };
    if (!file?.isDone) return undefined;
    return file.value ? this.matched(file.value, surroundings) : this.generated(level, surroundings, starts);
  }

  /** Nothing, if the stand-ins are all that the level needs. */
  castOf(index: number, { geometries, other }: StandIns, surroundings: Surroundings): Cast | undefined {
    const [{ root }, level] = [this, this.group.levels[index]!];
    if (other) return { level, root, frame: other, meshes: geometries };
    if (!level.offset && !level.finish) return undefined;
    const own = [...this.parts.keys()].filter((part) => surroundings.canSwap(part));
    return {
      level,
      root,
      frame: root,
      meshes: new Map(own.map((part) => [part, geometries.get(part) ?? part.geometry])),
    };
  }

  private refOf({ ref }: Level): string | undefined {
    return ref.includes('/') ? ref : this.folder && this.folder + ref;
  }

  private matched(level: Mesh[], surroundings: Surroundings): StandIns {
    const geometries = new Map<Mesh, BufferGeometry>();
    const own = surroundings.namedMeshesOf(this);
    matchMeshes(own, level).forEach((partner, i) => {
      const { mesh } = own[i]!;
      if (!partner || !surroundings.canSwap(mesh) || !canWear(mesh, partner.geometry)) return;
      const geometry = surroundings.cache.fit(mesh.geometry, this.parts.get(mesh)!.rest, partner);
      if (geometry) geometries.set(mesh, geometry);
    });
    return { geometries, isGenerated: false };
  }

  private generated({ ratio }: Level, surroundings: Surroundings, starts: boolean): StandIns | undefined {
    const geometries = new Map<Mesh, BufferGeometry>();
    let isDone = true;
    for (const mesh of this.parts.keys()) {
      if (!surroundings.canSwap(mesh) || trianglesOf(mesh.geometry) <= FEWEST_TRIANGLES) continue;
      const order = surroundings.cache.simplified(mesh, ratio, starts);
      if (order?.value) geometries.set(mesh, order.value);
      isDone &&= order?.isDone === true;
    }
    return isDone ? { geometries, isGenerated: true } : undefined;
  }
}

/** The share of the view's height that the sphere takes. */
function screenSizeOf({ center, radius }: Sphere, camera: Camera): number {
  const size = radius * camera.projectionMatrix.elements[5];
  if ('isOrthographicCamera' in camera) return size;
  const distance = center.distanceTo(camera.position);
  return distance <= radius ? ALL_ROUND : size / distance;
}
