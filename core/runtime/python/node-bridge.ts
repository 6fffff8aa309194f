import { Box3, Matrix4, Quaternion, Vector3 } from 'three';
import { asObject, putMember, type Json } from '../../document/json';
import { INSTANCE, NAME_SCOPE } from '../../model/nodes/instances';
import { decompose } from '../../model/nodes/transform';
import { kindOf } from '../changes/makers';
import type { Value } from '../changes/operations';
import { entryOf, worldMatrixOf, type Actor, type PlayContext } from '../context/play-context';
import { defineHostFunctions, defineRequests } from '../context/requests';
import { HeldPoses } from './held-poses';
import { CONTROL, type SharedMemory } from './shared-memory';

const matrix = new Matrix4();

const isInstance = ({ node, entries }: Actor): boolean =>
  node?.value[INSTANCE] !== undefined || [true, 'true'].includes(entries(NAME_SCOPE) as string);

/** Lets scripts read and change the tree of objects. */
export class NodeBridge {
  readonly poses: HeldPoses;

  constructor(
    private readonly play: PlayContext,
    private readonly memory: SharedMemory,
  ) {
    this.poses = new HeldPoses(play, memory);
  }

  /** What Python calls often. A node is its actor's index. */
  readonly hostFunctions = defineHostFunctions({
    name: (index: number): string => this.play.nameOf(this.at(index)),
    parent: (index: number): number => this.play.parentOf(this.at(index))?.index ?? -1,
    find: (index: number, name: string): number => this.find(this.at(index), name)?.index ?? -1,
    /** As JSON. */
    user_data: (index: number, key: string): string => JSON.stringify(entryOf(this.at(index), key) ?? null),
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
      const parent = this.play.parentOf(this.at(index));
      if (parent)
        turn.premultiply(new Quaternion(...decompose(this.worldMatrix(parent.index).elements).quaternion).invert());
      turn.toArray(this.memory.views.control, CONTROL.scratch);
    },
  });

  readonly requests = defineRequests({
    kind: (index: number): string => this.at(index).kind ?? (index ? kindOf(this.at(index).object) : 'Scene'),
    hold_node: (index: number, address: number): void => {
      const actor = this.at(index);
      this.poses.hold(actor, address);
      this.play.registerNode(actor);
    },
    spawn: (type: string, args: Value[]): number => {
      const { index, object } = this.play.spawn((id) => ({ op: 'make', id, type, with: args }));
      object.updateMatrix();
      return index;
    },
    clone: (source: number): number => {
      const original = this.at(source);
      this.poses.receive(original);
      const actor = this.play.spawn((id) => ({ op: 'clone', id, source }));
      actor.isFrozen = original.isFrozen;
      this.requests.copy_labels(actor.index, source);
      return actor.index;
    },
    copy_labels: (index: number, source: number): void => {
      const original = this.at(source);
      const userData = structuredClone(original.userData ?? asObject(original.node?.value.userData));
      Object.assign(this.at(index), { name: this.play.nameOf(original), userData });
    },
    release: (ids: number[]): void => {
      for (const id of ids) {
        this.poses.release(id);
        this.play.release(id);
      }
    },
    uuid: (index: number): string => {
      const { node, object } = this.at(index);
      return node ? this.play.graph.format.idOf(node) : object.uuid;
    },
    is_authored: (index: number): boolean => Boolean(this.at(index).node),
    rename: (index: number, name: string): void => void (this.at(index).name = name),
    children: (index: number): number[] => this.play.childrenOf(this.at(index)).map((child) => child.index),
    attach: (id: number, parent: number | null): void => this.play.perform({ op: 'attach', id, parent }),
    set_user_data: (index: number, key: string, value: Json): void => {
      const actor = this.at(index);
      actor.userData ??= { ...asObject(actor.node?.value.userData) };
      if (value !== null && value !== '') putMember(actor.userData, key, value);
      else delete actor.userData[key];
    },
    has_user_data: (index: number, key: string): boolean => entryOf(this.at(index), key) !== undefined,
    /** Python calls these before and after a request that reads or changes poses. */
    receive_poses: (): void => this.poses.receiveWritten(),
    send_poses: (): void => this.poses.sendMoved(),
    is_frozen: (index: number): boolean => this.at(index).isFrozen ?? false,
    freeze: (index: number, isFrozen: boolean): void => {
      this.requests.update_matrix(index);
      this.at(index).isFrozen = isFrozen;
    },
    update_matrix: (index: number): void => this.poses.updateMatrix(this.at(index)),
    world_matrix: (index: number): number[] => this.worldMatrix(index).elements,
    /** The world bounds: the minimum corner, then the maximum. Empty if there is no geometry. */
    bounds: (index: number, isPrecise: boolean): number[] => {
      this.poses.receiveWritten();
      const { object } = this.at(index);
      object.updateWorldMatrix(true, false, true);
      object.updateMatrixWorld(true);
      const box = new Box3().setFromObject(object, isPrecise);
      return box.isEmpty() ? [] : [...box.min, ...box.max];
    },
  });

  private at(index: number): Actor {
    return this.play.at(index)!;
  }

  private worldMatrix(index: number): Matrix4 {
    const actor = this.at(index);
    for (let above: Actor | undefined = actor; above; above = this.play.parentOf(above)) this.poses.receive(above);
    return worldMatrixOf(actor.object, matrix);
  }

  /**
   * Depth first. A script inside a prefab instance looks in that instance first, and the nodes of other instances come last.
   * `West/Crate` looks below West.
   */
  private find(top: Actor, name: string): Actor | undefined {
    const { play } = this;
    const below = (parent: Actor, instances: Actor[]): Actor | undefined => {
      for (const child of play.childrenOf(parent)) {
        if (play.nameOf(child) === name) return child;
        const found = isInstance(child) ? void instances.push(child) : below(child, instances);
        if (found) return found;
      }
      return undefined;
    };
    if (play.nameOf(top) === name) return top;
    const scopes: Actor[] = [];
    let above = play.at(this.memory.views.control[CONTROL.script]!);
    for (; above && above !== top; above = play.parentOf(above)) if (isInstance(above)) scopes.push(above);
    for (const scope of [...(above ? scopes : []), top]) {
      // The loop also reaches the instances that it adds.
      const pending = [scope];
      for (const each of pending) {
        const found = below(each, pending);
        if (found) return found;
      }
    }
    const at = name.indexOf('/');
    const instance = at > 0 ? this.find(top, name.slice(0, at)) : undefined;
    return instance && isInstance(instance) ? this.find(instance, name.slice(at + 1)) : undefined;
  }
}
