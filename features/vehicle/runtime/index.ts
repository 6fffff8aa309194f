import { Quaternion, Vector3 } from 'three';
import { carrierOf, warningsOf } from '../../../core/model/components/carriers';
import type { Carrier } from '../../../core/model/components/traits';
import { measured, refusalOf, usableSettings, vehicle, wheelsOf } from '../model/component';
import { Body } from '../../../core/runtime/physics/body';
import { addressOf } from '../../../core/runtime/physics/engine';
import { isWithinReach } from '../../../core/runtime/physics/parts';
import { physicsOf, type PhysicsSession } from '../../../core/runtime/physics/physics-world';
import { defineSystem, type Session } from '../../../core/runtime/context/system';
import type { Actor, Stage } from '../../../core/runtime/context/play-context';
import { Car, type Controls } from './car';
import { KeyDriver } from './key-driver';
import { buildContext, buildRig } from './rig';
import { defineFeature } from '../../../core/facet';

function startVehicles(stage: Stage, { physics }: { physics: PhysicsSession }): Session | undefined {
  const context = buildContext(physics.engine);
  const cars = new Map<Actor, Car>();
  const drivers: KeyDriver[] = [];
  for (const actor of stage.actorsWith(vehicle)) {
    const carrier = carrierOf(stage.graph.format, actor.node);
    const made = refusalOf(carrier) ?? addCar(stage, physics, actor, carrier);
    const isLeftOut = typeof made === 'string';
    // What the document shows to be wrong is the better explanation.
    const known = warningsOf(vehicle, carrier).map(({ text }) => text);
    const isExplained = wheelsOf(carrier).includes(undefined);
    const reasons = [...new Set(isLeftOut && !isExplained ? [made, ...known] : known)].join(' ');
    if (reasons) stage.warn(`The vehicle "${actor.label}"${isLeftOut ? ' is left out.' : ':'} ${reasons}`, actor);
    if (isLeftOut) continue;
    cars.set(actor, made.car);
    drivers.push(made.driver);
  }
  if (cars.size) stage.readsKeys = true;

  physics.beforeSimulate.push(() => {
    context.gravity = physics.engine.scene.getGravity();
    for (const driver of drivers) driver.step(stage.keys);
  });
  physics.engine.substeps.before.push(() => cars.forEach((car) => car.drive(context)));
  physics.afterMoving.push(() => cars.forEach((car) => car.moveWheels()));

  const carAbove = (actor?: Actor): Car | undefined => actor && (cars.get(actor) ?? carAbove(stage.parentOf(actor)));
  const carAt = (node: number): Car => cars.get(stage.at(node)!)!;
  return {
    requests: {
      vehicle_of: (node: number) => carAbove(stage.at(node))?.body.actor.index,
      control_vehicle: (node: number, control: keyof Controls, value: number) =>
        void (carAt(node).controls[control] = value),
      read_vehicle: (node: number, reading: 'speed' | 'spinRates' | 'grounded' | 'controls') => carAt(node)[reading],
      vehicle_pose: (node: number) => [...carAt(node).body.pose()],
    },
  };
}

/** @returns Why not, if it cannot be made. */
function addCar(stage: Stage, physics: PhysicsSession, actor: Actor, carrier: Carrier) {
  const { engine, solids } = physics;
  const [shape, settings] = [measured(carrier, stage.graph), usableSettings(carrier)];
  if (typeof shape === 'string') return shape;
  if (!isWithinReach([], shape.frame)) return 'It is too far away to simulate.';
  const rig = buildRig(engine, settings, shape, solids.material(0.5, 0.2));
  if (!rig) return 'PhysX refuses its numbers. Tick Auto geometry, and check its mass and springs.';

  const chassis = engine.wrap(addressOf(rig.physXState.physxActor.rigidBody), engine.px.PxRigidDynamic);
  const turn = new Quaternion().setFromRotationMatrix(shape.frame);
  chassis.setGlobalPose(engine.pose(new Vector3().setFromMatrixPosition(shape.frame), turn));
  chassis.setLinearDamping(0.1);
  chassis.setAngularDamping(0.5);
  const body = new Body(engine, stage, actor, 'dynamic', chassis);
  physics.addBody(body, { isAuthored: true });
  const wheels = wheelsOf(carrier).map((wheel) => stage.actorOf(stage.graph.objectOf(wheel!.handle)!)!);
  const car = new Car(engine, stage, rig, body, shape, wheels);
  return { car, driver: new KeyDriver(car, settings, shape) };
}

export default defineFeature(
  defineSystem({ name: 'vehicles', provides: ['bodies'], after: ['physics'], component: vehicle, needs: { physics: physicsOf }, create: startVehicles }),
);
