// Adds an instance of a prefab to a run, and takes it out again. It is the player's side of `spawning.py`.
import { Matrix4, Quaternion, Vector3 } from 'three';
import { decodeFile } from '../../core/document/encoding';
import { asObject, asString, isObject, objectsIn, type JsonObject } from '../../core/document/json';
import type { Handle } from '../../core/document/record-tree';
import { messageOf, UserError } from '../../core/errors';
import { defineFeature } from '../../core/facet';
import { physics } from '../../core/model/components/physics';
import { COMPONENTS } from '../../core/model/components/registry';
import { script } from '../../core/model/components/script';
import { instanceMarkOf, SCRIPT_ORIGIN, scriptFolderOf, sourceFileOf } from '../../core/model/nodes/instances';
import { entryFor } from '../../core/model/properties/entries';
import type { SceneFormat } from '../../core/model/scene-format/scene-format';
import { TABLES } from '../../core/model/scene-format/shared-tables';
import { prefixOf } from '../../core/prefabs/ids';
import { nodesOf } from '../../core/prefabs/sources';
import type { Actor, NodeActor, PlayContext } from '../../core/runtime/context/play-context';
import { defineRequests } from '../../core/runtime/context/requests';
import { defineSystem, type Spawning, type System } from '../../core/runtime/context/system';
import { candidatesFor, MAX_SPAWNED_NODES, SPAWNABLE, spawnableIn } from '../../core/runtime/spawnable';

interface Prefab {
  prefix: string;
  /** The instance, and the entries that name its nodes, each with the key of its list. */
  text: string;
  size: number;
  /** Why it cannot be spawned. */
  refusal?: string;
}

interface ScriptToStart {
  node: number;
  label: string;
  path?: string;
  text: string;
  folder: string;
  fields: Record<string, string>;
}

class Spawner implements System {
  laterScripts: ScriptToStart[] | undefined;
  private readonly prefabs = new Map<string, Prefab>();
  private readonly scriptFiles = new Map<string, string>();
  /** By the index of each instance that is alive. */
  private readonly alive = new Map<number, { actors: NodeActor[]; handles: Handle[] }>();
  private readonly systems: Spawning[];
  private nextHandle: Handle;
  private count = 0;
  private size = 0;

  constructor(
    private readonly play: PlayContext,
    earlier: readonly System[],
  ) {
    this.systems = earlier.flatMap(({ spawning }) => spawning ?? []);
    this.nextHandle = play.graph.format.tree.firstFreeHandle;
  }

  readonly requests = defineRequests({
    /** @param pose A position and a quaternion. @returns The instance, and its scripts. */
    spawn_prefab: (caller: number, path: string, pose: number[]): [node: number, scripts: ScriptToStart[]] => {
      const prefab = this.prefabFor(this.play.at(caller), path);
      const [position, quaternion] = [new Vector3().fromArray(pose), new Quaternion().fromArray(pose, 3)];
      const actors = this.insert(prefab, new Matrix4().compose(position, quaternion, new Vector3(1, 1, 1)));
      this.play.untimed(() => this.systems.forEach((system) => system.add(actors)));
      return [actors[0]!.index, actors.flatMap((actor) => this.scriptOf(actor) ?? [])];
    },
    /** The spawned instance that an object is, or is inside of. */
    spawned_around: (index: number): number | undefined => {
      let actor = this.play.at(index);
      while (actor && !this.alive.has(actor.index)) actor = this.play.parentOf(actor);
      return actor?.index;
    },
    nodes_of_spawned: (index: number): number[] => this.alive.get(index)!.actors.map((actor) => actor.index),
    despawn: (index: number): void => {
      const nodes = this.alive.get(index)!.actors;
      const below = (actor: Actor): Actor[] => [actor, ...this.play.childrenOf(actor).flatMap(below)];
      const made = below(nodes[0]!).filter(({ node }) => !node);
      for (const system of this.systems) system.remove([...nodes, ...made]);
      this.remove(index);
    },
  });

  /** Puts each prefab in the scene for a moment, which loads its models here and in the view. */
  async load(library: JsonObject): Promise<void> {
    const { play } = this;
    const format = play.graph.format as SceneFormat;
    const instances = objectsIn(asObject(library.object).children).filter(instanceMarkOf);
    const prefixes = instances.map(({ uuid }) => prefixOf(asString(uuid)));
    const isOwnTo = (prefix: string, { uuid }: JsonObject): boolean => asString(uuid).startsWith(prefix);
    const entries = TABLES.flatMap((key) =>
      [...objectsIn(library[key]), ...objectsIn(format.holder.value[key])].map((value) => ({ key, value })),
    );
    const shared = entries.filter(
      ({ key, value }) =>
        !prefixes.some((prefix) => isOwnTo(prefix, value)) && value.uuid && !entryFor(format, key, value.uuid),
    );
    play.perform({ op: 'insert', id: 0, records: shared.map((each) => ({ ...each, handles: [this.nextHandle++] })) });

    this.laterScripts = [];
    for (const [i, value] of instances.entries()) {
      const records = [...entries.filter((each) => isOwnTo(prefixes[i]!, each.value)), { key: 'children', value }];
      const prefab: Prefab = { prefix: prefixes[i]!, text: JSON.stringify(records), size: nodesOf(value).length };
      this.prefabs.set(instanceMarkOf(value)!.path, prefab);
      const { index, node } = this.insert(prefab, new Matrix4())[0]!;
      await play.graph.settled();
      // A node gets a new object when its model arrives.
      const actors = play.adopt(node);
      prefab.refusal = this.whyNotSpawnable(actors) ?? (await this.readScripts(actors));
      for (const system of prefab.refusal ? [] : this.systems) await system.prepare?.(actors);
      const first = this.alive.get(index)!.actors;
      this.remove(index);
      for (const each of [...first, ...actors]) play.release(each.index);
    }
  }

