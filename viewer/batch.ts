import type { Material, Mesh, Object3D, Ray } from 'three';
import { BufferGeometry, DynamicDrawUsage, InstancedBufferAttribute, InstancedMesh } from 'three';
import { maxScaleSq } from './instancing-rules';

/** A mesh, and its instance slot in a batch. */
export interface Instance {
  mesh: Mesh;
  /** The blue channel of the instance's color, which encodes its palette entry. */
  blue: number;
  /** Negative while the batch is not drawing it. */
  slot: number;
}

/** The substitute geometry of a culled mesh. */
export const NOTHING = new BufferGeometry();

const GROWTH = 1.5;
/** Covers the rounding of 32-bit matrices, in meters. */
const SLACK = 0.01;

/** One draw call. Adding, moving or removing a mesh rewrites one slot. */
export class Batch<S extends Instance = Instance> {
  readonly instances: S[] = [];
  private drawn: InstancedMesh | undefined;

  /** @param standIn The geometry that is drawn. Raycasts use `geometry`. */
  constructor(
    readonly geometry: BufferGeometry,
    private readonly standIn = geometry,
  ) {}

  add(instance: S): void {
    instance.slot = this.instances.push(instance) - 1;
    this.write(instance);
  }

  /** Moves the last instance into the freed slot. */
  remove(instance: S): void {
    const last = this.instances.pop()!;
    if (last !== instance) {
      this.instances[(last.slot = instance.slot)] = last;
      this.write(last);
    }
    instance.slot = -1;
  }

  write({ mesh, blue, slot }: S): void {
    const { drawn } = this;
    if (!drawn || slot >= drawn.instanceMatrix.count) return;
    drawn.setMatrixAt(slot, mesh.matrixWorld);
    drawn.instanceColor?.setZ(slot, blue);
  }

  /** Uploads the changes. @param isTinted Whether the material reads the instances' colors. */
  flush(parent: Object3D, material: Material, isTinted: boolean): void {
    const { length } = this.instances;
    if (!this.drawn || length > this.drawn.instanceMatrix.count) {
      const room = Math.ceil(GROWTH * length);
      this.dispose();
      const { castShadow, receiveShadow, renderOrder } = this.instances[0]!.mesh;
      const instanceColor = isTinted ? attributeOf(new Float32Array(3 * room).fill(1), 3) : null;
      const arrays = { instanceMatrix: attributeOf(new Float32Array(16 * room), 16), instanceColor };
      const settings = { castShadow, receiveShadow, renderOrder, frustumCulled: false, matrixAutoUpdate: false };
      parent.add((this.drawn = Object.assign(new InstancedMesh(this.standIn, material, 0), arrays, settings)));
      this.drawn.visible = this.standIn !== NOTHING;
      // three.js sorts by this sphere, and would otherwise measure every instance.
      if (!this.geometry.boundingSphere) this.geometry.computeBoundingSphere();
      this.drawn.boundingSphere = this.geometry.boundingSphere!.clone();
      for (const instance of this.instances) this.write(instance);
    }
    this.drawn.count = length;
    this.drawn.instanceMatrix.needsUpdate = true;
    if (this.drawn.instanceColor) this.drawn.instanceColor.needsUpdate = true;
  }

  /** The meshes whose bounding spheres a ray meets. It reads the flat matrices, and so touches few objects. */
  near({ origin, direction }: Ray, into: Object3D[], margin: number): void {
    if (!this.drawn) return;
    if (!this.geometry.boundingSphere) this.geometry.computeBoundingSphere();
    const { center, radius } = this.geometry.boundingSphere!;
    const [m, { x, y, z }] = [this.drawn.instanceMatrix.array, center];
    const [{ x: ox, y: oy, z: oz }, { x: dx, y: dy, z: dz }] = [origin, direction];
    for (let slot = 0, i = 0; slot < this.instances.length; slot++, i += 16) {
      const toX = m[i]! * x + m[i + 4]! * y + m[i + 8]! * z + m[i + 12]! - ox;
      const toY = m[i + 1]! * x + m[i + 5]! * y + m[i + 9]! * z + m[i + 13]! - oy;
      const toZ = m[i + 2]! * x + m[i + 6]! * y + m[i + 10]! * z + m[i + 14]! - oz;
      const along = Math.max(0, toX * dx + toY * dy + toZ * dz);
      const scale = Math.sqrt(maxScaleSq(m, i));
      const reach = 1.01 * radius * scale + SLACK + margin;
      if (toX * toX + toY * toY + toZ * toZ - along * along <= reach * reach) into.push(this.instances[slot]!.mesh);
    }
  }

  /** It draws nothing until the next `flush`. */
  dispose(): void {
    this.drawn?.removeFromParent().dispose();
    this.drawn = undefined;
  }
}

function attributeOf(array: Float32Array, itemSize: number): InstancedBufferAttribute {
  return new InstancedBufferAttribute(array, itemSize).setUsage(DynamicDrawUsage);
}
