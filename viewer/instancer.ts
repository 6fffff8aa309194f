import { Group, type BufferGeometry, type Mesh, type Object3D, type Ray } from 'three';
import { getOrInsert } from '../core/collections';
import { Batch, NOTHING, type Instance } from './batch';
import { isInstanceMatrix, isPlainMesh } from './instancing-rules';
import { BATCHED_LAYER, isConcealed, isShown } from './objects';
import { blueOf, Palette, type Entry, type Family } from './palette';

interface Member extends Instance {
  entry: Entry;
  batch: KeyedBatch;
}

type KeyedBatch = Batch<Member> & { family: Family; key: number | string; members: number };

/** Draws the meshes that share a geometry, and a family of materials, in one call. */
export class Instancer {
  readonly group = new Group();
  /** The objects that three.js draws one by one: lights, lines, and meshes that are in no batch. */
  readonly loose = new Set<Object3D>();
  /** Counts the changes to `loose`, and the moves of what is in it. */
  looseRevision = 0;
  private readonly palette = new Palette();
  private readonly batches = new Map<Family, Map<KeyedBatch['key'], KeyedBatch>>();
  private readonly members = new Map<Object3D, Member>();
  private readonly standIns = new Map<Object3D, BufferGeometry>();
  private readonly stale = new Set<KeyedBatch>();

  get size(): number {
    return this.members.size + this.loose.size;
  }

  add(part: Object3D): void {
    if (!isPlainMesh(part)) return this.setLoose(part, 'material' in part || 'isLight' in part || 'isLOD' in part);
    const entry = this.palette.use(part.material);
    const member = { mesh: part, blue: blueOf(entry), slot: -1, entry, batch: this.batchFor(part, entry.family) };
    member.batch.members++;
    this.members.set(part, member);
    this.place(member);
  }

  remove(part: Object3D): void {
    const member = this.members.get(part);
    if (member) {
      this.leaveBatch(member);
      this.members.delete(part);
      this.palette.release(member.entry);
      member.batch.members--;
      this.stale.add(member.batch);
    }
    this.setLoose(part, false);
  }

  /** Call it when the part's geometry, material or settings have changed. */
  regroup(part: Object3D): void {
    this.remove(part);
    this.add(part);
  }

  /** Draws the part with another geometry. Picking and bounds keep its own. @returns Whether that is a change. */
  substitute(part: Object3D, standIn: BufferGeometry | undefined): boolean {
    if (this.standIns.get(part) === standIn) return false;
    if (standIn) this.standIns.set(part, standIn);
    else this.standIns.delete(part);
    if (this.members.has(part)) this.regroup(part);
    return true;
  }

  /** Swaps the substitute geometries into the unbatched parts while `render` runs. */
  withStandIns(render: () => void): void {
    if (!this.standIns.size) return render();
    const swapped: [Mesh, BufferGeometry, number][] = [];
    for (const part of this.loose as Set<Mesh>) {
      const standIn = this.standIns.get(part);
      if (!standIn) continue;
      swapped.push([part, part.geometry, part.layers.mask]);
      if (standIn === NOTHING) part.layers.disableAll();
      else part.geometry = standIn;
    }
    try {
      render();
    } finally {
      for (const [part, geometry, mask] of swapped) [part.geometry, part.layers.mask] = [geometry, mask];
    }
  }

  /** Call it when materials may have been changed in place. */
  restyle(): void {
    const left = this.palette.review();
    if (!left.size) return;
    for (const { mesh } of [...this.members.values()].filter(({ entry }) => left.has(entry))) this.regroup(mesh);
  }

  /** Call it when the part has moved, appeared or been hidden. */
  update(part: Object3D): void {
    const member = this.members.get(part);
    if (member) this.place(member);
    else if (this.loose.has(part)) this.looseRevision++;
  }

  /** Call it before drawing. */
  flush(): void {
    for (const batch of this.stale) {
      const { instances, family } = batch;
      if (instances.length > 1)
        batch.flush(this.group, this.palette.materialOf(instances[0]!.entry), family.look !== undefined);
      else batch.dispose();
      if (batch.members) continue;
      const siblings = this.batches.get(family)!;
      siblings.delete(batch.key);
      if (!siblings.size) this.batches.delete(family);
    }
    this.stale.clear();
    this.palette.sweep();
  }

  /** The broad phase of a raycast: all unbatched parts, and the instances whose bounding spheres the ray meets. */
  partsNear(ray: Ray, margin = 0): Object3D[] {
    this.flush();
    const parts = [...this.loose];
    for (const siblings of this.batches.values()) for (const batch of siblings.values()) batch.near(ray, parts, margin);
    return parts;
  }

  dispose(): void {
    for (const siblings of this.batches.values()) for (const batch of siblings.values()) batch.dispose();
    this.palette.dispose();
  }

  private batchFor(mesh: Mesh, family: Family): KeyedBatch {
    const { geometry, castShadow, receiveShadow, renderOrder } = mesh;
    const standIn = this.standIns.get(mesh);
    const flags = 4 * geometry.id + (castShadow ? 2 : 0) + (receiveShadow ? 1 : 0);
    const key = renderOrder || standIn ? `${flags} ${renderOrder} ${standIn?.id}` : flags;
    const siblings = getOrInsert(this.batches, family, () => new Map<KeyedBatch['key'], KeyedBatch>());
    return getOrInsert(siblings, key, () =>
      Object.assign(new Batch<Member>(geometry, standIn), { family, key, members: 0 }),
    );
  }

  private place(member: Member): void {
    const { mesh, batch } = member;
    if (!canBeInstance(mesh)) {
      this.leaveBatch(member);
      return this.setLoose(mesh, isShown(mesh));
    }
    this.stale.add(batch);
    if (member.slot >= 0) batch.write(member);
    else {
      batch.add(member);
      if (batch.instances.length === 2) this.setBatched(batch.instances[0]!.mesh, true);
      if (batch.instances.length > 1) this.setBatched(mesh, true);
    }
    // A batch of one would only lose its frustum culling.
    if (batch.instances.length === 1) this.setBatched(mesh, false);
  }

  private leaveBatch(member: Member): void {
    const { mesh, batch } = member;
    if (member.slot < 0) return;
    batch.remove(member);
    this.stale.add(batch);
    if (!isConcealed(mesh)) mesh.layers.set(0);
    if (batch.instances.length === 1) this.setBatched(batch.instances[0]!.mesh, false);
  }

  private setBatched(mesh: Mesh, isBatched: boolean): void {
    if (!isConcealed(mesh)) mesh.layers.set(isBatched ? BATCHED_LAYER : 0);
    this.setLoose(mesh, !isBatched);
  }

  private setLoose(part: Object3D, isLoose: boolean): void {
    if (isLoose ? this.loose.add(part) : this.loose.delete(part)) this.looseRevision++;
  }
}

function canBeInstance(part: Object3D): boolean {
  for (let above = part.parent; above; above = above.parent) if (!above.visible || above.type === 'LOD') return false;
  return part.visible && !isConcealed(part) && isInstanceMatrix(part.matrixWorld);
}
