// PhysX's binding, with every raw address and struct offset that Play relies on.
import type PhysX from 'physx-js-webidl';
import { Quaternion, Vector3, type QuaternionLike, type Vector3Like } from 'three';
import type { PlayServices } from '../context/play-context';
import { poseFrom } from './poses';
import { Substeps } from './substeps';

const GRAVITY = { x: 0, y: -9.81, z: 0 };
const [ORIGIN, NO_ROTATION] = [new Vector3(), new Quaternion()];
/** Fields that the binding has no accessor for, in bytes. */
const OFFSETS = { convexVertexLimit: 38, raycastTouchCapacity: 64 };

/** PhysX's module. Its typings lack these members, and declare heap views that it does not have. */
type Module = Awaited<ReturnType<typeof PhysX>> & {
  _webidl_malloc(bytes: number): number;
  _webidl_free(address: number): void;
  wrapPointer<T>(address: number, type: { prototype: T }): T;
};

interface RawExports {
  memory: WebAssembly.Memory;
  emscripten_bind_PxRigidActor_getGlobalPose_0: (actor: number) => number;
}
/** The module's factory, as scripts/build/physx-glue.mjs rewrites it. */
type Factory = (options: { instantiate(imports: WebAssembly.Imports): object }) => Module;

export interface PhysXCode {
  factory: Factory;
  wasm: Uint8Array;
}

/** Call it only for a scene that may need PhysX, because a web page then downloads 2 MB. */
export async function loadPhysX(services: Pick<PlayServices, 'runtimeFile'>): Promise<PhysXCode> {
  const [glue, wasm] = await Promise.all([import('physx-js-webidl'), services.runtimeFile('physx-js-webidl.wasm')]);
  return { factory: glue.default as unknown as Factory, wasm };
}

/** One PhysX world. Nothing is released, because the player that holds it is thrown away after one run. */
export class Engine {
  readonly physics: PhysX.PxPhysics;
  readonly scene: PhysX.PxScene;
  readonly cooking: PhysX.PxCookingParams;
  /** Indexes the arrays that PhysX hands to callbacks. */
  readonly arrays: PhysX.NativeArrayHelpers;
  /** For `scene.raycast`: only its `block` is filled. */
  readonly nearestHit: PhysX.PxRaycastBuffer10;
  readonly substeps: Substeps;
  /** The filter data that a shape needs in order to collide. With PhysX's default, all zeros, it collides with nothing. */
  readonly defaultFilter: PhysX.PxFilterData;
  private heap = new Float32Array();
  private readonly scratchVector: PhysX.PxVec3;
  private readonly scratchPose: PhysX.PxTransform;

  private constructor(
    readonly px: Module,
    private readonly raw: RawExports,
    substeps: number,
  ) {
    this.substeps = new Substeps(this, substeps);
    this.arrays = px.NativeArrayHelpers.prototype;
    this.defaultFilter = new px.PxFilterData(1, 1, 0, 0);
    this.nearestHit = new px.PxRaycastBuffer10();
    this.bytes.setUint32(addressOf(this.nearestHit) + OFFSETS.raycastTouchCapacity, 0, true);
    this.scratchVector = new px.PxVec3();
    this.scratchPose = new px.PxTransform(px.PxIDENTITYEnum.PxIdentity);
    const foundation = px.CreateFoundation(
      px.PHYSICS_VERSION,
      new px.PxDefaultAllocator(),
      new px.PxDefaultErrorCallback(),
    );
    const tolerances = new px.PxTolerancesScale();
    this.physics = px.CreatePhysics(px.PHYSICS_VERSION, foundation, tolerances);
    this.cooking = new px.PxCookingParams(tolerances);
    const description = new px.PxSceneDesc(tolerances);
    description.gravity = this.vector(GRAVITY);
    description.cpuDispatcher = px.DefaultCpuDispatcherCreate(0);
    description.filterShader = px.DefaultFilterShader();
    // Without it a gripped object creeps out of the fingers.
    if (substeps > 1) description.flags.raise(px.PxSceneFlagEnum.eENABLE_FRICTION_EVERY_ITERATION);
    this.scene = this.physics.createScene(description);
  }

