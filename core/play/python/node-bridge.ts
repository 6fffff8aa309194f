import { Euler, Matrix4 } from 'three';
import { decompose } from '../../formats/transform';
import { worldMatrixOf, type Actor, type Stage } from '../stage';
import { CONTROL, EULER_ORDERS, NODE, NODE_FLAG, type SharedMemory } from './shared-memory';

const [euler, matrix] = [new Euler(), new Matrix4()];

/** Keeps the transforms that scripts hold in step with the stage. A node that no script has asked for costs nothing. */
export class NodeBridge {
  /** With the revision of each that Python has. */
  private readonly held: { actor: Actor; revision: number }[] = [];
  private readonly warned = new Set<Actor>();

  constructor(
    private readonly stage: Stage,
    private readonly memory: SharedMemory,
  ) {}

  /** What Python calls. A node is its index among the stage's actors. */
  readonly hostFunctions = {
    hold_node: (index: number): string => {
      const actor = this.at(index);
      const { format } = this.stage.graph;
      const { nodes, flags } = this.memory.views;
      this.held.push({ actor, revision: actor.revision });
      this.send(actor);
      nodes[index * NODE.size + NODE.order] = EULER_ORDERS.indexOf(format.eulerOrder);
      if (actor.revision === 0) {
        // The angles that the inspector shows, and not merely equivalent ones.
        nodes.set(format.transformOf(actor.node).rotation, index * NODE.size + NODE.euler);
        flags[index] = 0;
      }
      const parent = this.stage.parentOf(actor)?.index ?? -1;
      return JSON.stringify([format.nameOf(actor.node), format.idOf(actor.node), parent, actor.object.visible]);
    },
    children: (index: number): string =>
      JSON.stringify(this.stage.childrenOf(this.at(index)).map((child) => child.index)),
    find: (index: number, name: string): number => this.find(this.at(index), name)?.index ?? -1,
    user_data: (index: number, key: string): string | undefined => {
      const entry = this.at(index).entries(key);
      return typeof entry === 'string' ? entry : undefined;
    },
    set_visible: (index: number, visible: boolean): void => this.stage.setVisible(this.at(index), visible),
    /** Leaves the position, quaternion and scale in the scratch area. */
    world_pose: (index: number): void => {
      const actor = this.at(index);
      for (let above: Actor | undefined = actor; above; above = this.stage.parentOf(above)) this.receive(above);
      const { position, quaternion, scale } = decompose(worldMatrixOf(actor.object, matrix).elements);
      this.memory.views.control.set([...position, ...quaternion, ...scale], CONTROL.scratch);
    },
  };

  sendMoved(): void {
    for (const entry of this.held) {
      if (entry.revision !== entry.actor.revision) this.send(entry.actor);
    }
  }

  receiveWritten(): void {
    for (const entry of this.held) {
      this.receive(entry.actor);
      entry.revision = entry.actor.revision;
    }
  }

  private at(index: number): Actor {
    return this.stage.actors[index]!;
  }

  private find(actor: Actor, name: string): Actor | undefined {
    if (this.stage.graph.format.nameOf(actor.node) === name) return actor;
    for (const child of this.stage.childrenOf(actor)) {
      const found = this.find(child, name);
      if (found) return found;
    }
    return undefined;
  }

  private send({ index, object }: Actor): void {
    const { nodes, flags } = this.memory.views;
    const at = index * NODE.size;
    object.position.toArray(nodes, at + NODE.position);
    object.quaternion.toArray(nodes, at + NODE.quaternion);
    object.scale.toArray(nodes, at + NODE.scale);
    flags[index] = NODE_FLAG.staleEuler;
  }

  private receive(actor: Actor): void {
    const { nodes, flags } = this.memory.views;
    const { index, object } = actor;
    const flag = flags[index]!;
    if (!(flag & NODE_FLAG.written)) return;
    flags[index] = flag & ~NODE_FLAG.written;
    const at = index * NODE.size;
    for (let i = at; i < at + NODE.size; i++) if (!(Math.abs(nodes[i]!) < 1e15)) return this.refuse(actor);

    object.position.fromArray(nodes, at + NODE.position);
    object.scale.fromArray(nodes, at + NODE.scale);
    if (flag & NODE_FLAG.staleQuaternion) {
      const from = at + NODE.euler;
      object.quaternion.setFromEuler(
        euler.set(nodes[from]!, nodes[from + 1]!, nodes[from + 2]!, EULER_ORDERS[nodes[at + NODE.order]!]),
        false,
      );
    } else object.quaternion.fromArray(nodes, at + NODE.quaternion).normalize();
    object.updateMatrix();
    actor.previous = undefined;
    this.stage.markMoved(actor);
  }

  private refuse(actor: Actor): void {
    if (!this.warned.has(actor))
      this.stage.warn(
        `A script gave "${actor.label}" a transform that is not finite, so it stays where it was.`,
        actor,
      );
    this.warned.add(actor);
    this.memory.views.nodes.fill(0, actor.index * NODE.size + NODE.euler, actor.index * NODE.size + NODE.quaternion);
    this.send(actor);
  }
}
