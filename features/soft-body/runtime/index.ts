import { Vector3 } from 'three';
import { messageOf } from '../../../core/errors';
import { defineFeature } from '../../../core/facet';
import { bodyMakerOf } from '../../../core/model/components/bodies';
import { physics as component } from '../../../core/model/components/physics';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { defineRequests } from '../../../core/runtime/context/requests';
import { defineSystem, type System } from '../../../core/runtime/context/system';
import { physicsOf } from '../../../core/runtime/physics/physics-world';
import { loadRapier } from '../../../core/runtime/physics/rapier';
import { Proxies } from './proxies';
import { SoftBody, stiffnessOf } from './soft-body';
import { softBodyMeshOf, type SoftBodyMesh } from './soft-body-mesh';

async function startSoftBodies(play: PlayContext): Promise<System | undefined> {
  const softMeshes = new Map<Actor, SoftBodyMesh>();
  for (const actor of play.actors) {
    const settings = component.isOn(actor.entries) && component.read(actor.entries);
    if (!settings || settings.body !== 'soft' || bodyMakerOf(play.graph.format, actor.node)) continue;
    play.services.post({ type: 'progress', text: `Filling the soft body ${actor.label}` });
    const softMesh = await softBodyMeshOf(play, actor, settings.voxel);
    if (typeof softMesh === 'string') {
      play.warn(`"${actor.label}" stays where it is. ${softMesh}`, actor);
      continue;
    }
    softMeshes.set(actor, softMesh);
    const stiffness = Math.ceil(stiffnessOf(settings, softMesh));
    if (stiffness > Math.ceil(settings.young))
      play.warn(
        `"${actor.label}" is too soft to bear its own weight, so it plays with ${stiffness} Pa. Raise its stiffness.`,
        actor,
      );
  }
  if (!softMeshes.size) return undefined;

  const [physics, rapier] = [await physicsOf(play), await loadRapier(play.services)];
  const world = new rapier.World(new Vector3().copy(physics.engine.scene.getGravity()));
  world.timestep = FIXED_STEP;
  const proxies = new Proxies(rapier, world, physics);
  const bodies = [...softMeshes].map(
    ([actor, softMesh]) => new SoftBody(rapier, world, play, actor, component.read(actor.entries), softMesh),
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
      play.warn(`Soft bodies could not be stepped, so these stay as they were: ${names}. ${messageOf(error)}`);
    }
  });
  physics.afterMoving.push(() => hasFailed || bodies.forEach((body) => body.follow()));

  const bodyAt = (node: number) => bodies.find(({ actor }) => actor.index === node);
  return {
    update: () => bodies.forEach((body) => body.show()),
    // All the runs of a web page share Rapier's memory.
    stop: () => void (hasFailed || world.free()),
    requests: defineRequests({
      is_soft_body: (node: number) => Boolean(bodyAt(node)),
      soft_body_vertex_count: (node: number) => bodyAt(node)!.vertexCount,
      soft_body_recomputes_normals: (node: number) => bodyAt(node)!.recomputesNormals,
      soft_body_center: (node: number) => bodyAt(node)!.center.toArray(),
      soft_body_corner: (node: number, corner: 'min' | 'max') => bodyAt(node)!.bounds[corner].toArray(),
      set_soft_normals: (node: number, isOn: boolean) => void (bodyAt(node)!.recomputesNormals = isOn),
    }),
  };
}

export default defineFeature(defineSystem({ name: 'soft bodies', after: ['joints'], create: startSoftBodies }));