  /** @param substeps How many parts each fixed step is taken in. */
  static create({ factory, wasm }: PhysXCode, substeps = 1): Engine {
    let exports: object | undefined;
    // The glue puts accessors on this object. V8 would keep those of a literal, and through them a whole run.
    const options = Object.create(null) as Parameters<Factory>[0];
    options.instantiate = (imports) =>
      (exports = new WebAssembly.Instance(new WebAssembly.Module(wasm as BufferSource), imports).exports);
    const px = factory(options);
    return new Engine(px, exports as RawExports, substeps);
  }

  /** All of PhysX's memory. Do not keep it: when the heap grows it goes empty. */
  get floats(): Float32Array {
    return this.heap.length ? this.heap : (this.heap = new Float32Array(this.raw.memory.buffer));
  }

  private get bytes(): DataView {
    return new DataView(this.raw.memory.buffer);
  }

  /** The binding's object for an address. Callbacks are given only addresses. */
  wrap<T>(address: number, type: { prototype: T }): T {
    return this.px.wrapPointer(address, type);
  }

  /** Calls `use` with a struct that was made with `new`, and then destroys the struct. */
  lend<T, R>(struct: T, use: (struct: T) => R): R {
    const result = use(struct);
    this.px.destroy(struct);
    return result;
  }

  /** A class's static methods, which the binding keeps on its prototype. */
  staticsOf<T extends { prototype: object }>(type: T): T {
    return type.prototype as T;
  }

  /** Valid until the next call. */
  vector({ x, y, z }: Vector3Like): PhysX.PxVec3 {
    this.floatsAt(this.scratchVector, 3).set([x, y, z]);
    return this.scratchVector;
  }

  /** Valid until the next call. */
  pose(p: Vector3Like = ORIGIN, q: QuaternionLike = NO_ROTATION): PhysX.PxTransform {
    this.floatsAt(this.scratchPose, 7).set([q.x, q.y, q.z, q.w, p.x, p.y, p.z]);
    return this.scratchPose;
  }

  /** The numbers of a struct: x, y, z of a vector, or the quaternion and then the position of a transform. */
  floatsAt(struct: object, count: number): Float32Array {
    return new Float32Array(this.raw.memory.buffer, addressOf(struct), count);
  }

  /** Where in `floats` the numbers of a `PxRealPtr` are. The binding gives the address of the pointer itself. */
  indexBehind(pointer: PhysX.PxRealPtr): number {
    return this.bytes.getUint32(addressOf(pointer), true) >>> 2;
  }

  /** The quaternion, then the position. Valid until the next call into PhysX. */
  poseOf(rigid: PhysX.PxRigidActor): Float32Array {
    return this.floatsAt(rigid.getGlobalPose(), 7);
  }

  /** As `poseOf`, without making anything: where in `floats` the pose of the actor at that address is. */
  poseIndexOf(address: number): number {
    return this.raw.emscripten_bind_PxRigidActor_getGlobalPose_0(address) >>> 2;
  }

  shapesOf(rigid: PhysX.PxRigidActor): PhysX.PxShape[] {
    const support = this.staticsOf(this.px.SupportFunctions);
    return Array.from({ length: rigid.getNbShapes() }, (_, i) => support.PxActor_getShape(rigid, i));
  }

  isStatic(rigid: PhysX.PxRigidActor): boolean {
    return rigid.getType() === this.px.PxActorTypeEnum.eRIGID_STATIC;
  }

  isKinematic(body: PhysX.PxRigidBody): boolean {
    return body.getRigidBodyFlags().isSet(this.px.PxRigidBodyFlagEnum.eKINEMATIC);
  }

  /** Nothing for a static body. */
  asBody(rigid: PhysX.PxRigidActor): PhysX.PxRigidBody | undefined {
    return this.isStatic(rigid) ? undefined : this.wrap(addressOf(rigid), this.px.PxRigidBody);
  }

  /** Nothing for a static body or a robot's link. */
  asDynamic(rigid: PhysX.PxRigidActor): PhysX.PxRigidDynamic | undefined {
    if (rigid.getType() !== this.px.PxActorTypeEnum.eRIGID_DYNAMIC) return undefined;
    return this.wrap(addressOf(rigid), this.px.PxRigidDynamic);
  }

  /** Wakes a dynamic body or a robot. It ignores a static or kinematic body. */
  wake(rigid: PhysX.PxRigidActor): void {
    const { px } = this;
    if (!addressOf(rigid.getScene()) || this.isStatic(rigid)) return;
    if (rigid.getType() === px.PxActorTypeEnum.eARTICULATION_LINK)
      return this.wrap(addressOf(rigid), px.PxArticulationLink).getArticulation().wakeUp();
    const body = this.asDynamic(rigid)!;
    if (!this.isKinematic(body)) body.wakeUp();
  }

