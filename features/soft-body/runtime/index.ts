import { Vector3 } from 'three';
import { bodyMakerOf } from '../../../core/model/components/bodies';
import { physics as component } from '../../../core/model/components/physics';
import { messageOf } from '../../../core/errors';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import { physicsOf } from '../../../core/runtime/physics/physics-world';
import { loadRapier } from '../../../core/runtime/physics/rapier';
import { defineSystem, type Session } from '../../../core/runtime/context/system';
import type { Actor } from '../../../core/runtime/context/play-context';
import { mouldOf, type Mould } from './soft-body-mesh';
import { Proxies } from './proxies';
import { SoftBody, stiffnessOf } from './soft-body';
import type { Stage } from '../../../core/runtime/context/play-context';
import { defineFeature } from '../../../core/facet';

async function startSoftBodies(stage: Stage): Promise<Session | undefined> {
  const moulds = new Map<Actor, Mould>();
  for (const actor of stage.actors) {
    const settings = component.isOn(actor.entries) && component.read(actor.entries);
    if (!settings || settings.body !== 'soft' || bodyMakerOf(stage.graph.format, actor.node)) continue;
    stage.services.post({ type: 'progress', text: `Filling the soft body ${actor.label}` });
    const mould = await mouldOf(stage, actor, settings.voxel);
    if (typeof mould === 'string') {
      stage.warn(`"${actor.label}" stays where it is. ${mould}`, actor);
      continue;
    }
    moulds.set(actor, mould);
    const stiffness = Math.ceil(stiffnessOf(settings, mould));
    if (stiffness > Math.ceil(settings.young))
      stage.warn(
        `"${actor.label}" is too soft to bear its own weight, so it plays with ${stiffness} Pa. Raise its stiffness.`,
        actor,
      );
  }
  if (!moulds.size) return undefined;

  const [physics, rapier] = [await physicsOf(stage), await loadRapier(stage.services)];
  const world = new rapier.World(new Vector3().copy(physics.engine.scene.getGravity()));
  world.timestep = FIXED_STEP;
  const proxies = new Proxies(rapier, world, physics);
  const bodies = [...moulds].map(
    ([actor, mould]) => new SoftBody(rapier, world, stage, actor, component.read(actor.entries), mould),
  );
  let hasFailed = false;

  function step(): void {
    const gravity = new Vector3().copy(physics.engine.scene.getGravity());
    if (!gravity.equals(world.gravity)) for (const { simulated } of bodies) simulated.wakeUp();
    world.gravity = gravity;
    proxies.mirror(bodies);
    world.step();
    proxies.pushBack(bodies);
  }

  physics.beforeSimulate.push(() => {
    try {
      if (!hasFailed) step();
    } catch (error) {
      // Rapier cannot be called again after a panic.
      hasFailed = true;
      const names = bodies.map(({ actor }) => `"${actor.label}"`).join(', ');
      stage.warn(`Soft bodies could not be stepped, so these stay as they were: ${names}. ${messageOf(error)}`);
    }
  });
  physics.afterMoving.push(() => hasFailed || bodies.forEach((body) => body.follow()));

  const bodyAt = (node: number) => bodies.find(({ actor }) => actor.index === node);
  return {
    update: () => bodies.forEach((body) => body.show()),
    requests: {
      is_soft_body: (node: number) => Boolean(bodyAt(node)),
      read_soft_body: (node: number, reading: 'vertexCount' | 'recomputesNormals') => bodyAt(node)![reading],
      soft_body_centre: (node: number) => bodyAt(node)!.centre.toArray(),
      soft_body_corner: (node: number, corner: 'min' | 'max') => bodyAt(node)!.bounds[corner].toArray(),
      set_soft_normals: (node: number, isOn: boolean) => void (bodyAt(node)!.recomputesNormals = isOn),
    },
  };
}

export default defineFeature(
  defineSystem({ name: 'soft bodies', after: ['joints'], create: startSoftBodies }),
);
