import { Box3 } from 'three/src/math/Box3.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { asString, type JsonObject } from '../../document/json';
import type { AssetSource } from '../files/assets';
import type { Work } from '../nodes/work';
import { boundsOfModel } from './model-bounds';
import { leavesOf, partsIn } from './prefabs';
import { findProject, linkOf, readPrefabs, type Prefabs, type Project } from './project';

export interface WorldWork extends Work {
  /** The other files of the project, where the caller has read them. */
  library?: Library;
}

/** What a missing model is drawn as. */
const UNIT_BOX = new Box3(new Vector3().setScalar(-0.5), new Vector3().setScalar(0.5));

/** What an edit needs to know of the project's other files. It is read beforehand, because edits are synchronous. */
export class Library {
  project: Project | undefined;
  prefabs: Prefabs = new Map();
  /** The prefabs that are open with unsaved changes. Once saved, they could close a cycle too. */
  unsaved: () => JsonObject[] = () => [];
  private readonly boxes = new Map<string, Box3>();

  constructor(private readonly assets: AssetSource) {}

  /** Reads the prefabs afresh, and measures the models of these entities and of their prefabs. */
  async read(entities: readonly JsonObject[] = []): Promise<Project> {
    const project = await findProject(this.assets);
    const prefabs = await readPrefabs(this.assets, project);
    const ids = entities.map(({ prefabRef }) => asString(prefabRef));
    const all = [...entities, ...partsIn(ids, prefabs)];
    for (const ref of new Set(all.flatMap(({ modelRef }) => asString(modelRef) || []))) {
      const measuring = this.assets.read(linkOf(project, ref)).then(boundsOfModel);
      this.boxes.set(ref, await measuring.catch(() => UNIT_BOX));
    }
    this.prefabs = prefabs;
    return (this.project = project);
  }

  /** Rounded outwards to millimeters, and all zero for an empty prefab. */
  boundsOf(prefab: JsonObject): { min: number[]; max: number[] } {
    const bounds = new Box3();
    for (const { entity, matrix } of leavesOf(prefab, this.prefabs))
      bounds.union((this.boxes.get(asString(entity.modelRef)) ?? UNIT_BOX).clone().applyMatrix4(matrix));
    const rounded = (corner: Vector3, round: (value: number) => number): number[] =>
      corner.toArray().map((value) => (Number.isFinite(value) ? round(Math.round(value * 1e5) / 100) / 1000 + 0 : 0));
    return { min: rounded(bounds.min, Math.floor), max: rounded(bounds.max, Math.ceil) };
  }
}
