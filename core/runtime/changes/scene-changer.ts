import {
  BufferAttribute,
  BufferGeometry,
  Group,
  InstancedBufferAttribute,
  Material,
  Object3D,
  Texture,
  type DirectionalLight,
  type InstancedMesh,
  type Line,
  type Mesh,
  type PerspectiveCamera,
} from 'three';
import { getOrInsert } from '../../collections';
import type { Node } from '../../model/nodes/format';
import { holderOf } from '../../scene/objects/lean-objects';
import type { SceneGraph } from '../../scene/scene-graph';
import { InsertedRecords } from './inserted-records';
import { make } from './makers';
import type { Numbers, ObjectId, Operation, Value } from './operations';
import { ScrollingMaterial } from './scrolling';

type Members = Record<string, unknown>;
type Op<Name> = Extract<Operation, { op: Name }>;

/** Keys that are read and set on the graph's `Scene`, and not on the root node's object. */
const SCENE_KEYS = /^(background|environment|fog|overrideMaterial)\b/;
/** The numeric material settings that need a new shader. Other numbers and colors are uniforms. */
const SHADER_KEYS = new Set(['side', 'blending', 'combine', 'depthPacking', 'transmission']);

/** Tells a renderer what scripts have changed. */
export interface ChangeObserver {
  made?(object: Object3D): void;
  released?(object: Object3D): void;
  /** The nodes of a prefab that has been spawned. */
  inserted?(nodes: readonly Node[]): void;
  /** Something other than a transform has changed, which may alter how it is drawn. */
  altered?(thing: Object3D | Material): void;
  /** The geometry's vertices or faces are about to change in place. */
  reshaping?(geometry: BufferGeometry): void;
}

/** Applies what scripts do to a scene graph, and can take all of it back. */
export class SceneChanger {
  private readonly things = new Map<ObjectId, object>();
  /** Objects that scripts created. `undo` disposes of them, and keeps no original values for them. */
  private readonly made = new Set<object>();
  /** Holds the objects that are not in the scene. */
  private readonly detached = Object.assign(new Group(), { visible: false });
  private readonly originalValues = new Map<object, Map<string, unknown>>();
  private readonly originalParents = new Map<Object3D, Object3D>();
  private readonly originalGeometries = new Map<BufferGeometry, BufferGeometry>();
  private readonly scrolled = new Map<Mesh, ScrollingMaterial>();
  private readonly deformed = new Map<Object3D, BufferGeometry>();
  private readonly touched = new Set<object>();
  private readonly inserted: InsertedRecords;

  constructor(
    private readonly graph: SceneGraph,
    private readonly observer: ChangeObserver = {},
  ) {
    this.inserted = new InsertedRecords(graph);
  }

  thing(id: ObjectId): object | undefined {
    return this.things.get(id);
  }

  /** Reads a member by its dotted key. For a list of materials, it gives the first. */
  read(id: ObjectId, key: string): unknown {
    const [owner, last] = this.ownerAndKey(id, key);
    const value = owner?.[last];
    return last === 'material' && Array.isArray(value) ? value[0] : value;
  }

  /** An operation on an unknown id is ignored, since the view has no texture for a missing image. */
  apply(operation: Operation): void {
    const { id } = operation;
    if (operation.op === 'node') return this.name(id, this.graph.objectOf(operation.handle));
    if (operation.op === 'member') return this.name(id, this.read(operation.owner, operation.key));
    if (operation.op === 'make') return this.adopt(id, make(operation.type, operation.with.map(this.valueOf)));
    if (operation.op === 'clone') return this.adopt(id, this.cloneOf(this.things.get(operation.source) as Object3D));
    if (operation.op === 'remove') return this.inserted.remove(operation.handles);
    if (operation.op === 'insert') {
      const nodes = this.inserted.insert(operation);
      return this.observer.inserted?.(nodes);
    }
    const thing = this.things.get(id);
    if (!thing) return;
    switch (operation.op) {
      case 'set':
        return this.set(thing, operation);
      case 'call':
        return this.call(thing, operation);
      case 'attach':
        return this.attach(thing as Object3D, operation.parent);
      case 'attribute':
        return setAttribute(this.reshaping(thing as BufferGeometry), operation);
      case 'index':
        return void this.reshaping(thing as BufferGeometry).setIndex(operation.corners);
      case 'instances':
        return this.setInstances(thing as InstancedMesh, operation);
      case 'animate':
        return this.animate(thing as Object3D, operation);
      case 'scroll':
        return this.scroll(thing as Mesh, operation);
      case 'deform':
        return this.deform(thing as Object3D, operation);
      case 'release':
        this.things.delete(id);
        return this.release(thing);
    }
  }

