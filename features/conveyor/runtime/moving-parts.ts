// Moves a conveyor's meshes by the distance that its colliders have gone. They may be threepp's meshes or ours.
import { Vector3, type Matrix4, type Mesh } from 'three';
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { boundsOf } from '../../../core/scene/objects/geometry-entry';
import type { Layout } from '../model/layout';
import { ROLE_TAG, type Role } from '../model/parts';
import { PARTS_TAG } from '../model/settings';

/** Moves one mesh. `travel` is the belt's travel in the conveyor's own space. */
export type Mover = (travel: number) => void;

export function moversOf(play: PlayContext, conveyor: Actor, layout: Layout): Mover[] {
  const group = play.childrenOf(conveyor).find(({ entries }) => entries(PARTS_TAG) !== undefined);
  const parts = group ? play.childrenOf(group).filter(({ object }) => 'isMesh' in object) : [];
  const withRole = (...roles: Role[]): Actor[] =>
    parts.filter(({ entries }) => roles.includes(entries(ROLE_TAG) as Role));
  const cleats = withRole('cleat').slice(0, layout.cleats.length);
  return [
    ...withRole('belt').map((belt) => scrolling(play, belt)),
    ...withRole('roller', 'drum').map((roller) => spinning(play, roller, layout)),
    ...cleats.map((bar, i) => travelling(play, bar, layout, i)),
  ];
}

function scrolling(play: PlayContext, actor: Actor): Mover {
  const id = actor.index;
  play.registerNode(actor);
  play.perform({ op: 'scroll', id, distance: 0 });
  return (distance) => play.perform({ op: 'scroll', id, distance });
}

/** A cylinder lies along its own Y. */
function spinning(play: PlayContext, actor: Actor, { path }: Layout): Mover {
  const { position, quaternion, scale, matrix, geometry } = actor.object as Mesh;
  const radius = boundsOf(geometry).getSize(new Vector3()).multiply(scale).x / 2;
  const { side } = path.placeAt(path.locate(position).distance);
  const rate = -Math.sign(new Vector3(0, 1, 0).applyQuaternion(quaternion).dot(side)) / Math.abs(radius || 1);
  const rest = quaternion.clone();
  return (travel) => {
    const half = (travel * rate) / 2;
    matrix.compose(position, quaternion.set(0, Math.sin(half), 0, Math.cos(half)).premultiply(rest), scale);
    play.markMoved(actor);
  };
}

function travelling(play: PlayContext, actor: Actor, layout: Layout, index: number): Mover {
  const { position, quaternion, scale, matrix } = actor.object;
  const cleat = layout.cleats[index]!;
  const poseAfter = (travel: number): Matrix4 => layout.cleatPose(cleat.run, layout.distanceOf(cleat, travel));
  const onBar = poseAfter(0).invert().multiply(matrix).setPosition(0, 0, 0);
  return (travel) => {
    matrix.multiplyMatrices(poseAfter(travel), onBar).decompose(position, quaternion, scale);
    play.markMoved(actor);
  };
}
