import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import type { AssetSource } from '../assets';
import type { SceneGraph } from '../build/scene-graph';
import { entriesOf, type Entries } from '../components/component';
import { labelOf, nodesUnder, type Node } from '../formats/format';
import { quaternionOf } from '../formats/transform';
import { Clock } from './clock';
import type { Output } from './output';
import type { FrameChanges, FromPlayer, PlaySetup, RuntimeFile } from './protocol';

/** What a front end's player lends to Play. */
export interface PlayServices {
  assets: AssetSource;
  output: Output;
  post(message: FromPlayer): void;
  runtimeFile(name: RuntimeFile): Promise<Uint8Array>;
  /** Where the runtime files are, for a library that insists on reading them itself. */
  runtimeLocation: string;
}

/** A node of the copy that is being played. */
export interface Actor {
  readonly index: number;
  readonly node: Node;
  readonly object: Object3D;
  readonly label: string;
  readonly entries: Entries;
  /** Counts its moves. */
  revision: number;
  /** Where it was one physics step ago, while physics is moving it. */
  previous?: { position: Vector3; quaternion: Quaternion };
}

/** The scene that sessions act on, and a record of what they changed. */
export class Stage {
  readonly clock = new Clock();
  /** Parents first. */
  readonly actors: Actor[];
  keys: ReadonlySet<string> = new Set();
  private readonly byNode = new Map<Node | undefined, Actor>();
  private readonly moved = new Set<Actor>();
  private readonly toggled = new Set<Actor>();

  constructor(
    readonly graph: SceneGraph,
    readonly setup: PlaySetup,
    readonly services: PlayServices,
  ) {
    const { format } = graph;
    this.actors = nodesUnder(format).map((node, index) => {
      const object = graph.objectOf(node.handle)!;
      const { position, rotation, scale } = format.transformOf(node);
      object.position.fromArray(position);
      object.quaternion.fromArray(quaternionOf(rotation, format.eulerOrder));
      object.scale.fromArray(scale);
      const actor = {
        index,
        node,
        object,
        label: labelOf(format, node),
        entries: entriesOf(format, node),
        revision: 0,
      };
      this.byNode.set(node, actor);
      return actor;
    });
  }

  parentOf(actor: Actor): Actor | undefined {
    return this.byNode.get(this.graph.format.parentOf(actor.node));
  }

  childrenOf(actor: Actor): Actor[] {
    return this.graph.format.childrenOf(actor.node).map((node) => this.byNode.get(node)!);
  }

  /** Call it after changing the object's matrix. */
  markMoved(actor: Actor): void {
    actor.revision++;
    this.moved.add(actor);
  }

  setVisible(actor: Actor, visible: boolean): void {
    actor.object.visible = visible;
    this.toggled.add(actor);
  }

  warn(text: string, actor?: Actor): void {
    this.services.output.log({ level: 'warning', text, node: actor?.node.handle });
  }

  /** Bodies are shown between their last two steps, so that they move evenly at any frame rate. */
  takeChanges(): FrameChanges {
    const moved = [...this.moved];
    const matrices = new Float64Array(16 * moved.length);
    const [position, quaternion, blended] = [new Vector3(), new Quaternion(), new Matrix4()];
    moved.forEach((actor, i) => {
      const { object, previous } = actor;
      if (previous) {
        position.lerpVectors(previous.position, object.position, this.clock.blend);
        quaternion.slerpQuaternions(previous.quaternion, object.quaternion, this.clock.blend);
        blended.compose(position, quaternion, object.scale);
      } else this.moved.delete(actor);
      matrices.set((previous ? blended : object.matrix).elements, 16 * i);
    });
    const visibility = [...this.toggled].map(({ node, object }): [number, boolean] => [node.handle, object.visible]);
    this.toggled.clear();
    return { moved: moved.map(({ node }) => node.handle), matrices, visibility };
  }
}

/** Worked out afresh, because nothing keeps world matrices current during Play. */
export function worldMatrixOf(object: Object3D, target: Matrix4): Matrix4 {
  target.copy(object.matrix);
  for (let above = object.parent; above?.parent; above = above.parent) target.premultiply(above.matrix);
  return target;
}
