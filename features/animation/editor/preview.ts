import { Object3D, type AnimationAction, type AnimationClip } from 'three';
import { getOrInsert } from '../../../core/collections';
import type { Node } from '../../../core/model/nodes/format';
import { decompose } from '../../../core/model/nodes/transform';
import { animationOf, type Operation } from '../../../core/runtime/changes/operations';
import type { SceneGraph } from '../../../core/scene/scene-graph';
import { Animator, type AnimationTarget } from '../model/animator';

/** Poses a clip while editing. It changes no object itself: it gives operations, which a view can take back. */
export class ClipPoser implements AnimationTarget {
  private readonly poses = new Map<Object3D, Object3D>();
  private readonly operations: Operation[] = [];
  private readonly named = new Set<Node>();
  private readonly animator: Animator;
  private readonly action: AnimationAction;

  constructor(
    private readonly graph: SceneGraph,
    node: Node,
    readonly clip: AnimationClip,
    onLost?: (message: string) => void,
  ) {
    this.animator = new Animator(graph.objectOf(node.handle)!, this, onLost);
    this.action = this.animator.play(clip, { loop: false, speed: 0 });
  }

  /** What has changed since the last call. */
  at(seconds: number): Operation[] {
    this.action.time = seconds;
    this.animator.advance(0);
    return this.operations.splice(0);
  }

  namesOf(object: Object3D): string[] {
    const { graph } = this;
    const node = graph.nodeOf(object)!;
    const isPart = graph.objectOf(node.handle) !== object;
    return isPart ? [object.name, object.uuid] : [graph.format.nameOf(node), graph.format.idOf(node)];
  }

  poseOf(object: Object3D): Object3D {
    return getOrInsert(this.poses, object, () => {
      const [pose, { position, quaternion, scale }] = [new Object3D(), decompose(object.matrix.elements)];
      pose.position.fromArray(position);
      pose.quaternion.fromArray(quaternion);
      pose.scale.fromArray(scale);
      return pose;
    });
  }

  posed(object: Object3D): void {
    const pose = this.poseOf(object);
    pose.updateMatrix();
    this.assign(object, 'matrix', { elements: [...pose.matrix.elements] });
  }

  assign(object: Object3D, key: string, members: Extract<Operation, { op: 'animate' }>['members']): void {
    const node = this.graph.nodeOf(object)!;
    const id = node.handle + 1;
    if (!this.named.has(node)) this.operations.push({ op: 'node', id, handle: node.handle });
    this.named.add(node);
    this.operations.push(animationOf(id, this.graph.objectOf(node.handle)!, object, key, members));
  }
}
