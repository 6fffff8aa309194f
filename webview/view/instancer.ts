import { DynamicDrawUsage, Group, InstancedMesh, type Material, type Matrix4, type Mesh, type Object3D } from 'three';
import { BATCHED_LAYER, isConcealed, isShown } from './objects';

const FEWEST_INSTANCES = 2;
/** Instance matrices are 32-bit, and begin to jitter beyond this many metres. */
const FARTHEST = 1e4;

interface Batch {
  key: string;
  members: Set<Mesh>;
  /** Of the members that the batch is drawing now. */
  slots: Map<Mesh, number>;
  drawn?: InstancedMesh;
}

/** Draws the meshes that share a geometry and a material in one call. */
export class Instancer {
  readonly group = new Group();
  private readonly batches = new Map<string, Batch>();
  private readonly batchOf = new Map<Object3D, Batch>();
  private readonly stale = new Set<Batch>();

  add(part: Object3D): void {
    const key = keyOf(part);
    if (!key) return;
    let batch = this.batches.get(key);
    if (!batch) this.batches.set(key, (batch = { key, members: new Set(), slots: new Map() }));
    batch.members.add(part as Mesh);
    this.batchOf.set(part, batch);
    this.stale.add(batch);
  }

  remove(part: Object3D): void {
    const batch = this.batchOf.get(part);
    if (!batch) return;
    batch.members.delete(part as Mesh);
    this.batchOf.delete(part);
    this.stale.add(batch);
  }

  /** Call it when the part's geometry, material or settings have changed. */
  regroup(part: Object3D): void {
    if (this.batchOf.get(part)?.key === keyOf(part)) return;
    this.remove(part);
    if (!isConcealed(part)) part.layers.set(0);
    this.add(part);
  }

  /** Call it when the part has moved, appeared or been hidden. */
  update(part: Object3D): void {
    const batch = this.batchOf.get(part);
    if (!batch || batch.members.size < FEWEST_INSTANCES || this.stale.has(batch)) return;
    const slot = batch.slots.get(part as Mesh);
    if (canBeInstance(part) !== (slot !== undefined)) this.stale.add(batch);
    else if (slot !== undefined) {
      batch.drawn!.setMatrixAt(slot, part.matrixWorld);
      batch.drawn!.instanceMatrix.needsUpdate = true;
    }
  }

  /** Call it before drawing. */
  flush(): void {
    for (const batch of this.stale) this.refill(batch);
    this.stale.clear();
  }

  dispose(): void {
    for (const { drawn } of this.batches.values()) drawn?.dispose();
  }

  private refill(batch: Batch): void {
    batch.drawn?.removeFromParent().dispose();
    batch.drawn = undefined;
    batch.slots.clear();
    if (!batch.members.size) this.batches.delete(batch.key);
    for (const mesh of batch.members) if (!isConcealed(mesh)) mesh.layers.set(0);
    const meshes = [...batch.members].filter(canBeInstance);
    if (meshes.length < FEWEST_INSTANCES) return;

    const { geometry, material, castShadow, receiveShadow, renderOrder } = meshes[0]!;
    const drawn = new InstancedMesh(geometry, material, meshes.length);
    Object.assign(drawn, { castShadow, receiveShadow, renderOrder, frustumCulled: false });
    drawn.instanceMatrix.setUsage(DynamicDrawUsage);
    meshes.forEach((mesh, slot) => {
      drawn.setMatrixAt(slot, mesh.matrixWorld);
      batch.slots.set(mesh, slot);
      mesh.layers.set(BATCHED_LAYER);
    });
    this.group.add((batch.drawn = drawn));
  }
}

function keyOf(part: Object3D): string | undefined {
  if (!isPlainMesh(part)) return undefined;
  return [part.geometry.id, part.material.uuid, part.castShadow, part.receiveShadow, part.renderOrder].join();
}

/** Anything else is sorted by depth, deformed, or drawn by a shader that knows nothing of instances. */
function isPlainMesh(part: Object3D): part is Mesh & { material: Material } {
  if (part.type !== 'Mesh' || 'isInstancedMesh' in part || 'isBatchedMesh' in part) return false;
  const { material, morphTargetInfluences } = part as Mesh;
  if (Array.isArray(material) || morphTargetInfluences || 'isShaderMaterial' in material) return false;
  const transmits = 'transmission' in material && material.transmission !== 0;
  return !material.transparent && !transmits && material.depthTest && material.depthWrite;
}

function canBeInstance(part: Object3D): boolean {
  for (let above = part.parent; above; above = above.parent) if (above.type === 'LOD') return false;
  return isShown(part) && isInstanceMatrix(part.matrixWorld);
}

/** three.js lights an instance wrongly if its matrix mirrors or shears. */
function isInstanceMatrix(matrix: Matrix4): boolean {
  const e = matrix.elements;
  const dot = (a: number, b: number): number => e[a]! * e[b]! + e[a + 1]! * e[b + 1]! + e[a + 2]! * e[b + 2]!;
  const isSquare = (a: number, b: number): boolean => dot(a, b) ** 2 < 1e-6 * dot(a, a) * dot(b, b);
  return dot(12, 12) < FARTHEST ** 2 && isSquare(0, 4) && isSquare(0, 8) && isSquare(4, 8) && matrix.determinant() > 0;
}
