import type { BufferGeometry, Matrix4, Mesh } from 'three';
import { getOrInsert } from '../../../core/collections';
import type { JsonObject } from '../../../core/document/json';
import { messageOf } from '../../../core/errors';
import { labelOf } from '../../../core/model/nodes/format';
import { disposeModel, loadModel } from '../../../core/scene/models/load-model';
import type { SceneGraph } from '../../../core/scene/scene-graph';
import type { RenderSceneServices } from '../../../viewer/render-scene';
import { jobFor, levelFrom } from '../model/generated';
import { builtLinkOf } from '../model/group';
import { fitted, meshesOf } from '../model/matching';
import type { Simplified, SimplifyJob } from '../model/simplify';

/** What levels of detail need from a front end. */
export interface LevelServices {
  simplify(job: SimplifyJob): Promise<Simplified>;
  /** Whether a large mesh that is in no group gets levels. */
  isAutomatic(): boolean;
}

declare module '../../../viewer/render-scene' {
  interface RenderSceneServices {
    /** Without them, everything is drawn in full detail. */
    levels?: LevelServices;
    /** Without them, a generated level stands in for each that a pack would give, unless a built level holds it. */
    packLevels?: {
      /** The `userData.lod` that the item would get if it were placed now. Nothing if its pack is not installed. */
      groupOf(pack: string, item: string): Promise<JsonObject | undefined>;
      /** The asset path of a level's `ref`. */
      linkOf(ref: string): string;
    };
  }
}

/** Work that is done once. It may end with no value, as for a missing file. */
export interface Task<T> {
  isDone: boolean;
  value?: T;
}

/** Loads each level file once, and generates each level of a geometry once. */
export class LodCache {
  private readonly files = new Map<string, Task<Mesh[]>>();
  private readonly rows = new Map<string, Task<JsonObject>>();
  private readonly generated = new Map<BufferGeometry, Map<number, Task<BufferGeometry>>>();
  /** By the level's mesh, and then by the geometry that it stands in for. */
  private readonly fits = new WeakMap<Mesh, WeakMap<BufferGeometry, BufferGeometry>>();
  private readonly releases: (() => void)[] = [];
  private readonly working = new Set<Promise<void>>();
  private lastJob: Promise<BufferGeometry | undefined> = Promise.resolve(undefined);

  /** @param onChange Called when a task is done. */
  constructor(
    private readonly graph: SceneGraph,
    private readonly build: RenderSceneServices,
    private readonly services: LevelServices,
    private readonly onChange: () => void,
  ) {}

  async settled(): Promise<void> {
    while (this.working.size) await Promise.all(this.working);
  }

  groupOfItem(pack: string, item: string): Task<JsonObject> {
    const read = async () => this.build.packLevels?.groupOf(pack, item);
    return this.task(this.rows, JSON.stringify([pack, item]), read);
  }

  /** The meshes of a level file. Without `starts`, only if it has been asked for before. */
  file(ref: string, starts: boolean): Task<Mesh[]> | undefined {
    return starts ? this.task(this.files, ref, () => this.load(ref)) : this.files.get(ref);
  }

  /** Every placement of a model gets the same geometry, so that they still share a draw call. */
  fit(own: BufferGeometry, rest: Matrix4, level: Mesh): BufferGeometry | undefined {
    const known = getOrInsert(this.fits, level, () => new WeakMap());
    if (known.has(own)) return known.get(own);
    const geometry = fitted(own, rest, level);
    if (geometry) known.set(own, geometry);
    if (geometry && geometry !== level.geometry) this.releases.push(() => geometry.dispose());
    return geometry;
  }

  simplified(mesh: Mesh, ratio: number, starts: boolean): Task<BufferGeometry> | undefined {
    const { geometry } = mesh;
    if (!starts) return this.generated.get(geometry)?.get(ratio);
    geometry.addEventListener('dispose', this.dropGenerated);
    const tasks = getOrInsert(this.generated, geometry, () => new Map());
    const isWanted = (): boolean => this.generated.get(geometry) === tasks;
    const generate = async (): Promise<BufferGeometry | undefined> => {
      try {
        const simplified = isWanted() && (await this.services.simplify(jobFor(geometry, ratio)));
        return simplified && isWanted() ? levelFrom(geometry, simplified) : undefined;
      } catch (error) {
        const node = this.graph.nodeOf(mesh);
        const name = node ? `"${labelOf(this.graph.format, node)}"` : 'A mesh';
        this.build.warn(`${name} could not be simplified, so it keeps its detail. ${messageOf(error)}`, node);
        return undefined;
      }
    };
    // In turn, so that a geometry which has gone by then costs nothing.
    return this.task(tasks, ratio, () => (this.lastJob = this.lastJob.then(generate)));
  }

  /** Call it when packs have come, gone or changed. */
  forgetPacks(): void {
    for (const release of this.releases.splice(0)) release();
    this.files.clear();
    this.rows.clear();
  }

  dispose(): void {
    this.forgetPacks();
    for (const target of [...this.generated.keys()]) this.dropGenerated({ target });
  }

  private readonly dropGenerated = ({ target }: { target: BufferGeometry }): void => {
    target.removeEventListener('dispose', this.dropGenerated);
    for (const { value } of this.generated.get(target)!.values()) value?.dispose();
    this.generated.delete(target);
  };

  private task<K, T>(tasks: Map<K, Task<T>>, key: K, make: () => Promise<T | undefined>): Task<T> {
    const known = tasks.get(key);
    if (known) return known;
    const task: Task<T> = { isDone: false };
    tasks.set(key, task);
    const work = make().then((value) => {
      Object.assign(task, { isDone: true, value });
      this.working.delete(work);
      this.onChange();
    });
    this.working.add(work);
    return task;
  }

  private async load(ref: string): Promise<Mesh[] | undefined> {
    const link = this.build.packLevels?.linkOf(ref) ?? builtLinkOf(ref);
    try {
      if (!(await this.build.assets.exists(link))) return undefined;
      // A level is drawn with the object's own material, so its images are not read.
      const model = await loadModel(link, { ...this.build, decodeImage: undefined });
      this.releases.push(() => disposeModel(model));
      return meshesOf(model);
    } catch (error) {
      const remedy = 'Import or update its pack again.';
      this.build.warn(`${ref} could not be loaded, so a generated level stands in. ${messageOf(error)} ${remedy}`);
      return undefined;
    }
  }
}
