import { RecordingAssets, type AssetSource } from '../../model/files/assets';
import type { Node } from '../../model/nodes/format';
import type { BuildContext } from './builder';

/** How a load ended. */
export interface Outcome<T> {
  value?: T;
  error?: unknown;
}

interface Load<T, User> {
  /** Knows the files that the latest attempt has looked for. */
  assets: RecordingAssets;
  outcome?: Outcome<T>;
  users: Set<User>;
}

export interface Loader<T, User> {
  /** Nothing for a file that is missing, which Problems already lists. */
  load(key: string, assets: AssetSource): Promise<T | undefined>;
  /** The nodes to build again, now that a load has ended. `replaced` is what it had before its file changed. */
  arrived(users: User[], outcome: Outcome<T>, replaced: T | undefined, key: string): Node[];
  release?(value: T): void;
}

/** A cache of asynchronous loads. Each key is loaded once, and again when one of its files changes. */
export class Loads<T, User> {
  private readonly loads = new Map<string, Load<T, User>>();

  constructor(
    private readonly context: BuildContext,
    private readonly loader: Loader<T, User>,
  ) {}

  /** Nothing until the first load has ended. */
  get(key: string, user: User): Outcome<T> | undefined {
    let load = this.loads.get(key);
    if (!load) {
      this.loads.set(key, (load = { assets: new RecordingAssets(this.context.assets), users: new Set() }));
      this.context.whenLoaded(this.run(key, load));
    }
    load.users.add(user);
    return load.outcome;
  }

  /** What was loaded stays in view until its successor has arrived. */
  reload(path: string): void {
    for (const [key, load] of this.loads) {
      if (!load.assets.dependsOn(path)) continue;
      load.assets = new RecordingAssets(this.context.assets);
      this.context.whenLoaded(this.run(key, load));
    }
  }

  keepOnly(keys: ReadonlySet<unknown>): void {
    for (const [key, { outcome }] of this.loads) {
      if (keys.has(key)) continue;
      this.loads.delete(key);
      this.release(outcome);
    }
  }

  dispose(): void {
    this.keepOnly(new Set());
  }

  private async run(key: string, load: Load<T, User>): Promise<Node[]> {
    const { assets } = load;
    const outcome: Outcome<T> = await this.loader.load(key, assets).then(
      (value) => ({ value }),
      (error: unknown) => ({ error }),
    );
    const isWanted = this.loads.get(key) === load && load.assets === assets;
    const replaced = load.outcome?.value;
    this.release(isWanted ? load.outcome : outcome);
    if (!isWanted) return [];
    load.outcome = outcome;
    if (outcome.error) this.context.failed?.(key, outcome.error);
    else if (!outcome.value) this.context.failed?.([...assets.paths].at(-1) ?? key);
    return this.loader.arrived([...load.users], outcome, replaced, key);
  }

  private release(outcome: Outcome<T> | undefined): void {
    if (outcome?.value !== undefined) this.loader.release?.(outcome.value);
  }
}
