import { Box3, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh, Sphere } from 'three';
import type { BufferGeometry, Camera, Material, Mesh } from 'three';

const FIRST_CAPACITY = 16;

/** One instanced draw call. It is filled anew for each render. */
export class Instances {
  /** Those in view, in the order of their slots. */
  readonly inView: Mesh[] = [];
  /** They may still cast a shadow into the view, or show in a mirror that renders in the middle of a frame. */
  readonly outOfView: Mesh[] = [];
  /** The material of all of its meshes, if they have the same. */
  material: Material | undefined;
  private readonly bluesOutOfView: number[] = [];
  private matrices = new Float32Array(16 * FIRST_CAPACITY);
  private colors = new Float32Array(3 * FIRST_CAPACITY).fill(1);
  private hasChanged = false;
  private drawn: InstancedMesh | undefined;
  private counts: { camera?: Camera; inView: number; all: number } = { inView: 0, all: 0 };

  /** @param onDraw Called before each draw to a camera. */
  constructor(
    private readonly geometry: BufferGeometry,
    private readonly onDraw: () => void,
  ) {}

  get size(): number {
    return this.inView.length + this.outOfView.length;
  }

  get first(): Mesh | undefined {
    return this.inView[0] ?? this.outOfView[0];
  }

  /** @param blue Of its instance color, for a material that reads the palette. */
  add(mesh: Mesh & { material: Material }, isInView: boolean, blue: number): void {
    if (mesh.material !== this.material) this.material = this.size ? undefined : mesh.material;
    if (isInView) return this.write(this.inView.push(mesh) - 1, mesh, blue);
    this.outOfView.push(mesh);
    this.bluesOutOfView.push(blue);
  }

  /** Uploads the instances, if any has changed. */
  finish(camera: Camera, material: Material): InstancedMesh {
    const { inView, outOfView } = this;
    outOfView.forEach((mesh, i) => this.write(inView.length + i, mesh, this.bluesOutOfView[i]!));
    const hasColors = material !== this.material;
    const fits = this.drawn?.instanceMatrix.array === this.matrices && Boolean(this.drawn.instanceColor) === hasColors;
    const drawn = fits ? this.drawn! : this.create(hasColors);
    drawn.material = material;
    if (this.hasChanged)
      for (const each of [drawn.instanceMatrix, drawn.instanceColor]) if (each) each.needsUpdate = true;
    this.hasChanged = false;
    this.counts = { camera, inView: inView.length, all: this.size };
    return drawn;
  }

  clear(): void {
    this.inView.length = this.outOfView.length = this.bluesOutOfView.length = 0;
  }

  dispose(): void {
    this.drawn?.dispose();
    this.drawn = undefined;
  }

  private write(slot: number, { matrixWorld: { elements } }: Mesh, blue: number): void {
    if (16 * slot === this.matrices.length)
      [this.matrices, this.colors] = [grown(this.matrices, 0), grown(this.colors, 1)];
    const { matrices, colors } = this;
    let hasChanged = colors[3 * slot + 2] !== blue;
    colors[3 * slot + 2] = blue;
    for (let i = 0, at = 16 * slot; i < 16; i++, at++) {
      const before = matrices[at];
      matrices[at] = elements[i]!;
      if (matrices[at] !== before) hasChanged = true;
    }
    if (hasChanged) this.hasChanged = true;
  }

  private create(hasColors: boolean): InstancedMesh {
    this.dispose();
    const { castShadow, receiveShadow, material } = this.first!;
    const drawn = (this.drawn = new InstancedMesh(this.geometry, material, 0));
    drawn.instanceMatrix = new InstancedBufferAttribute(this.matrices, 16).setUsage(DynamicDrawUsage);
    drawn.instanceColor = hasColors ? new InstancedBufferAttribute(this.colors, 3).setUsage(DynamicDrawUsage) : null;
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

function grown(floats: Float32Array, filler: number): Float32Array<ArrayBuffer> {
  const larger = new Float32Array(2 * floats.length);
  if (filler) larger.fill(filler);
  larger.set(floats);
  return larger;
}
