// Reads URDFs during Play: for a document that does not hold all of its robot, and for scripts' `URDFLoader`.
import { asString, type JsonObject } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { textOf } from '../../../core/io/import/text';
import type { Entries } from '../../../core/model/components/component';
import { folderOf, joinPath, normalPath } from '../../../core/model/files/assets';
import type { Actor, NodeActor, PlayContext } from '../../../core/runtime/context/play-context';
import { modelConverter } from '../../../core/scene/models/converted';
import { describeRobot, type RobotDescription } from '../model/description';
import { meshLoader, type MeshResult } from '../model/meshes';
import { descriptionOf } from '../model/read-description';
import { filenameOf, RobotContent } from '../model/robot-content';
import { argumentSetsIn, looseMeshesIn } from '../model/script-robots';
import { storedValues } from '../model/table';
import { isRobotFile, type Arguments } from '../model/urdf/arguments';
import { NotCached, withFetching, xacroFilesOf, type TextFile, type XacroFiles } from '../model/urdf/file-cache';
import { RobotFiles } from '../model/urdf/robot-files';
import type { LinkShape } from './link-shapes';
import type { PlayedRobot } from './played-robot';
import { collisionShapesIn, spawnRobot } from './spawning';

const NOT_PREFETCHED = 'was not read before Play started. Spell out the path and the arguments in the script.';

export class RobotLibrary {
  private readonly files: RobotFiles;
  private readonly caches: XacroFiles;
  private readonly loadMesh: ReturnType<typeof meshLoader>;
  /** By the name that a URDF gives, joined to that URDF's folder. */
  private readonly meshes = new Map<string, MeshResult>();

  constructor(private readonly play: PlayContext) {
    const { assets } = play.services;
    this.files = new RobotFiles(assets);
    this.caches = xacroFilesOf(this.files);
    this.loadMesh = meshLoader(this.files, (path) => {
      play.services.post({ type: 'progress', text: `Reading ${path}` });
      return modelConverter(assets)?.(path) ?? Promise.reject(new UserError(`${path} cannot be read here.`));
    });
  }

  describe(entries: Entries): Promise<RobotDescription> {
    return descriptionOf(entries, this.files);
  }

  /** Builds the links of a robot of which the document has only the `urdf` reference. */
  async spawnLinks(root: NodeActor, description: RobotDescription): Promise<PlayedRobot> {
    const { play } = this;
    return spawnRobot(play, await this.contentFor(root, description), root, storedValues(play.graph.format, root.node));
  }

  /** The collision shapes of each link, by its name. */
  async collisionShapes(root: Actor, description: RobotDescription): Promise<Map<string, LinkShape[]>> {
    const links = description.links.map((link) => ({ ...link, visuals: [] }));
    return collisionShapesIn(await this.contentFor(root, { ...description, links }));
  }

  /**
   * A script cannot wait for the disk, so each robot file that it names is read first, once with no arguments and once
   * with each dictionary that the script spells out.
   */
  async prefetch(sources: readonly string[], named: ReadonlyMap<string, Uint8Array>): Promise<void> {
    for (const [path, bytes] of [...named].filter(([link]) => isRobotFile(link))) {
      for (const given of argumentSetsIn(sources)) {
        // What is wrong with it is reported if the script loads it.
        const read = () => describeRobot({ path, text: textOf(bytes) }, given, this.caches);
        const description = await withFetching(read).catch(() => undefined);
        if (description) await this.fetchMeshes(description, path);
      }
    }
    for (const link of looseMeshesIn(sources, [...named.keys()]))
      this.meshes.set(normalPath(link), await this.loadMesh(link, ''));
  }

  /** Builds a robot synchronously, from the files that `prefetch` has cached. */
  load(file: TextFile, given: Arguments): { robot: PlayedRobot; warnings: string[] } {
    try {
      const { content, warnings } = this.build(describeRobot(file, given, this.caches), file.path);
      return { robot: spawnRobot(this.play, content), warnings };
    } catch (error) {
      throw error instanceof NotCached ? new UserError(`${error.link} ${NOT_PREFETCHED}`) : error;
    }
  }

  /** The robot as Object JSON. What is wrong with it is reported as warnings about `root`. */
  private async contentFor(root: Actor, description: RobotDescription): Promise<JsonObject> {
    const path = asString(root.entries('urdf'));
    await this.fetchMeshes(description, path);
    const { content, warnings } = this.build(description, path);
    for (const warning of warnings) this.play.warnAbout(root, warning);
    return content;
  }

  private async fetchMeshes({ links }: RobotDescription, path: string): Promise<void> {
    for (const { geometry } of links.flatMap(({ visuals, collisions }) => [...visuals, ...collisions])) {
      const name = filenameOf(geometry);
      if (name && !this.meshes.has(keyOf(name, path)))
        this.meshes.set(keyOf(name, path), await this.loadMesh(name, path));
    }
  }

  private build(description: RobotDescription, path: string) {
    const warnings = new Set(description.warnings);
    const mesh = (name: string): MeshResult => {
      const found = this.meshes.get(keyOf(name, path)) ?? { problem: `${name} was not found, or ${NOT_PREFETCHED}` };
      if ('problem' in found) warnings.add(`${found.problem} A box stands in for it.`);
      return found;
    };
    const content = new RobotContent(description, { mesh, texture: () => undefined }).write(description.name);
    return { content, warnings: [...warnings] };
  }
}

const keyOf = (name: string, owner: string): string => normalPath(joinPath(folderOf(owner), name));
