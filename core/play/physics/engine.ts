import createPhysX from 'physx-js-webidl';
import type { QuaternionLike, Vector3Like } from 'three';
import type PhysX from 'physx-js-webidl';

const GRAVITY = { x: 0, y: -9.81, z: 0 };

/** The module as it is. Its typings put static methods on classes, and promise a heap that is not there. */
type Module = Awaited<ReturnType<typeof createPhysX>> & {
  _webidl_malloc(bytes: number): number;
  _webidl_free(address: number): void;
};
type Factory = (options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
}) => Promise<Module>;

/** One PhysX world. Nothing is released, because the player that holds it is thrown away after one run. */
export class Engine {
  readonly physics: PhysX.PxPhysics;
  readonly scene: PhysX.PxScene;
  readonly cooking: PhysX.PxCookingParams;
  private readonly scratchVector: PhysX.PxVec3;
  private readonly scratchPose: PhysX.PxTransform;

  private constructor(
    readonly px: Module,
    private readonly memory: WebAssembly.Memory,
  ) {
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
    this.scene = this.physics.createScene(description);
  }

  static async load(wasm: Uint8Array): Promise<Engine> {
    const compiled = await WebAssembly.compile(wasm as BufferSource);
    let instance: WebAssembly.Instance | undefined;
    const px = await new Promise<Module>((resolve, reject) => {
      const instantiateWasm: Parameters<Factory>[0]['instantiateWasm'] = (imports, done) => {
        WebAssembly.instantiate(compiled, imports).then((made) => done((instance = made)), reject);
        return {};
      };
      (createPhysX as unknown as Factory)({ instantiateWasm }).then(resolve, reject);
    });
    return new Engine(px, instance!.exports.memory as WebAssembly.Memory);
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
  pose(p: Vector3Like, q: QuaternionLike): PhysX.PxTransform {
    this.floatsAt(this.scratchPose, 7).set([q.x, q.y, q.z, q.w, p.x, p.y, p.z]);
    return this.scratchPose;
  }

  /** The numbers of a struct: x, y, z of a vector, or the quaternion and then the position of a transform. */
  floatsAt(struct: object, count: number): Float32Array {
    return new Float32Array(this.memory.buffer, addressOf(struct), count);
  }

  /** Lends `use` copies of arrays in the PhysX heap. */
  withCopies<T>(arrays: (Float32Array | Uint32Array)[], use: (addresses: number[]) => T): T {
    const addresses = arrays.map((array) => {
      const address = this.px._webidl_malloc(array.byteLength);
      new Uint8Array(this.memory.buffer).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
      return address;
    });
    try {
      return use(addresses);
    } finally {
      for (const address of addresses) this.px._webidl_free(address);
    }
  }

  /** For a field that the binding has no accessor for. */
  writeUint16(struct: object, offset: number, value: number): void {
    new DataView(this.memory.buffer).setUint16(addressOf(struct) + offset, value, true);
  }
}

/** Null arrives as an object with address 0. */
export function addressOf(struct: object): number {
  return (struct as { ptr: number }).ptr;
}
