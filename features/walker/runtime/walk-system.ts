import { Euler, Vector3 } from 'three';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import type { FrameChanges, Tick } from '../../../core/runtime/context/protocol';
import { Resource } from '../../../core/runtime/context/resources';
import type { System } from '../../../core/runtime/context/system';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { FLIGHT_KEY, type Gaze, type Start, type WalkerView } from '../model/messages';
import { Walker } from './walker';

const EYE_HEIGHT = 1.65;
/** In meters a second. Shift doubles them. */
const [WALKING_SPEED, FLYING_SPEED] = [4, 10];
/** Falling this many meters below both the start and the last ground leads back to the start. */
const MAX_FALL = 100;

export const WALKER = new Resource<Walker>();

/** Steers the first-person walker by the keys. It knows nothing of the file's format. */
export class WalkSystem implements System {
  private readonly walker: Walker;
  private gaze: Gaze = { turn: 0, pitch: 0 };
  private visit: WalkerView | undefined;
  private readonly lastFeet = new Vector3();
  private isFlying = false;
  private wasFlightKeyDown = false;
  private wantsJump = false;
  /** The height at which it last stood or flew. */
  private fallStart = 0;

  /** @param standIn The Player Start. It is hidden and follows the walker, which scripts know as that node. */
  constructor(
    private readonly play: PlayContext,
    physics: PhysicsWorld,
    private readonly origin: Start,
    private readonly standIn?: Actor,
  ) {
    this.walker = play.resources.set(WALKER, new Walker(physics));
    physics.beforeSimulate.push(() => this.advance());
    play.readsKeys = true;
    if (!standIn?.node) return;
    physics.solids.add(this.walker.rigid, standIn);
    play.registerNode(standIn);
    play.perform({ op: 'set', id: standIn.index, key: 'visible', value: false });
  }

  /** With no ground under it, it starts out flying. */
  start(): void {
    this.isFlying = !this.walker.land(new Vector3(...this.origin.feet));
    this.fallStart = this.lastFeet.copy(this.walker.feet).y;
    this.moveStandIn();
  }

  takeInput({ gaze = this.gaze }: Partial<Tick>): void {
    this.gaze = gaze;
  }

  takeChanges(): Partial<FrameChanges> {
    return { visit: this.visit };
  }

  /** A frame may have no step, and a tap lasts for one frame. */
  update(): void {
    const { play } = this;
    const isFlightKeyDown = this.isDown(FLIGHT_KEY);
    if (isFlightKeyDown && !this.wasFlightKeyDown) this.isFlying = !this.isFlying;
    this.wasFlightKeyDown = isFlightKeyDown;
    this.wantsJump ||= this.isDown('Space');
    const { x, y, z } = this.lastFeet.clone().lerp(this.walker.feet, play.clock.blend);
    this.visit = { eye: [x, y + EYE_HEIGHT, z], startHeading: this.origin.heading, isFlying: this.isFlying };
  }

  private isDown(...codes: string[]): boolean {
    return !this.gaze.isWatching && codes.some(this.play.isKeyDown);
  }

  private advance(): void {
    const { walker, isFlying } = this;
    const { turn, pitch } = this.gaze;
    const axis = (more: string[], less: string[]): number =>
      Number(this.isDown(...more)) - Number(this.isDown(...less));
    const velocity = new Vector3(axis(['KeyD'], ['KeyA']), 0, axis(['KeyS'], ['KeyW']));
    velocity.applyEuler(new Euler(isFlying ? pitch : 0, this.origin.heading + turn, 0, 'YXZ'));
    if (isFlying) velocity.y += axis(['KeyE', 'Space'], ['KeyQ']);
    velocity.setLength((isFlying ? FLYING_SPEED : WALKING_SPEED) * (this.isDown('ShiftLeft', 'ShiftRight') ? 2 : 1));
    this.lastFeet.copy(walker.feet);
    if (isFlying) walker.fly(velocity);
    else walker.walk(velocity, this.wantsJump);
    this.wantsJump = false;
    if (isFlying || walker.isStanding) this.fallStart = walker.feet.y;
    if (Math.min(this.fallStart, this.origin.feet[1]) - walker.feet.y > MAX_FALL) this.start();
    if (!walker.feet.equals(this.lastFeet)) this.moveStandIn();
  }

  private moveStandIn(): void {
    if (!this.standIn) return;
    const toParent = worldMatrixOf(this.standIn.object.parent!).invert();
    this.standIn.object.position.copy(this.walker.feet).applyMatrix4(toParent);
    this.standIn.object.updateMatrix();
    this.play.markMoved(this.standIn);
  }
}
