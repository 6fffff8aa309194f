import { physics as component } from '../../../core/model/components/physics';
import type { PlayContext } from '../../../core/runtime/context/play-context';
import type { Spawning } from '../../../core/runtime/context/system';
import { physicsOf, startedPhysics } from '../../../core/runtime/physics/physics-world';
import { joint } from '../model/joint';
import { addJointsOf } from './joints';

/** The bodies and joints of prefabs that scripts spawn. */
export const spawnedPhysics = (play: PlayContext): Spawning => ({
  components: [component.key, joint.key],
  async prepare(actors) {
    if (!actors.some(({ entries }) => component.isOn(entries) || joint.isOn(entries))) return;
    const { maker } = await physicsOf(play);
    for (const actor of maker.among(actors)) await maker.prepare(actor);
  },
  add(actors) {
    const physics = startedPhysics(play);
    if (!physics) return;
    for (const actor of physics.maker.among(actors)) physics.maker.add(actor);
    addJointsOf(play, physics, actors);
  },
  remove(actors) {
    const physics = startedPhysics(play);
    for (const actor of physics ? actors : []) {
      // A joint to the world, or between two other bodies, would outlast the bodies that are removed.
      physics!.jointOf(actor)?.release();
      const body = physics!.bodyOf(actor);
      if (body?.actor === actor && actor.index >= play.actors.length) physics!.removeBody(body);
    }
  },
});
