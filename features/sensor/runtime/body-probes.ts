// The sensors that physics feeds. Each gives the numbers of one sample, without its time.
import type PhysX from 'physx-js-webidl';
import { Vector3, type Object3D } from 'three';
import { worldMatrixOf } from '../../../core/runtime/context/play-context';
import { velocitiesOf } from '../../../core/runtime/physics/engine';
import type { Load } from '../../../core/runtime/physics/joint';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { splitPose } from '../../../core/runtime/physics/poses';
import type { SensorSettings } from '../model/component';
import { Noise } from '../model/noise';

const MAX_CONTACT_POINTS = 8;

/** @param dt The seconds since its last sample. */
export type Probe = (dt: number) => number[];

/** White noise on a bias that wanders, for three axes. */
function noiseModel(noise: Noise, density: number, walk: number) {
  const bias = [0, 0, 0];
  return (truth: Vector3, dt: number): number[] =>
    truth.toArray().map((value, axis) => {
      if (walk) bias[axis]! += walk * Math.sqrt(dt) * noise.normal();
      return value + bias[axis]! + (density && (density / Math.sqrt(dt)) * noise.normal());
    });
}

export function imuProbe(
  { engine }: PhysicsWorld,
  rigid: PhysX.PxRigidActor,
  mount: Object3D,
  settings: SensorSettings,
  seed: bigint,
): Probe {
  const body = engine.asBody(rigid);
  const gyro = noiseModel(new Noise(seed, 'gyro'), settings.gyrodensity, settings.gyrowalk);
  const accelerometer = noiseModel(new Noise(seed, 'accelerometer'), settings.acceldensity, settings.accelwalk);
  let last: { velocity: Vector3; spin: Vector3 } | undefined;
  return (dt) => {
    const [position, quaternion] = splitPose(worldMatrixOf(mount));
    const { linear: velocity, angular: spin } = velocitiesOf(body);
    const acceleration = new Vector3();
    if (body && last) {
      const lever = position.sub(engine.centerOfMass(body));
      acceleration.subVectors(spin, last.spin).cross(lever).add(velocity).sub(last.velocity).divideScalar(dt);
      acceleration.add(spin.clone().cross(spin.clone().cross(lever)));
    }
    last = { velocity, spin: spin.clone() };
    acceleration.sub(engine.scene.getGravity()).applyQuaternion(quaternion.invert());
    return [...gyro(spin.applyQuaternion(quaternion), dt), ...accelerometer(acceleration, dt)];
  };
}

export function contactProbe(physics: PhysicsWorld, rigid: PhysX.PxRigidActor): Probe {
  const [touched, summed] = [new Set<number>(), new Vector3()];
  let pointsInStep = 0;
  physics.beforeSimulate.push(() => (pointsInStep = 0));
  physics.touches.onContact(
    rigid,
    ({ phase, other, impulse, points }) => {
      touched[phase === 'exit' ? 'delete' : 'add'](other);
      summed.add(impulse);
      pointsInStep += points;
    },
    true,
  );
  return (dt) => {
    const force = summed.clone().divideScalar(dt);
    summed.set(0, 0, 0);
    return [Number(touched.size > 0), force.length(), ...force, Math.min(pointsInStep, MAX_CONTACT_POINTS)];
  };
}

/** @param position Gives nothing once the joint has gone, and the reading then stays. */
export function encoderProbe(position: () => number | undefined, tick: number): Probe {
  let last: number | undefined;
  return (dt) => {
    const exact = position() ?? last ?? 0;
    const read = tick ? Math.sign(exact) * Math.round(Math.abs(exact) / tick) * tick : exact;
    const velocity = (read - (last ?? read)) / dt;
    last = read;
    return [read, velocity];
  };
}

export function loadProbe(joint: { load(): Load }): Probe {
  return () => {
    const { force, torque } = joint.load();
    return [...force, ...torque];
  };
}
