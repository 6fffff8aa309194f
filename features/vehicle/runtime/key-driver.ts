import { MathUtils } from 'three';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import type { VehicleSettings } from '../model/component';
import type { Measured } from '../model/measure';
import { GRAVITY } from '../model/wheels';
import type { Car } from './car';

/** In m/s. Slower than this counts as stopped, so that the brake becomes the other gear. */
const STANDSTILL = 0.5;
/** The seconds that it takes to steer as far as the speed allows. */
const TURN_TIME = 0.3;
/** A key has no half travel, so cornering is limited to this share of what would skid or roll the vehicle. */
const CORNERING_MARGIN = 0.7;

/** Drives with W, A, S, D and Space. It writes a control only while a key for it is in use, so scripts keep theirs. */
export class KeyDriver {
  private hasPedals = false;
  private isSteering = false;
  /** The tangent of the steering angle that is safe, times the speed squared. */
  private readonly cornering: number;

  constructor(
    private readonly car: Car,
    private readonly settings: VehicleSettings,
    { sizes, wheels }: Measured,
  ) {
    const height = Math.max(sizes.wheelradius - wheels[0]!.rest.y, sizes.wheelradius);
    this.cornering =
      CORNERING_MARGIN * GRAVITY * Math.min(settings.friction, sizes.track / 2 / height) * sizes.wheelbase;
  }

  step(isDown: (code: string) => boolean): void {
    const axis = (plus: string, minus: string): number => Number(isDown(plus)) - Number(isDown(minus));
    this.pedal(axis('KeyW', 'KeyS'), isDown('Space'));
    this.steer(axis('KeyA', 'KeyD'));
  }

  private pedal(direction: number, isHandbrakeOn: boolean): void {
    const hadPedals = this.hasPedals;
    this.hasPedals = direction !== 0 || isHandbrakeOn;
    if (!this.hasPedals && !hadPedals) return;
    const { controls, speed } = this.car;
    // An idling engine would drag the locked rear wheels along.
    const isParked = isHandbrakeOn && !direction && Math.abs(speed) < 2 * STANDSTILL;
    const isBraking = isParked || direction * speed < -STANDSTILL;
    const isDriving = direction !== 0 && !isBraking;
    Object.assign(controls, {
      throttle: Number(isDriving),
      brake: Number(isBraking),
      handbrake: Number(isHandbrakeOn),
    });
    if (isDriving) controls.reverse = Number(direction < 0);
  }

  private steer(direction: number): void {
    if (!direction && !this.isSteering) return;
    const { controls, speed } = this.car;
    const most = MathUtils.clamp(Math.atan2(this.cornering, speed ** 2) / (this.settings.steer || 1), 0.01, 1);
    const [wanted, slew] = [direction * most, (Math.max(most, Math.abs(controls.steer)) * FIXED_STEP) / TURN_TIME];
    controls.steer = MathUtils.clamp(wanted, controls.steer - slew, controls.steer + slew);
    this.isSteering = controls.steer !== 0;
  }
}