  /** Restores the graph, apart from the poses. Do not use this changer afterwards. */
  undo(): void {
    // All are taken out first, because a node may be inside what was once its child.
    for (const object of this.originalParents.keys()) object.removeFromParent();
    for (const [object, parent] of this.originalParents) parent.add(object);
    for (const thing of this.made) this.release(thing);
    for (const scrolling of this.scrolled.values()) scrolling.dispose();
    for (const [owner, values] of this.originalValues) Object.assign(owner, Object.fromEntries(values));
    for (const [geometry, first] of this.originalGeometries) {
      geometry.dispose();
      geometry.copy(first);
    }
    for (const thing of this.touched) {
      if (thing instanceof Material || (thing instanceof Texture && thing.image)) thing.needsUpdate = true;
      const camera = (thing as Partial<DirectionalLight>).shadow?.camera ?? thing;
      (camera as Partial<PerspectiveCamera>).updateProjectionMatrix?.();
      if ('isInstancedMesh' in thing) forgetBounds(thing);
      if (thing instanceof Material || thing instanceof Object3D) this.observer.altered?.(thing as Object3D | Material);
    }
    this.inserted.removeAll();
  }

  private readonly valueOf = (value: Value): unknown => {
    if (typeof value !== 'object' || !value) return value;
    return 'thing' in value ? (this.things.get(value.thing) ?? null) : make(value.make, value.with.map(this.valueOf));
  };

  private ownerAndKey(id: ObjectId, key: string): [Members | undefined, string] {
    let owner = (id === 0 && SCENE_KEYS.test(key) ? this.graph.scene : this.things.get(id)) as Members | undefined;
    const steps = key.split('.');
    const last = steps.pop()!;
    for (const step of steps) owner = owner?.[step] as Members | undefined;
    return [owner, last];
  }

  private name(id: ObjectId, thing: unknown): void {
    if (thing) this.things.set(id, thing);
  }

  private adopt(id: ObjectId, thing: object): void {
    this.things.set(id, thing);
    this.made.add(thing);
    if (!(thing instanceof Object3D)) return;
    const object = thing as Object3D;
    object.matrixAutoUpdate = false;
    this.detached.add(object);
    this.observer.made?.(object);
  }

  /** Clones the children that are not nodes too, such as the meshes of a linked model. */
  private cloneOf(source: Object3D): Object3D {
    const clone = source.clone(false);
    for (const child of source.children) {
      const isPart = !this.made.has(child) && this.graph.objectOf(this.graph.nodeOf(child)?.handle ?? -1) !== child;
      if (isPart) clone.add(child.clone());
    }
    return clone;
  }

  private release(thing: object): void {
    if (!this.made.delete(thing)) return;
    if (!(thing instanceof Object3D)) return (thing as Material).dispose();
    thing.removeFromParent();
    this.observer.released?.(thing as Object3D);
  }

  private assign(thing: object, owner: object, key: string, value: unknown): void {
    if (!this.made.has(thing)) {
      this.touched.add(thing);
      const originals = getOrInsert(this.originalValues, owner, () => new Map());
      getOrInsert(originals, key, (): unknown => Reflect.get(owner, key));
    }
    (owner as Members)[key] = value;
  }

  private set(thing: object, { id, key, value }: Op<'set'>): void {
    const [owner, last] = this.ownerAndKey(id, key);
    if (!owner) return;
    if (key !== 'needsUpdate') this.assign(thing, owner, last, this.valueOf(value));
    if (thing instanceof Material) {
      if (typeof value === 'number' && !SHADER_KEYS.has(key)) return;
      thing.needsUpdate = true;
      this.observer.altered?.(thing);
    } else if (thing instanceof Texture) {
      if (thing.image && !/^(offset|repeat|center|rotation|name)\b/.test(key)) thing.needsUpdate = true;
    } else if (thing instanceof Object3D && !/^(color|intensity)\b/.test(key)) {
      if ('isInstancedMesh' in thing) forgetBounds(thing);
      this.observer.altered?.(thing as Object3D);
    }
  }