  /** PhysX computes the inertia and the center of mass from the shapes, triggers included. */
  setMass(body: PhysX.PxRigidBody, kilograms: number): void {
    const computedCenter = null as unknown as PhysX.PxVec3;
    this.staticsOf(this.px.PxRigidBodyExt).setMassAndUpdateInertia(body, kilograms, computedCenter, true);
  }

  /** In world space. */
  centerOfMass(body: PhysX.PxRigidBody): Vector3 {
    const { position, quaternion } = poseFrom(this.poseOf(body));
    return new Vector3().copy(body.getCMassLocalPose().p).applyQuaternion(quaternion).add(position);
  }

  /** The addresses of the two actors of a `PxContactPairHeader`, which are its first fields. */
  actorsIn(header: number): [number, number] {
    const { bytes } = this;
    return [bytes.getUint32(header, true), bytes.getUint32(header + 4, true)];
  }

  limitVertices(description: PhysX.PxConvexMeshDesc, max: number): void {
    this.bytes.setUint16(addressOf(description) + OFFSETS.convexVertexLimit, max, true);
  }

  /** The corners of each face, as x, y and z. */
  facesOf(hull: PhysX.PxConvexMesh): number[][][] {
    const polygon = new this.px.PxHullPolygon();
    const faces = Array.from({ length: hull.getNbPolygons() }, (_, face) => {
      hull.getPolygonData(face, polygon);
      const vertices = this.floatsAt(hull.getVertices(), 3 * hull.getNbVertices());
      return Array.from({ length: polygon.mNbVerts }, (_, i) => {
        const corner = this.arrays.getU8At(hull.getIndexBuffer(), polygon.mIndexBase + i);
        return [...vertices.subarray(3 * corner, 3 * corner + 3)];
      });
    });
    this.px.destroy(polygon);
    return faces;
  }

  /** The scaled vertices, as x, y and z. The binding cannot read a `PxMeshScale`, which starts with its factors. */
  verticesOf(mesh: PhysX.PxConvexMesh | PhysX.PxTriangleMesh, scale: PhysX.PxMeshScale): Float32Array {
    const factors = [...this.floatsAt(scale, 3)];
    return this.floatsAt(mesh.getVertices(), 3 * mesh.getNbVertices()).map((part, i) => part * factors[i % 3]!);
  }

  /** Three vertex indexes for each triangle. */
  cornersOf(mesh: PhysX.PxTriangleMesh): Uint32Array {
    const isShort = mesh.getTriangleMeshFlags().isSet(this.px.PxTriangleMeshFlagEnum.e16_BIT_INDICES);
    const [address, count] = [addressOf(mesh.getTriangles() as object), 3 * mesh.getNbTriangles()];
    return Uint32Array.from(new (isShort ? Uint16Array : Uint32Array)(this.raw.memory.buffer, address, count));
  }

  /** Two views of the last step's lines. Each end has x, y and z, and then an ARGB color. */
  debugLines(): { positions: Float32Array; colors: Uint32Array } {
    const drawn = this.scene.getRenderBuffer();
    const positions = this.floatsAt(drawn.getLines(), 8 * drawn.getNbLines());
    return { positions, colors: new Uint32Array(positions.buffer, positions.byteOffset, positions.length) };
  }

  /** Copies the arrays into PhysX's heap for as long as `use` runs. */
  withCopies<T>(arrays: (Float32Array | Uint32Array)[], use: (addresses: number[]) => T): T {
    const addresses = arrays.map((array) => {
      const address = this.px._webidl_malloc(array.byteLength);
      const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
      new Uint8Array(this.raw.memory.buffer).set(bytes, address);
      return address;
    });
    try {
      return use(addresses);
    } finally {
      for (const address of addresses) this.px._webidl_free(address);
    }
  }
}

/** The binding gives a null pointer as an object with address 0. */
export function addressOf(struct: object): number {
  return (struct as { ptr: number }).ptr;
}

/** Copies, in m/s and rad/s. Both are zero without a body. */
export const velocitiesOf = (body: PhysX.PxRigidBody | undefined) => ({
  linear: new Vector3().copy(body?.getLinearVelocity() ?? ORIGIN),
  angular: new Vector3().copy(body?.getAngularVelocity() ?? ORIGIN),
});
