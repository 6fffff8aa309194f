import { Matrix4, Quaternion, Vector3 } from 'three';
import { physics as physicsComponent } from '../../components/physics';
import { script } from '../../components/script';
import { asString } from '../../document/json';
import type { Node } from '../../formats/format';
import { decompose } from '../../formats/transform';
import { kindOf } from '../../formats/world/entities';
import { isGridSize, looseTerrain, terrainFault } from '../../landscape/terrain';
import { Body } from '../physics/body';
import { planColliders } from '../physics/collider-plan';
import { collidersFor, type Collider } from '../physics/colliders';
import { Kitchen } from '../physics/cooking';
import { isWithinReach, partsOf } from '../physics/parts';
import type { PhysicsSession } from '../physics/physics-session';
import { worldMatrixOf, type Actor, type Stage } from '../stage';
import { heightfieldOf } from './heightfield';

export const SPAWN_KIND = 'player_spawn';
/** Bloom's kinds that mark a place, and are not things. */
const MARKERS = new Set([SPAWN_KIND, 'enemy_spawner', 'weapon_pickup', 'wave_config', 'point_light']);
const NO_COLLIDER = /^(none|false|0)$/i;
const SETTINGS = { ...physicsComponent.read(() => undefined), body: 'static' as const };

interface Fixture {
  body: Body;
  revision: number;
  isPresent: boolean;
}

/** Makes a world's terrain solid, and each entity that has no Physics of its own. */
export class WorldSolids {
  private readonly fixtures: Fixture[] = [];
  private readonly kitchen: Kitchen;

  constructor(
    private readonly stage: Stage,
    private readonly physics: PhysicsSession,
  ) {
    this.kitchen = new Kitchen(physics.engine);
  }

  addAll(): void {
    for (const actor of this.stage.actors) if (isSolid(actor)) this.add(actor);
    this.physics.beforeSimulate.push(() => this.followScripts());
  }

  private add(actor: Actor & { node: Node }): void {
    const { stage, physics } = this;
    const world = worldMatrixOf(actor.object, new Matrix4());
    const parts = partsOf(stage.graph, actor.object, world);
    if (!parts.length) return;
    if (!isWithinReach(parts, world))
      return stage.warn(`"${actor.label}" is too large or too far away to be solid.`, actor);
    // What its own script moves pushes and carries whatever it meets.
    const body = new Body(physics.engine, stage, actor, script.isOn(actor.entries) ? 'kinematic' : 'static');
    const material = physics.solids.material(SETTINGS.friction, SETTINGS.restitution);
    for (const collider of this.collidersOf(actor.node, body)) physics.solids.attach(body.rigid, collider, material);
    physics.addBody(body);
    this.fixtures.push({ body, revision: actor.revision, isPresent: true });
  }

  private collidersOf(node: Node, { actor, ownMatrix }: Body): Collider[] {
    if (node.kind !== 'terrain') {
      const plan = planColliders(SETTINGS, partsOf(this.stage.graph, actor.object, ownMatrix), ownMatrix);
      return collidersFor(this.kitchen, plan, () => {});
    }
    const terrain = looseTerrain(node.value);
    return isGridSize(terrain, 2) && !terrainFault(terrain) ? [heightfieldOf(this.physics.engine, terrain)] : [];
  }

  /** A script may move any entity, or take it out of the world. */
  private followScripts(): void {
    const { engine } = this.physics;
    for (const fixture of this.fixtures) {
      const { actor, rigid, kind } = fixture.body;
      const isPresent = this.stage.parentOf(actor) !== undefined;
      if (isPresent !== fixture.isPresent) for (const shape of engine.shapesOf(rigid)) setSolid(shape, isPresent);
      if (kind === 'static' && actor.revision !== fixture.revision) {
        const { position, quaternion } = decompose(worldMatrixOf(actor.object, new Matrix4()).elements);
        if (position.every(Number.isFinite))
          rigid.setGlobalPose(engine.pose(new Vector3(...position), new Quaternion(...quaternion)));
      }
      [fixture.revision, fixture.isPresent] = [actor.revision, isPresent];
    }

    function setSolid(shape: ReturnType<typeof engine.shapesOf>[number], isOn: boolean): void {
      const flag = engine.px.PxShapeFlagEnum;
      for (const each of [flag.eSIMULATION_SHAPE, flag.eSCENE_QUERY_SHAPE]) shape.setFlag(each, isOn);
    }
  }
}

function isSolid({ node, entries }: Actor & { node: Node }): boolean {
  if (node.kind !== 'entity') return node.kind === 'terrain';
  const isExcused = MARKERS.has(kindOf(node.value)) || NO_COLLIDER.test(asString(entries('collider')));
  return !isExcused && !physicsComponent.isOn(entries);
}