  private whyNotSpawnable(actors: readonly NodeActor[]): string | undefined {
    const known = new Set([script.key, ...this.systems.flatMap(({ components }) => components)]);
    for (const { entries, label } of actors) {
      const plays = COMPONENTS.all.filter(
        ({ isOn, needs }) => isOn(entries) && (needs?.(entries) ?? ['play']).includes('play'),
      );
      const isSoft = physics.isOn(entries) && physics.read(entries).body === 'soft';
      const what =
        plays.find(({ key }) => !known.has(key))?.label ??
        (isSoft ? 'a soft body' : entries('behavior') && 'a behavior');
      if (typeof what === 'string')
        return `its "${label}" has ${what}, which must be there from the start. Put an instance in the scene`;
    }
    return undefined;
  }

  /** @returns Why one could not be read. */
  private async readScripts(actors: readonly NodeActor[]): Promise<string | undefined> {
    for (const actor of actors.filter(({ entries }) => script.isOn(entries))) {
      const path = script.linkedFile(actor.entries);
      try {
        if (path) this.scriptFiles.set(path, decodeFile(await this.play.services.assets.read(path)).text);
      } catch (error) {
        return `the script on its "${actor.label}" could not be loaded. ${messageOf(error)}`;
      }
      this.laterScripts!.push(this.scriptOf(actor)!);
    }
    return undefined;
  }

  private scriptOf({ entries, index, label, node }: NodeActor): ScriptToStart | undefined {
    if (!script.isOn(entries)) return undefined;
    const path = script.linkedFile(entries);
    const text = path ? this.scriptFiles.get(path)! : script.inlineSource(entries);
    return {
      node: index,
      label,
      path,
      text,
      folder: scriptFolderOf(node),
      fields: Object.fromEntries(script.storedFields(entries)),
    };
  }

  private prefabFor(caller: Actor | undefined, path: string): Prefab {
    const { format } = this.play.graph;
    if (format.kind !== 'scene') throw new UserError(`only a scene can spawn prefabs, and this is a ${format.kind}`);
    const prefab = candidatesFor(path, caller?.node && sourceFileOf(caller.node)).flatMap(
      (each) => this.prefabs.get(each) ?? [],
    )[0];
    if (!prefab)
      throw new UserError(
        `${path} was not found, or is no scene. Its whole path, which ends in scene.json, must be a string in the script or in one of its fields`,
      );
    if (prefab.refusal) throw new UserError(`${path} cannot be spawned, because ${prefab.refusal}`);
    if (this.size + prefab.size > MAX_SPAWNED_NODES)
      throw new UserError(
        `more than ${MAX_SPAWNED_NODES} spawned nodes would be alive. Despawn those that are done with`,
      );
    return prefab;
  }

  private insert({ text, prefix, size }: Prefab, matrix: Matrix4): NodeActor[] {
    const { play } = this;
    const own = prefixOf(`spawned ${this.count++}`);
    const parsed = JSON.parse(text.replaceAll(prefix, own)) as { key: string; value: JsonObject }[];
    Object.assign(parsed.at(-1)!.value, { uuid: `${own}a000-000000000000`, matrix: matrix.elements });
    const records = parsed.map(({ key, value }) => ({
      key,
      value,
      handles: Array.from({ length: key === 'children' ? size : 1 }, () => this.nextHandle++),
    }));
    play.perform({ op: 'insert', id: 0, records });
    const handles = records.map((each) => each.handles[0]!).reverse();
    const actors = play.adopt(play.graph.format.tree.find(handles[0]!)!);
    this.alive.set(actors[0]!.index, { actors, handles });
    this.size += size;
    return actors;
  }

  private remove(index: number): void {
    const { actors, handles } = this.alive.get(index)!;
    this.play.perform({ op: 'remove', id: 0, handles });
    this.alive.delete(index);
    this.size -= actors.length;
  }
}

async function startSpawning(play: PlayContext, _: object, earlier: readonly System[]): Promise<System> {
  const { file } = play.setup;
  const spawner = new Spawner(play, earlier);
  const library = isObject(file[SPAWNABLE])
    ? file[SPAWNABLE]
    : await spawnableIn(withDrafts(play), play.services.assets);
  if (library) await spawner.load(library);
  return spawner;
}

/** The document, with the scripts that really run: the unsaved text of a tab may name another prefab. */
function withDrafts({ setup, graph }: PlayContext): JsonObject {
  if (!setup.drafts?.length || graph.format.kind !== 'scene') return setup.file;
  const { root, tree } = graph.format;
  const drafted = setup.drafts.flatMap(([handle, scriptSource]) => {
    const node = tree.find(handle);
    return node
      ? { [SCRIPT_ORIGIN]: sourceFileOf(node), userData: { ...asObject(node.value.userData), scriptSource } }
      : [];
  });
  return { object: { uuid: '', type: 'Group', children: [root.value, ...drafted] } };
}

export default defineFeature(
  defineSystem({
    name: 'spawning',
    after: ['physics handles', 'animation', 'sound'],
    component: script,
    create: startSpawning,
  }),
);
