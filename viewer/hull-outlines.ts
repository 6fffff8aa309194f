import { BufferGeometry, Float32BufferAttribute } from 'three';
import { getOrInsert } from '../core/collections';
import type { Cooked } from '../core/runtime/physics/collider-plan';
import { soupOf } from '../core/runtime/physics/parts';
import type { Supervisor } from '../core/runtime/supervisor';
import type { SpawnWorker } from './spawn-worker';

/** How long the idle worker is kept, so that selecting the next prop does not start PhysX again. */
const IDLE_MILLISECONDS = 30_000;

const keyOf = (cooked: Cooked): string => JSON.stringify('splitting' in cooked && cooked.splitting);

/** The edges of hulls as PhysX really cooks them, in a worker. */
export class HullOutlines {
  private readonly known = new WeakMap<BufferGeometry, Map<string, BufferGeometry>>();
  private wanted: readonly Cooked[] = [];
  private isWorking = false;
  private player: Supervisor | undefined;
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  /** @param whileBusy Shows progress during the work, and requests a frame after it. */
  constructor(
    private readonly spawnWorker: SpawnWorker | undefined,
    private readonly whileBusy: (text: string, work: () => Promise<void>) => Promise<void>,
  ) {}

  /** The hull's edges in the mesh's space. Empty for a flat mesh, and undefined until it has been cooked. */
  get(cooked: Cooked): BufferGeometry | undefined {
    return this.known.get(cooked.part.geometry)?.get(keyOf(cooked));
  }

  /** Replaces the queue of hulls to cook, so that a dragged setting is cooked only where it pauses. */
  want(cooked: readonly Cooked[]): void {
    this.wanted = cooked;
    if (!this.spawnWorker || this.isWorking || !this.next()) return;
    this.isWorking = true;
    clearTimeout(this.idleTimer);
    void this.whileBusy('Cooking the collider…', async () => {
      for (let next = this.next(); next; next = this.next()) await this.cook(next);
      this.isWorking = false;
      this.idleTimer = setTimeout(() => this.endPlayer(), IDLE_MILLISECONDS);
    });
  }

  private next(): Cooked | undefined {
    return this.wanted.find((cooked) => !this.get(cooked));
  }

  private async cook(cooked: Cooked): Promise<void> {
    const { geometry } = cooked.part;
    const edges = new BufferGeometry();
    try {
      this.player ??= await this.spawnWorker!(() => {});
      const splitting = 'splitting' in cooked ? cooked.splitting : undefined;
      const ends = await this.player.work({ kind: 'outline', soup: soupOf(geometry), splitting });
      if (ends.length) edges.setAttribute('position', new Float32BufferAttribute(ends, 3));
    } catch {
      // Play reports the error when it cooks the same mesh.
      this.endPlayer();
    }
    getOrInsert(this.known, geometry, () => new Map()).set(keyOf(cooked), edges);
    geometry.addEventListener('dispose', () => edges.dispose());
  }

  private endPlayer(): void {
    this.player?.end('It was not needed any more.');
    this.player = undefined;
  }
}
