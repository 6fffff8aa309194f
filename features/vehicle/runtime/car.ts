import type PhysX from 'physx-js-webidl';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import type { Body } from '../../../core/runtime/physics/body';
import type { Engine } from '../../../core/runtime/physics/engine';
import { poseFrom, rigidMatrixOf } from '../../../core/runtime/physics/poses';
import type { Measured } from '../model/measure';
import { FIRST_GEAR, itemOf, REVERSE_GEAR, setItems, type Rig } from './rig';

/** In m/s. Below it, tires need more substeps to stay steady. */
const LOW_SPEED = 6;

/** Each holds until it is changed. Steering is from -1 to 1 with left positive, and the rest from 0 to 1. */
export interface Controls {
  throttle: number;
  brake: number;
  handbrake: number;
  steer: number;
  /** 1 for reverse. */
  reverse: number;
}

/** A vehicle during Play. Its body moves its node, and this moves its wheels. */
export class Car {
  readonly controls: Controls = { throttle: 0, brake: 0, handbrake: 0, steer: 0, reverse: 0 };
  private readonly wheels: { actor: Actor; fromHub: Matrix4; offset: Vector3 }[];
  private readonly chassisInNode: Matrix4;
  private engaged: number | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly play: PlayContext,
    private readonly rig: Rig,
    readonly body: Body,
    measured: Measured,
    wheels: Actor[],
  ) {
    const toChassis = measured.frame.clone().invert();
    this.wheels = measured.wheels.map(({ hub, rest, shown }, i) => {
      const actor = wheels[i]!;
      const inChassis = worldMatrixOf(actor.object).premultiply(toChassis);
      const fromHub = inChassis.premultiply(new Matrix4().makeTranslation(hub.clone().negate()));
      return { actor, fromHub, offset: shown.clone().sub(rest) };
    });
    this.chassisInNode = body.ownMatrix.clone().invert();
  }

  /** In m/s, and below zero when it rolls backwards. */
  get speed(): number {
    const forward = new Vector3(0, 0, 1).applyQuaternion(new Quaternion().fromArray(this.body.pose()));
    return forward.dot(this.body.dynamic!.getLinearVelocity());
  }

  /** In rad/s. */
  get spinRates(): number[] {
    return this.wheels.map((_, i) => itemOf(this.rig.baseState, 'wheelRigidBody1dStates', i).rotationSpeed);
  }

  get grounded(): boolean[] {
    const { baseState } = this.rig;
    // The ray reaches farther than the wheel.
    const touches = (i: number): boolean => itemOf(baseState, 'suspensionStates', i).separation <= 0;
    return this.wheels.map((_, i) => Boolean(itemOf(baseState, 'roadGeomStates', i).hitState) && touches(i));
  }

  /** Call it just before each substep. */
  drive(context: PhysX.PxVehiclePhysXSimulationContext): void {
    const { rig } = this;
    const { throttle, brake, handbrake, steer, reverse } = this.controls;
    setItems(Object.assign(rig.commandState, { throttle, steer, nbBrakes: 2 }), 'brakes', [brake, handbrake]);
    if (this.engaged !== reverse) this.engage(Boolean(reverse));
    this.engaged = reverse;
    rig.componentSequence.setSubsteps(
      rig.componentSequenceSubstepGroupHandle,
      Math.abs(this.speed) < LOW_SPEED ? 8 : 2,
    );
    rig.step(this.engine.substeps.length, context);
  }

  /** The spin and the steering go on top of how the mesh was placed, so no axis is guessed from it. */
  moveWheels(): void {
    const chassis = worldMatrixOf(this.body.actor.object).multiply(this.chassisInNode);
    for (const [i, { actor, fromHub, offset }] of this.wheels.entries()) {
      const pose = poseFrom(this.engine.floatsAt(itemOf(this.rig.baseState, 'wheelLocalPoses', i).localPose, 7));
      pose.position.add(offset);
      const toParent = worldMatrixOf(actor.object.parent!).invert();
      this.play.setMatrix(actor, toParent.multiply(chassis).multiply(rigidMatrixOf(pose)).multiply(fromHub));
    }
  }

  private engage(isReverse: boolean): void {
    const { rig } = this;
    const { px } = this.engine;
    if ('directDriveParams' in rig) {
      const { eREVERSE, eFORWARD } = px.PxVehicleDirectDriveTransmissionCommandStateEnum;
      rig.transmissionCommandState.gear = isReverse ? eREVERSE : eFORWARD;
      return;
    }
    const gear = isReverse ? REVERSE_GEAR : FIRST_GEAR;
    Object.assign(rig.engineDriveState.gearboxState, { currentGear: gear, targetGear: gear });
    const { eAUTOMATIC_GEAR } = px.PxVehicleEngineDriveTransmissionCommandStateEnum;
    rig.transmissionCommandState.targetGear = isReverse ? gear : eAUTOMATIC_GEAR;
  }
}
