// What `../robots.py` and `../articulations.py` ask. A robot is the index of its root.
import type { RobotSystem } from '.';
import { UserError } from '../../../core/errors';
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { defineRequests, type Requests } from '../../../core/runtime/context/requests';
import { velocitiesOf } from '../../../core/runtime/physics/engine';
import { settledValues } from '../model/kinematics';
import type { JointRule } from '../model/table';
import type { Arguments } from '../model/urdf/arguments';
import type { Articulation } from './articulation';
import { isColliderActor } from './link-shapes';
import type { PlayedRobot } from './played-robot';

export function robotRequests(system: RobotSystem, play: PlayContext): Requests {
  const robotAt = (index: number): PlayedRobot => system.robots.get(play.at(index)!)!;
  const simulatedAt = (index: number): Articulation => system.articulationOf(play.at(index))!;

  function showColliders(actor: Actor, isShown: boolean): void {
    if (!isColliderActor(actor)) return play.childrenOf(actor).forEach((child) => showColliders(child, isShown));
    play.registerNode(actor);
    play.perform({ op: 'set', id: actor.index, key: 'visible', value: isShown });
  }

  return defineRequests({
    robot_joints: (index: number): JointRule[] => robotAt(index).joints.map((joint) => ({ ...joint, node: undefined })),
    robot_values: (index: number) => robotAt(index).values(),
    pose_robot: (index: number, values: number[]) => robotAt(index).pose(values),
    end_effector(index: number, values: number[] | null, isLimited: boolean): number[] {
      const robot = robotAt(index);
      return robot.endEffectorAt(values ? settledValues(robot.joints, values, isLimited) : robot.values()).elements;
    },
    show_colliders: (index: number, isShown: boolean) => showColliders(play.at(index)!, isShown),
    load_robot(path: string, text: string, given: Arguments): [root: number, warnings: string[]] {
      if (!system.library)
        throw new UserError('URDFLoader has to be named in the script, or in a module that it imports.');
      const { robot, warnings } = system.library.load({ path, text }, given);
      return [system.adopt(robot).model.root.index, warnings];
    },

    articulation_of(index: number): [root: number, jointNames: string[]] | undefined {
      const found = system.articulationOf(play.at(index));
      return found && [found.robot.model.root.index, found.joints.map(({ name }) => name)];
    },
    articulation_state: (index: number, reading: 'position' | 'velocity' | 'effort') =>
      simulatedAt(index).joints.map((joint) => joint[reading]()),
    drive_targets: (index: number, targets: number[]) => simulatedAt(index).setTargets(targets),
    drive_target(index: number, joint: number, value: number) {
      const simulated = simulatedAt(index);
      simulated.setTargets(simulated.joints.map((_, i) => (i === joint ? value : undefined)));
    },
    drive_velocity: (index: number, joint: number, value: number) =>
      simulatedAt(index).setVelocity(simulatedAt(index).joints[joint]!, value),
    drive_gains(index: number, joint: number, stiffness: number | null, damping: number | null) {
      const simulated = simulatedAt(index);
      const { settings, joints } = simulated;
      simulated.setGains(joints[joint]!, stiffness ?? settings.stiffness, damping ?? settings.damping);
    },
    link_named: (index: number, name: string) =>
      simulatedAt(index).robot.model.links.find((link) => link.name === name)?.node.index,
    /** Of the body that carries the node: its position, its rotation and its two velocities. */
    link_state(index: number): number[][] {
      const [simulated, actor] = [simulatedAt(index), play.at(index)];
      const body = simulated.bodyOf(actor === simulated.robot.model.root ? simulated.baseNode : actor)!;
      const { linear, angular } = velocitiesOf(body);
      const { p, q } = body.getGlobalPose();
      return [[p.x, p.y, p.z], [q.x, q.y, q.z, q.w], [...linear], [...angular]];
    },
  });
}