  private animate(owner: Object3D, { path, key, members }: Op<'animate'>): void {
    const part = partAt(owner, path);
    const holder = part && holderOf(part, key);
    if (!holder) return;
    if (key === 'matrix') this.assign(part, part, 'matrixAutoUpdate', false);
    for (const [name, value] of Object.entries(members)) this.assign(part, holder, name, value);
    if (!key) (part as Partial<PerspectiveCamera>).updateProjectionMatrix?.();
    if (!key || key === 'matrix') this.observer.altered?.(part);
  }

  private scroll(mesh: Mesh, { distance }: Op<'scroll'>): void {
    if (!this.scrolled.has(mesh) && mesh.material instanceof Material) {
      this.scrolled.set(mesh, new ScrollingMaterial(mesh.material));
      this.assign(mesh, mesh, 'material', this.scrolled.get(mesh)!.material);
      this.observer.altered?.(mesh);
    }
    this.scrolled.get(mesh)?.scrollTo(distance);
  }

  private deform(owner: Object3D, { path, attributes, triangles }: Op<'deform'>): void {
    const mesh = partAt(owner, path);
    if (!mesh) return;
    if (triangles) {
      const own = Object.assign(new BufferGeometry().setIndex(triangles.corners), { groups: triangles.groups });
      this.made.add(own);
      this.deformed.set(mesh, own);
      this.assign(mesh, mesh, 'geometry', own);
    }
    const geometry = this.reshaping(this.deformed.get(mesh)!);
    for (const attribute of attributes) setAttribute(geometry, attribute);
    if (triangles) this.observer.altered?.(mesh);
  }

  private call(thing: object, { id, method, with: args }: Op<'call'>): void {
    const [owner, name] = this.ownerAndKey(id, method);
    if (thing instanceof BufferGeometry && !/^(dispose|computeBounding)/.test(name))
      this.reshaping(thing as BufferGeometry);
    else if (name === 'computeLineDistances') this.reshaping((thing as Line).geometry);
    (owner![name] as (...args: unknown[]) => void).apply(owner, args.map(this.valueOf));
  }

  private attach(object: Object3D, parent: ObjectId | null): void {
    if (!this.made.has(object) && !this.originalParents.has(object)) this.originalParents.set(object, object.parent!);
    ((parent === null ? undefined : (this.things.get(parent) as Object3D | undefined)) ?? this.detached).add(object);
    if (!this.made.has(object)) this.touched.add(object);
    this.observer.altered?.(object);
  }

  private reshaping(geometry: BufferGeometry): BufferGeometry {
    if (!this.made.has(geometry) && !this.originalGeometries.has(geometry))
      this.originalGeometries.set(geometry, new BufferGeometry().copy(geometry));
    this.observer.reshaping?.(geometry);
    forgetBounds(geometry);
    return geometry;
  }

  private setInstances(mesh: InstancedMesh, { key, numbers }: Op<'instances'>): void {
    const isOurs = this.made.has(mesh) || this.originalValues.get(mesh)?.has(key);
    const attribute = mesh[key];
    if (isOurs && attribute?.array.length === numbers.length) attribute.set(numbers).needsUpdate = true;
    else this.assign(mesh, mesh, key, new InstancedBufferAttribute(numbers.slice(), key === 'instanceColor' ? 3 : 16));
    forgetBounds(mesh);
  }
}

function partAt(owner: Object3D, path: number[]): Object3D | undefined {
  return path.reduce<Object3D | undefined>((parent, index) => parent?.children[index], owner);
}

function forgetBounds(thing: object): void {
  Object.assign(thing, { boundingBox: null, boundingSphere: null });
}

function setAttribute(geometry: BufferGeometry, { name, itemSize, numbers }: Numbers): void {
  const old = geometry.getAttribute(name) as unknown;
  const fits = old instanceof BufferAttribute && old.itemSize === itemSize && old.array.length === numbers.length;
  if (fits && old.array instanceof Float32Array) return void (old.set(numbers).needsUpdate = true);
  // A buffer on the GPU cannot change its size.
  geometry.dispose();
  geometry.setAttribute(name, new BufferAttribute(numbers.slice(), itemSize));
}
