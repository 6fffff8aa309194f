import type { PyodideAPI } from 'pyodide';
import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { stableUuid } from '../../digest';
import { isObject, mapMembers, memberOf, type JsonObject } from '../../document/json';
import { entriesOf, type Component, type Entries } from '../../model/components/component';
import type { AssetSource } from '../../model/files/assets';
import { kindOf } from '../../model/formats/kind';
import { presentFile } from '../../model/formats/open';
import { labelOf, nodesUnder, type Node } from '../../model/nodes/format';
import { quaternionOf } from '../../model/nodes/transform';
import { modelConverter } from '../../scene/models/converted';
import { SceneGraph } from '../../scene/scene-graph';
import type { Operation } from '../changes/operations';
import { SceneChanger } from '../changes/scene-changer';
import { Clock } from './clock';
import type { Output } from './output';
import type { FrameChanges, FromPlayer, PlaySetup, RuntimeFile } from './protocol';
import { Resources } from './resources';

/** What a front end's player lends to Play. */
export interface PlayServices {
  assets: AssetSource;
  output: Output;
  post(message: FromPlayer): void;
  /** The player's one interpreter, started on first need. */
  python(): Promise<PyodideAPI>;
  runtimeFile(name: RuntimeFile): Promise<Uint8Array>;
  /** Where the runtime files are, for a library that insists on reading them itself. */
  runtimeLocation: string;
}

/** A node of the copy that is being played, or an object that a script has made. */
export interface Actor {
  readonly index: number;
  /** Absent if a script made it. */
  readonly node?: Node;
  readonly object: Object3D;
  readonly label: string;
  readonly entries: Entries;
  /** `name` and `userData` are set once a script has changed them, and for an object that a script made. */
  name?: string;
  userData?: JsonObject;
  /** The name of its Python class, if that differs from its three.js class, such as `Robot`. */
  kind?: string;
  /** `matrix_auto_update` is off, so the matrix changes only on `update_matrix`. */
  isFrozen?: boolean;
  /** Goes up by one whenever its matrix changes. */
  revision: number;
  /** Where it was one physics step ago, while physics is moving it. */
  previous?: { position: Vector3; quaternion: Quaternion };
}

/** An actor of the document, and not one that a script made. */
export type NodeActor = Actor & { node: Node };

/** An entry of its userData, with any changes that scripts have made. */
export const entryOf = ({ userData, entries }: Actor, key: string) =>
  userData ? memberOf(userData, key) : entries(key);

/** Poses that go to the view without passing through the objects. */
export interface PoseSource {
  /** The handles of the nodes that have moved since the last call. */
  takeMoved(): number[];
  /** Writes a matrix for each node that `takeMoved` gave, interpolated by `blend`. */
  writeMatrices(matrices: Float64Array, start: number, blend: number): void;
}

/** The scene that systems act on, and a record of what they changed. */
export class PlayContext {
  readonly clock = new Clock();
  /** The document's nodes, parents first. */
  readonly actors: NodeActor[];
  /** What one system keeps for others. */
  readonly resources = new Resources();
  readonly changer: SceneChanger;
  poseSource: PoseSource | undefined;
  /** Counts the scripts that have failed and the colliders that are missing. */
  errors = 0;
  /** Debug lines: a position and a color for each end. */
  lines: Float32Array = new Float32Array();
  /** Whether the physics debug overlay is on, and its lines. */
  showsPhysics = false;
  physicsLines: Float32Array = new Float32Array();
  /** Whether callbacks are queued. Asking for them in every frame would cost as much as a small scene's step. */
  hasEvents = false;
  /** Whether a script, a vehicle or the walker reads the keyboard. */
  readsKeys = false;
  /** Whether a recording is being made. */
  records: boolean;
  keys: ReadonlySet<string> = new Set();
  /** The keys that have been asked about, for a page that offers them on a touch screen. */
  readonly keysRead = new Set<string>();
  readonly isKeyDown = (code: string): boolean => {
    this.keysRead.add(code);
    return this.keys.has(code);
  };
  /** Does slow work of the player's own inside a script's call, without counting it against the script's time limit. */
  untimed = <T>(work: () => T): T => work();
  private readonly byObject = new Map<Object3D | null, Actor>();
  private readonly spawned = new Map<number, Actor>();
  private readonly freeIndexes: number[] = [];
  private spawnCount = 0;
  private nextIndex: number;
  private operations: Operation[] = [];
  private readonly moved = new Set<Actor>();

