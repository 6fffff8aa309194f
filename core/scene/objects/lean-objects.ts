// A new Object3D makes a dozen vectors, matrices and closures, which a node that is placed by its matrix never reads.
// For a large scene that is most of the time and the memory. These objects make them on first use.
import { Group, Layers, Matrix4, Mesh, Object3D, type BufferGeometry, type Material } from 'three';

type Members = Record<string, unknown>;
const membersOf = (object: object): Members => object as Members;

/** Far above the ids that three.js gives out, and small enough to stay an integer to the engine. */
let nextId = 2 ** 29;

/** Holds a function that is called once a lean object has made its members. */
export const ON_COMPLETE = Symbol('onComplete');
type Lean = Object3D & { [ON_COMPLETE]?: (object: Object3D) => void };

/** Takes its members from a real object, so that it follows three.js from version to version. */
function prototypeLike(model: Object3D): object {
  const real = membersOf(model);
  const prototype = Object.create(Object.getPrototypeOf(real) as object) as object;
  const eager = new Set(['children', 'matrix', 'matrixWorld', 'layers', 'geometry', 'material']);
  const keys = Object.getOwnPropertyNames(real).filter((key) => !eager.has(key));
  const late = keys.filter((key) => typeof real[key] === 'object' && real[key] !== null);
  const put = (object: object, key: string, value: unknown): object =>
    Object.defineProperty(object, key, { value, writable: true, enumerable: true, configurable: true });
  // All are taken from one Object3D, because its `rotation` and `quaternion` update each other.
  const complete = (object: Members): Members => {
    const donor = membersOf(new Object3D());
    for (const key of late) if (!Object.hasOwn(object, key)) put(object, key, donor[key]);
    const lean = object as unknown as Lean;
    lean[ON_COMPLETE]?.(lean);
    return object;
  };
  for (const key of keys) {
    if (!late.includes(key)) put(prototype, key, real[key]);
    else
      Object.defineProperty(prototype, key, {
        get(this: Members) {
          return complete(this)[key];
        },
        set(this: Members, value: unknown) {
          put(complete(this), key, value);
        },
      });
  }
  return prototype;
}

/** A function, because a class must call the constructor that it extends. */
function constructorLike(model: Object3D): unknown {
  // The engine makes room inside an object only for the members that the constructor itself assigns.
  function Lean(this: Members, uuid: string, geometry?: BufferGeometry, material?: Material): void {
    this.id = nextId++;
    this.uuid = uuid;
    this.name = '';
    this.parent = null;
    this.children = [];
    this.matrix = new Matrix4();
    this.matrixWorld = new Matrix4();
    this.layers = new Layers();
    this.renderOrder = 0;
    this.visible = this.frustumCulled = true;
    this.matrixAutoUpdate = this.matrixWorldNeedsUpdate = this.castShadow = this.receiveShadow = false;
    if (!geometry) return;
    this.geometry = geometry;
    this.material = material;
  }
  Lean.prototype = prototypeLike(model);
  return Lean;
}

/** For a geometry that has no morph targets. */
export const LeanMesh = constructorLike(new Mesh()) as new (
  uuid: string,
  geometry: BufferGeometry,
  material: Material,
) => Mesh;
export const LeanGroup = constructorLike(new Group()) as new (uuid: string) => Group;

/** Whether it has yet to make its members. */
export const isLean = (object: Object3D): boolean => !Object.hasOwn(object, 'position');

/** `Object.hasOwn`, as it would answer if a lean object had made all of its members. */
function hasMember(holder: object, key: string): boolean {
  const wasLean = holder instanceof LeanMesh || holder instanceof LeanGroup;
  return Object.hasOwn(holder, key) || (wasLean && Object.hasOwn(Object.getPrototypeOf(holder) as object, key));
}

/** The object at a property path such as `material.color`. Inherited properties do not count. */
export function holderOf(object: object, key: string): Record<string, unknown> | undefined {
  const step = (holder: unknown, name: string): unknown =>
    typeof holder === 'object' && holder && hasMember(holder, name)
      ? (holder as Record<string, unknown>)[name]
      : undefined;
  const holder = key ? key.split('.').reduce(step, object) : object;
  return typeof holder === 'object' && holder ? (holder as Record<string, unknown>) : undefined;
}
