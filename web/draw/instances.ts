import { Box3, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh, Sphere } from 'three';
import type { BufferGeometry, Camera, Material, Mesh } from 'three';

const GROWTH = 1.5;

/** Draws the meshes that share a geometry, a material and their shadow flags. It is filled anew for each render. */
export class Instances {
  readonly inView: Mesh[] = [];
  /** They may still cast a shadow into the view, or show in a mirror that renders in the middle of a frame. */
  readonly outOfView: Mesh[] = [];
  /** Whether a mesh has another geometry than its own here, and so cannot draw itself. */
  hasStandIns = false;
  drawn: InstancedMesh | undefined;
  private counts: { camera?: Camera; inView: number; all: number } = { inView: 0, all: 0 };

  /** @param onDraw Called before each draw to a camera. */
  constructor(
    readonly geometry: BufferGeometry,
    readonly material: Material,
    private readonly onDraw: () => void,
  ) {}

  get size(): number {
    return this.inView.length + this.outOfView.length;
  }

  /** Copies the meshes' matrices, and uploads them if any has changed. */
  write(camera: Camera): InstancedMesh {
    const { size, inView, outOfView } = this;
    const drawn = this.drawn && this.drawn.instanceMatrix.count >= size ? this.drawn : this.create(size);
    const floats = drawn.instanceMatrix.array;
    let [at, hasChanged] = [0, false];
    for (const meshes of [inView, outOfView]) {
      for (const { matrixWorld } of meshes) {
        const { elements } = matrixWorld;
        for (let i = 0; i < 16; i++, at++) {
          const value = Math.fround(elements[i]!);
          if (floats[at] === value) continue;
          floats[at] = value;
          hasChanged = true;
        }
      }
    }
    if (hasChanged) drawn.instanceMatrix.needsUpdate = true;
    this.counts = { camera, inView: inView.length, all: size };
    return drawn;
  }

  clear(): void {
    this.inView.length = this.outOfView.length = 0;
    this.hasStandIns = false;
  }

  dispose(): void {
    this.drawn?.dispose();
    this.drawn = undefined;
  }

  private create(size: number): InstancedMesh {
    this.dispose();
    const { castShadow, receiveShadow } = (this.inView[0] ?? this.outOfView[0])!;
    const drawn = (this.drawn = new InstancedMesh(this.geometry, this.material, 0));
    drawn.instanceMatrix = new InstancedBufferAttribute(new Float32Array(16 * Math.ceil(GROWTH * size)), 16);
    drawn.instanceMatrix.setUsage(DynamicDrawUsage);
    drawn.layers.enableAll();
    drawn.onBeforeShadow = () => void (drawn.count = this.counts.all);
    drawn.onBeforeRender = (_renderer, _scene, camera) => {
      drawn.count = camera === this.counts.camera ? this.counts.inView : this.counts.all;
      this.onDraw();
    };
    // An empty box adds nothing to `Box3.setFromObject`. three.js sorts by the sphere, and would measure every instance.
    const bounds = { boundingBox: new Box3(), boundingSphere: new Sphere(), frustumCulled: false };
    return Object.assign(drawn, bounds, { castShadow, receiveShadow, matrixAutoUpdate: false });
  }
}