  constructor(
    readonly graph: SceneGraph,
    readonly setup: PlaySetup,
    readonly services: PlayServices,
  ) {
    const { format } = graph;
    this.records = setup.records ?? false;
    const drafts = new Map(setup.drafts);
    this.actors = nodesUnder(format).map((node, index) => this.newActor(node, index, drafts.get(node.handle)));
    this.nextIndex = this.actors.length;
    for (const [handle, matrix] of setup.poses ?? []) {
      graph.setPose(handle, matrix);
      const object = graph.objectOf(handle)!;
      object.matrix.decompose(object.position, object.quaternion, object.scale);
    }
    this.changer = new SceneChanger(graph);
    // A node that was built again when its model arrived has lost its place among its siblings.
    const orderOf = (object: Object3D): number => this.actorOf(object)?.index ?? -1;
    for (const { object } of this.actors) object.children.sort((a, b) => orderOf(a) - orderOf(b));
  }

  static async build(setup: PlaySetup, services: PlayServices): Promise<PlayContext> {
    const { assets } = services;
    // Warnings about drawing are for the viewport. `reportMissingShapes` reports what affects a run.
    const warn = (): void => {};
    const building = { assets, convertModel: modelConverter(assets), hasBlankImages: true, warn };
    const graph = new SceneGraph(presentFile(withOwnLists(setup.file), setup.handles), building);
    await graph.settled();
    return new PlayContext(graph, setup, services);
  }

  at(index: number): Actor | undefined {
    return this.actors[index] ?? this.spawned.get(index);
  }

  actorsWith(component: Pick<Component, 'isOn'>): NodeActor[] {
    return this.actors.filter(({ entries }) => component.isOn(entries));
  }

  actorOf(object: Object3D | null): Actor | undefined {
    return this.byObject.get(object);
  }

  actorOfNode({ handle }: Pick<Node, 'handle'>): NodeActor {
    return this.actorOf(this.graph.objectOf(handle)!) as NodeActor;
  }

  nameOf({ name, node }: Actor): string {
    return name ?? (node ? this.graph.format.nameOf(node) : '');
  }

  parentOf(actor: Actor): Actor | undefined {
    return this.actorOf(actor.object.parent);
  }

  /** Whether no script has taken it, or a node above it, out of the scene. */
  isInScene(actor: Actor | undefined): boolean {
    return actor !== undefined && (actor.index === 0 || this.isInScene(this.parentOf(actor)));
  }

  childrenOf(actor: Actor): Actor[] {
    return actor.object.children.flatMap((child) => this.actorOf(child) ?? []);
  }

  /** Call it after changing the object's matrix. */
  markMoved(actor: Actor): void {
    actor.revision++;
    this.moved.add(actor);
  }

  /** Gives the object a new local matrix. One that cannot be inverted is ignored. */
  setMatrix(actor: Actor, matrix: Matrix4): void {
    const { object } = actor;
    if (!Number.isFinite(1 / matrix.determinant())) return;
    object.matrix.copy(matrix).decompose(object.position, object.quaternion, object.scale);
    this.markMoved(actor);
  }

  /** Lets later operations name the actor by its index. What a script made has its id already. */
  registerNode({ index, node }: Actor): void {
    if (node) this.perform({ op: 'node', id: index, handle: node.handle });
  }

  /** Changes the scene, here and in the view. */
  perform(operation: Operation): void {
    this.changer.apply(operation);
    this.operations.push(operation);
  }

  /** Makes an object that is not yet in the scene. */
  spawn(operationFor: (id: number) => Operation): Actor {
    const index = this.freeIndexes.at(-1) ?? this.nextIndex;
    this.perform(operationFor(index));
    if (this.freeIndexes.pop() === undefined) this.nextIndex++;
    const object = this.changer.thing(index) as Object3D;
    // three.js's uuid is random. Scripts can read it, so it has to be the same in every run.
    Object.assign(object, { uuid: stableUuid(`spawned ${this.spawnCount++}`) });
    const actor: Actor = {
      index,
      object,
      get label() {
        return this.name || object.type;
      },
      entries: () => undefined,
      userData: {},
      revision: 0,
    };
    this.spawned.set(index, actor);
    this.byObject.set(object, actor);
    this.markMoved(actor);
    return actor;
  }

