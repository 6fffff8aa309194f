// Reads the prefabs that a world uses. It names them by id, so the project's folder of prefabs is read to find them.
import { getOrInsert } from '../collections';
import { asString, objectsIn, sameJson, type JsonObject } from '../document/json';
import { folderOf, type AssetSource } from '../model/files/assets';
import { rebaseLinks } from '../model/links';
import { RecordTree } from '../document/record-tree';
import { completeEntity, hasUserData } from '../model/world-format/entities';
import { ID_SEPARATOR } from '../model/world-format/overrides';
import {
  childrenOf,
  cycleUnder,
  describeChain,
  MAX_PREFAB_PARTS,
  partCount,
  partsIn,
  reachedFrom,
} from '../model/world-format/prefabs';
import { findProject, linkOf, readPrefabFiles, refIn, type Prefabs } from '../model/world-format/project';
import { PREFAB_OUTLINE, WorldFormat } from '../model/world-format/world-format';
import { copyOfValue } from './copy';
import { pathOfLink, Sources } from './sources';

interface PrefabFile {
  /** From the document's folder. */
  link: string;
  /** Absent if no file has the id. `link` is then where it would be. */
  value?: JsonObject;
}

/** The ids of the prefabs that the entities of a world or a prefab use, once for each instance. */
export const prefabIdsIn = ({ entities, children }: JsonObject): string[] =>
  objectsIn(entities ?? children).flatMap(({ prefabRef }) => asString(prefabRef) || []);

const knownChildren = new WeakMap<PrefabFile, Map<string, JsonObject>>();

export class WorldSources extends Sources {
  readonly prefabs: Prefabs;
  private readonly facts = new Map<string, { hasData: boolean; parts: number; error?: string }>();

  constructor(private readonly byId: ReadonlyMap<string, PrefabFile> = new Map()) {
    super();
    this.prefabs = new Map([...byId].flatMap(([id, { value }]) => (value ? [[id, value] as const] : [])));
  }

  override get paths(): string[] {
    return [...this.byId.values()].map(({ link }) => link);
  }

  override isRead = (id: string): boolean => this.byId.has(id);

  override isSameAs(other: WorldSources): boolean {
    return [...this.byId].every(([id, file]) => other.byId.get(id) === file);
  }

  override async including(ids: Iterable<string>, assets: AssetSource): Promise<Sources> {
    const wanted = [...ids].filter((id) => !this.isRead(id));
    return wanted.length ? this.refreshed([...this.byId.keys(), ...wanted], assets) : this;
  }

  override async refreshed(ids: Iterable<string>, assets: AssetSource): Promise<WorldSources> {
    const wanted = [...new Set(ids)];
    if (!wanted.length) return new WorldSources();
    const project = await findProject(assets);
    const files = await readPrefabFiles(assets, project);
    const prefabs = new Map([...files].map(([id, { value }]) => [id, value]));
    const fileOf = (id: string): PrefabFile => {
      const known = this.byId.get(id);
      const file: PrefabFile = files.get(id) ?? {
        link: linkOf(project, refIn(project, 'prefabsDir', `${id}.prefab.json`)),
      };
      return known?.link === file.link && sameJson(known.value, file.value) ? known : file;
    };
    const reached = new Set(wanted.flatMap((id) => [...reachedFrom(id, prefabs).keys()]));
    return new WorldSources(new Map([...reached].map((id) => [id, fileOf(id)])));
  }

  pathOf = (id: string): string => this.byId.get(id)!.link;

  /** `hasData` is whether any part, however deep, has a name or userData. */
  factsOf(id: string) {
    return getOrInsert(this.facts, id, () => {
      const hasData = partsIn([id], this.prefabs).some((part) => asString(part.name) || hasUserData(part));
      const cycle = cycleUnder(id, this.prefabs);
      const parts = cycle ? 0 : partCount(id, this.prefabs);
      const error = cycle
        ? `A prefab contains itself: ${describeChain(cycle.map(this.pathOf))}. Delete one of those instances.`
        : parts > MAX_PREFAB_PARTS
          ? `${this.pathOf(id)} makes more than ${MAX_PREFAB_PARTS} parts. Split the prefab.`
          : undefined;
      return { hasData, parts: error ? 0 : parts, error };
    });
  }

  /** By the id that an override knows each by. They have every key, and paths that start at the document's folder. */
  childrenOf(id: string): ReadonlyMap<string, JsonObject> {
    const file = this.byId.get(id)!;
    return getOrInsert(knownChildren, file, () => {
      const children = childrenOf(file.value).map((child) =>
        copyOfValue({ ...completeEntity(child), name: child.name }),
      );
      const format = new WorldFormat('prefab', new RecordTree({ children }, PREFAB_OUTLINE));
      rebaseLinks(format, (link) => pathOfLink(link, folderOf(file.link)));
      const byId = new Map<string, JsonObject>();
      for (const node of format.childrenOf(format.root)) {
        let own = format.idOf(node);
        // Real files repeat or omit their ids.
        while (!own || byId.has(own)) own += ID_SEPARATOR;
        byId.set(own, { ...node.value, name: format.nameOf(node) });
      }
      return byId;
    });
  }
}
