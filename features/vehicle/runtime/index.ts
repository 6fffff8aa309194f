import { Quaternion, Vector3 } from 'three';
import { defineFeature } from '../../../core/facet';
import { contextOf, warningsOf } from '../../../core/model/components/context';
import type { ComponentContext } from '../../../core/model/components/traits';
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { defineRequests } from '../../../core/runtime/context/requests';
import { defineSystem, type System } from '../../../core/runtime/context/system';
import { Body } from '../../../core/runtime/physics/body';
import { addressOf } from '../../../core/runtime/physics/engine';
import { isWithinReach } from '../../../core/runtime/physics/parts';
import { physicsOf, type PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { measured, refusalOf, usableSettings, vehicle, wheelsOf } from '../model/component';
import { Car, type Controls } from './car';
import { KeyDriver } from './key-driver';
import { buildContext, buildRig } from './rig';

function startVehicles(play: PlayContext, { physics }: { physics: PhysicsWorld }): System | undefined {
  const simulation = buildContext(physics.engine);
  const cars = new Map<Actor, Car>();
  const drivers: KeyDriver[] = [];
  for (const actor of play.actorsWith(vehicle)) {
    const context = contextOf(play.graph.format, actor.node);
    const made = refusalOf(context) ?? addCar(play, physics, actor, context);
    const isLeftOut = typeof made === 'string';
    // The document's diagnostics explain a refusal better, where there are any.
    const known = warningsOf(vehicle, context).map(({ text }) => text);
    const isExplained = wheelsOf(context).includes(undefined);
    const reasons = [...new Set(isLeftOut && !isExplained ? [made, ...known] : known)].join(' ');
    if (reasons) play.warn(`The vehicle "${actor.label}"${isLeftOut ? ' is left out.' : ':'} ${reasons}`, actor);
    if (isLeftOut) continue;
    cars.set(actor, made.car);
    drivers.push(made.driver);
  }
  if (cars.size) play.readsKeys = true;

  physics.beforeSimulate.push(() => {
    simulation.gravity = physics.engine.scene.getGravity();
    for (const driver of drivers) driver.step(play.isKeyDown);
  });
  physics.engine.substeps.before.push(() => cars.forEach((car) => car.drive(simulation)));
  physics.afterMoving.push(() => cars.forEach((car) => car.moveWheels()));

  const carAbove = (actor?: Actor): Car | undefined => actor && (cars.get(actor) ?? carAbove(play.parentOf(actor)));
  const carAt = (node: number): Car => cars.get(play.at(node)!)!;
  return {
    requests: defineRequests({
      vehicle_of: (node: number) => carAbove(play.at(node))?.body.actor.index,
      control_vehicle: (node: number, control: keyof Controls, value: number) =>
        void (carAt(node).controls[control] = value),
      vehicle_controls: (node: number) => carAt(node).controls,
      vehicle_speed: (node: number) => carAt(node).speed,
      vehicle_spin_rates: (node: number) => carAt(node).spinRates,
      vehicle_grounded: (node: number) => carAt(node).grounded,
      vehicle_pose: (node: number) => [...carAt(node).body.pose()],
    }),
  };
}

/** @returns Why not, if it cannot be made. */
function addCar(play: PlayContext, physics: PhysicsWorld, actor: Actor, context: ComponentContext) {
  const { engine, solids } = physics;
  const [shape, settings] = [measured(context, play.graph), usableSettings(context)];
  if (typeof shape === 'string') return shape;
  if (!isWithinReach([], shape.frame)) return 'It is too far away to simulate.';
  const rig = buildRig(engine, settings, shape, solids.material(0.5, 0.2));
  if (!rig) return 'PhysX refuses its numbers. Tick Auto geometry, and check its mass and springs.';

  const chassis = engine.wrap(addressOf(rig.physXState.physxActor.rigidBody), engine.px.PxRigidDynamic);
  const turn = new Quaternion().setFromRotationMatrix(shape.frame);
  chassis.setGlobalPose(engine.pose(new Vector3().setFromMatrixPosition(shape.frame), turn));
  chassis.setLinearDamping(0.1);
  chassis.setAngularDamping(0.5);
  const body = new Body(engine, play, actor, 'dynamic', chassis);
  physics.addBody(body, { isAuthored: true });
  const wheels = wheelsOf(context).map((wheel) => play.actorOfNode(wheel!));
  const car = new Car(engine, play, rig, body, shape, wheels);
  return { car, driver: new KeyDriver(car, settings, shape) };
}

export default defineFeature(
  defineSystem({
    name: 'vehicles',
    provides: ['bodies'],
    after: ['physics'],
    component: vehicle,
    needs: { physics: physicsOf },
    create: startVehicles,
  }),
);
