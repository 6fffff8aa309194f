import { Box3, Euler, Matrix4, Quaternion, Vector3 } from 'three';
import { asObject, memberOf, putMember } from '../../document/json';
import { decompose } from '../../formats/transform';
import { kindOf } from '../changes/makers';
import type { Value } from '../changes/operations';
import { worldMatrixOf, type Actor, type Stage } from '../stage';
import { CONTROL, EULER_ORDERS, NODE, NODE_FLAG, type SharedMemory } from './shared-memory';

const [euler, matrix] = [new Euler(), new Matrix4()];

/** Keeps the objects that scripts hold in step with the stage. A node that no script has asked for costs nothing. */
export class NodeBridge {
  /** With the revision of each that Python has. */
  private readonly held = new Map<number, { actor: Actor; revision: number }>();
  private readonly warned = new WeakSet<Actor>();

  constructor(
    private readonly stage: Stage,
    private readonly memory: SharedMemory,
  ) {}

  /** What Python calls often. A node is its actor's index. */
  readonly hostFunctions = {
    name: (index: number): string => this.stage.nameOf(this.at(index)),
    parent: (index: number): number => this.stage.parentOf(this.at(index))?.index ?? -1,
    find: (index: number, name: string): number => this.find(this.at(index), name)?.index ?? -1,
    user_data: (index: number, key: string): string | undefined => {
      const { userData, entries } = this.at(index);
      const entry = userData ? memberOf(userData, key) : entries(key);
      return typeof entry === 'string' ? entry : undefined;
    },
    /** Leaves the position, quaternion and scale in the scratch area. */
    world_pose: (index: number): void => {
      const { position, quaternion, scale } = decompose(this.worldMatrix(index).elements);
      this.memory.views.control.set([...position, ...quaternion, ...scale], CONTROL.scratch);
    },
    /** Leaves the quaternion that would turn it toward a point in the scratch area. */
    look_at: (index: number, x: number, y: number, z: number): void => {
      const { object } = this.at(index);
      const [place, target] = [new Vector3().setFromMatrixPosition(this.worldMatrix(index)), new Vector3(x, y, z)];
      const [from, to] = 'isCamera' in object || 'isLight' in object ? [place, target] : [target, place];
      const turn = new Quaternion().setFromRotationMatrix(new Matrix4().lookAt(from, to, object.up));
      const parent = this.stage.parentOf(this.at(index));
      if (parent)
        turn.premultiply(new Quaternion(...decompose(this.worldMatrix(parent.index).elements).quaternion).invert());
      turn.toArray(this.memory.views.control, CONTROL.scratch);
    },
  };

  readonly requests = {
    kind: (index: number): string => (index ? kindOf(this.at(index).object) : 'Scene'),
    /** Python has made room for it. */
    hold_node: (index: number): void => {
      const actor = this.at(index);
      const { format } = this.stage.graph;
      const { nodes, flags } = this.memory.views;
      this.held.set(index, { actor, revision: actor.revision });
      nodes.fill(0, index * NODE.size, (index + 1) * NODE.size);
      this.send(actor);
      if (!actor.node) return;
      this.stage.perform({ op: 'node', id: index, handle: actor.node.handle });
      nodes[index * NODE.size + NODE.order] = EULER_ORDERS.indexOf(format.eulerOrder);
      if (actor.revision > 0) return;
      // The angles that the inspector shows, and not merely equivalent ones.
      nodes.set(format.transformOf(actor.node).rotation, index * NODE.size + NODE.euler);
      flags[index] = 0;
    },
    spawn: (type: string, args: Value[]): number => {
      const { index, object } = this.stage.spawn((id) => ({ op: 'make', id, type, with: args }));
      object.updateMatrix();
      return index;
    },
    clone: (source: number): number => {
      const original = this.at(source);
      this.receive(original);
      const actor = this.stage.spawn((id) => ({ op: 'clone', id, source }));
      actor.isFrozen = original.isFrozen;
      this.requests.copy_labels(actor.index, source);
      return actor.index;
    },
    copy_labels: (index: number, source: number): void => {
      const original = this.at(source);
      const userData = structuredClone(original.userData ?? asObject(original.node?.value.userData));
      Object.assign(this.at(index), { name: this.stage.nameOf(original), userData });
    },
    release: (ids: number[]): void => {
      for (const id of ids) {
        this.held.delete(id);
        this.stage.release(id);
      }
    },
    uuid: (index: number): string => {
      const { node, object } = this.at(index);
      return node ? this.stage.graph.format.idOf(node) : object.uuid;
    },
    is_authored: (index: number): boolean => Boolean(this.at(index).node),
    rename: (index: number, name: string): void => void (this.at(index).name = name),
    children: (index: number): number[] => this.stage.childrenOf(this.at(index)).map((child) => child.index),
    attach: (id: number, parent: number | null): void => this.stage.perform({ op: 'attach', id, parent }),
    set_user_data: (index: number, key: string, value: string): void => {
      const actor = this.at(index);
      actor.userData ??= { ...asObject(actor.node?.value.userData) };
      if (value) putMember(actor.userData, key, value);
      else delete actor.userData[key];
    },
    is_frozen: (index: number): boolean => this.at(index).isFrozen ?? false,
    freeze: (index: number, isFrozen: boolean): void => {
      this.requests.update_matrix(index);
      this.at(index).isFrozen = isFrozen;
    },
    update_matrix: (index: number): void => {
      const actor = this.at(index);
      this.receive(actor);
      actor.object.updateMatrix();
      this.stage.markMoved(actor);
    },
    world_matrix: (index: number): number[] => this.worldMatrix(index).elements,
    /** The lowest corner and then the highest, or nothing. */
    bounds: (index: number, isPrecise: boolean): number[] => {
      this.receiveWritten();
      const { object } = this.at(index);
      object.updateWorldMatrix(true, false, true);
      object.updateMatrixWorld(true);
      const box = new Box3().setFromObject(object, isPrecise);
      return box.isEmpty() ? [] : [...box.min, ...box.max];
    },
  };

  sendMoved(): void {
    for (const entry of this.held.values()) {
      if (entry.revision !== entry.actor.revision) this.send(entry.actor);
    }
  }

  receiveWritten(): void {
    for (const entry of this.held.values()) {
      this.receive(entry.actor);
      entry.revision = entry.actor.revision;
    }
  }

  private at(index: number): Actor {
    return this.stage.at(index)!;
  }

  private worldMatrix(index: number): Matrix4 {
    const actor = this.at(index);
    for (let above: Actor | undefined = actor; above; above = this.stage.parentOf(above)) this.receive(above);
    return worldMatrixOf(actor.object, matrix);
  }

  private find(actor: Actor, name: string): Actor | undefined {
    if (this.stage.nameOf(actor) === name) return actor;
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
    if (!actor.isFrozen) object.updateMatrix();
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
