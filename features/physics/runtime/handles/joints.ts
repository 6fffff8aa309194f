import { Quaternion, Vector3 } from 'three';
import { UserError } from '../../../../core/errors';
import type { PlayContext } from '../../../../core/runtime/context/play-context';
import { defineRequests, type Requests } from '../../../../core/runtime/context/requests';
import { addressOf } from '../../../../core/runtime/physics/engine';
import type { Joint, JointOptions, Load } from '../../../../core/runtime/physics/joint';
import { REACH } from '../../../../core/runtime/physics/parts';
import { startedPhysics } from '../../../../core/runtime/physics/physics-world';

const numbersOf = (load?: Load): number[] => (load ? [...load.force, ...load.torque] : Array<number>(6).fill(0));

/** Python knows a joint by a number, and a body by its address. */
export function jointRequests(play: PlayContext): Requests {
  const ids = new Map<Joint, number>();
  const joints = new Map<number, Joint>();
  let lastId = 0;
  const hold = (joint: Joint): [number, string] => {
    if (!ids.has(joint)) joints.set(ids.set(joint, ++lastId).get(joint)!, joint);
    return [ids.get(joint)!, joint.type];
  };
  const isLive = (id: number): boolean => joints.get(id)?.isReleased === false;
  const live = (id: number): Joint => {
    if (!isLive(id)) throw new UserError('this joint has been released');
    return joints.get(id)!;
  };

  return defineRequests({
    joint_of(node: number) {
      const joint = startedPhysics(play)?.jointOf(play.at(node)!);
      return joint && !joint.isReleased ? hold(joint) : undefined;
    },
    solid_of(node: number): number | undefined {
      const solid = startedPhysics(play)?.solids.nearestTo(play.at(node));
      return solid && addressOf(solid.rigid);
    },
    create_joint(addresses: (number | null)[], pose: number[], options: JointOptions) {
      const physics = startedPhysics(play)!;
      const [a, b] = addresses.map((address) => (address === null ? undefined : physics.solids.at(address)!.rigid));
      if ([a, b].every((side) => !side || physics.engine.isStatic(side)))
        throw new UserError('a joint needs a side that can move, and these are both static');
      const frame = { position: new Vector3().fromArray(pose), quaternion: new Quaternion().fromArray(pose, 3) };
      if (frame.position.length() > REACH) throw new UserError('that position is too far away to simulate');
      return hold(physics.addJoint([a, b], [frame, frame], options));
    },
    joint_is_live: isLive,
    joint_position: (id: number) => live(id).position(),
    joint_velocity: (id: number) => live(id).velocity(),
    joint_is_broken: (id: number) => Boolean(live(id).breakLoad),
    joint_load: (id: number) => numbersOf(live(id).load()),
    joint_break_load: (id: number) => numbersOf(live(id).breakLoad),
    set_joint_target: (id: number, target: number) => live(id).setTarget(target),
    set_joint_velocity: (id: number, velocity: number) => live(id).setVelocity(velocity),
    release_joint(id: number): boolean {
      if (!isLive(id)) return false;
      const joint = live(id);
      startedPhysics(play)!.releaseJoint(joint);
      joints.delete(id);
      return ids.delete(joint);
    },
  });
}
