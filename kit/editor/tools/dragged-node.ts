import { Matrix4 } from 'three';
import type { Intent } from '../../../core/model/intents';
import { draggedChange } from '../../../core/model/nodes/dragged-change';
import type { Format, Node } from '../../../core/model/nodes/format';
import { poseAfter, type Motion } from '../../../core/model/nodes/group-drag';
import type { Pose, TransformChange } from '../../../core/model/nodes/transform';
import { compose, decompose, TRANSFORM_PARTS, withoutNoise } from '../../../core/model/nodes/transform';
import type { View } from '../../../viewer/view';

/** A node's pose at the start of a drag, from which the preview and the edit are computed. */
export class DraggedNode {
  readonly parentWorld: Matrix4;
  private readonly local: Matrix4;
  private readonly from: Pose;

  constructor(
    private readonly format: Format,
    private readonly view: View,
    readonly node: Node,
  ) {
    ({ local: this.local, parentWorld: this.parentWorld } = view.poseOf(node.handle)!);
    // A matrix does not say which axis is mirrored, so the signs of the scale come from the format.
    const [x, y, z] = format.transformOf(node).scale.map((factor) => (factor < 0 ? -1 : 1));
    const pose = decompose(this.local.clone().multiply(new Matrix4().makeScale(x!, y!, z!)).elements);
    this.from = { ...pose, scale: [pose.scale[0] * x!, pose.scale[1] * y!, pose.scale[2] * z!] };
  }

  /** Its world position and rotation, without its own scale. */
  get worldPose(): Pose {
    const unscaled = new Matrix4().fromArray(compose({ ...this.from, scale: [1, 1, 1] }));
    return decompose(unscaled.premultiply(this.parentWorld).elements);
  }

  preview(motion: Motion): void {
    const pose = this.after(motion);
    // A move keeps the rest of the matrix, which may hold a skew.
    const matrix = motion.shift ? this.local.clone().setPosition(...pose.position).elements : compose(pose);
    this.view.setPose(this.node.handle, matrix);
  }

  /** @param isExact Keeps every digit of the position, for one that was snapped or computed. */
  intentFor(motion: Motion, isExact: boolean): Intent[] {
    const { from, format, node } = this;
    const to = this.after(motion);
    const change: TransformChange = {};
    const { rotation } = format.transformOf(node);
    for (const part of TRANSFORM_PARTS)
      Object.assign(change, draggedChange(part, from, to, format.eulerOrder, rotation));
    if (isExact && change.position) {
      const tidy = (value: number): number => withoutNoise(Number(value.toFixed(6)));
      change.position = change.position.map((value, axis) => (value === null ? null : tidy(to.position[axis]!)));
    }
    return Object.keys(change).length ? [{ kind: 'transform', node: node.handle, change }] : [];
  }

  private after(motion: Motion): Pose {
    const { format, node, from } = this;
    const { position, quaternion, scale } = poseAfter(from, this.parentWorld.elements, motion);
    return {
      position,
      quaternion: format.can(node, 'rotation') ? quaternion : from.quaternion,
      scale: format.can(node, 'scale') ? scale : from.scale,
    };
  }
}
