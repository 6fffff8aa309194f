// `PlayedNode.robot` of the JavaScript API.
import { UserError } from '../../../core/errors';
import { requireNumbers } from '../../../kit/cli/api-values';
import type { PlayedMembersOf } from '../../../kit/cli/extension-points';
import { articulationOf } from '../runtime';
import type { Articulation } from '../runtime/articulation';

declare module '../../../kit/cli/extension-points' {
  interface PlayedMembers {
    robot: ReturnType<typeof apiRobot> | undefined;
  }
}

export const robotOf: PlayedMembersOf = (play, actor) => {
  const articulation = articulationOf(play, actor);
  return { robot: articulation && apiRobot(articulation) };
};

function apiRobot(articulation: Articulation) {
  const { joints } = articulation;
  const names = joints.map(({ name }) => name);
  return {
    get positions() {
      return Object.fromEntries(joints.map((joint) => [joint.name, joint.position()]));
    },
    get velocities() {
      return Object.fromEntries(joints.map((joint) => [joint.name, joint.velocity()]));
    },
    setTargets(targets: Record<string, number>): void {
      const unknown = Object.keys(targets).find((name) => !names.includes(name));
      if (unknown !== undefined) throw new UserError(`There is no joint "${unknown}". There are: ${names.join(', ')}.`);
      const all = joints.map(({ name, target }) => (Object.hasOwn(targets, name) ? targets[name]! : target));
      articulation.setTargets(requireNumbers('setTargets', all, all.length));
    },
  };
}