  /** Frees what a script made and can no longer reach. */
  release(id: number): void {
    this.perform({ op: 'release', id });
    const actor = this.spawned.get(id);
    if (!actor) return;
    this.spawned.delete(id);
    this.byObject.delete(actor.object);
    this.moved.delete(actor);
    // Systems and Python keep things by the index of a node, so one that was spawned is never used again.
    if (!actor.node) this.freeIndexes.push(id);
  }

  /** Gives actors to a node that `insert` has just added, and to all below it. */
  adopt(top: Node): NodeActor[] {
    const actors = nodesUnder(this.graph.format, top).map((node) => this.newActor(node, this.nextIndex++));
    for (const actor of actors) this.spawned.set(actor.index, actor);
    return actors;
  }

  /** @param draft An inline script to run in place of the node's own. */
  private newActor(node: Node, index: number, draft?: string): NodeActor {
    const { format } = this.graph;
    const object = this.graph.objectOf(node.handle)!;
    const { position, rotation, scale } = format.transformOf(node);
    object.position.fromArray(position);
    object.quaternion.fromArray(quaternionOf(rotation, format.eulerOrder));
    object.scale.fromArray(scale);
    const stored = entriesOf(format, node);
    const entries: Entries = draft === undefined ? stored : (key) => (key === 'scriptSource' ? draft : stored(key));
    const actor = { index, node, object, label: labelOf(format, node), entries, revision: 0 };
    this.byObject.set(object, actor);
    return actor;
  }

  /** Discards the operations of a frame that no view shows. */
  dropOperations(): void {
    this.operations.length = 0;
  }

  warn(text: string, actor?: Actor): void {
    this.services.output.log({ level: 'warning', text, node: actor?.node?.handle });
  }

  /** One line that starts with the actor's label. With no texts, there is none. */
  warnAbout(actor: Actor, ...texts: string[]): void {
    if (texts.length) this.warn(`"${actor.label}": ${texts.join(' ')}`, actor);
  }

  /** Reports a missing collider as an error. The run goes on, but counts as failed. */
  failCollider(text: string, actor: Actor): void {
    this.errors++;
    this.services.output.log({ level: 'error', text, node: actor.node?.handle, isCollider: true });
  }

  /** Bodies are shown between their last two steps, so that they move evenly at any frame rate. */
  takeChanges(): FrameChanges {
    const moved = [...this.moved];
    this.moved.clear();
    const others = this.poseSource?.takeMoved() ?? [];
    const matrices = new Float64Array(16 * (moved.length + others.length));
    this.poseSource?.writeMatrices(matrices, 16 * moved.length, this.clock.blend);
    const [position, quaternion, blended] = [new Vector3(), new Quaternion(), new Matrix4()];
    moved.forEach((actor, i) => {
      const { object, previous } = actor;
      if (previous) {
        position.lerpVectors(previous.position, object.position, this.clock.blend);
        quaternion.slerpQuaternions(previous.quaternion, object.quaternion, this.clock.blend);
        blended.compose(position, quaternion, object.scale);
        this.moved.add(actor);
      }
      const { elements } = previous ? blended : object.matrix;
      for (let cell = 0; cell < 16; cell++) matrices[16 * i + cell] = elements[cell]!;
    });
    const { operations, lines, physicsLines, readsKeys } = this;
    this.operations = [];
    return {
      operations,
      moved: moved.map(({ node, index }) => node?.handle ?? ~index).concat(others),
      matrices,
      lines,
      physicsLines,
      readsKeys,
    };
  }
}

/** A page lends Play its own document, so the lists that spawning adds to are copied. */
function withOwnLists(file: JsonObject): JsonObject {
  const copy = (value: JsonObject): JsonObject =>
    mapMembers(value, (member, key) =>
      Array.isArray(member)
        ? [...member]
        : isObject(member) && (key === 'object' || key === 'scene')
          ? copy(member)
          : member,
    );
  return kindOf(file) === 'scene' ? copy(file) : file;
}

/** Computes the world matrix from the local ones, because nothing keeps `matrixWorld` current during Play. */
export function worldMatrixOf(object: Object3D, target = new Matrix4()): Matrix4 {
  target.copy(object.matrix);
  for (let above = object.parent; above?.parent; above = above.parent) target.premultiply(above.matrix);
  return target;
}
