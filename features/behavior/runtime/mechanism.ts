import { Box3, Matrix4, Vector3, type AnimationAction, type AnimationClip, type Object3D } from 'three';
import { bodyNodeOf, canMove } from '../../../core/model/components/bodies';
import { decompose } from '../../../core/model/nodes/transform';
import { worldMatrixOf, type PlayContext } from '../../../core/runtime/context/play-context';
import { boxOf, instancesOf } from '../../../core/runtime/physics/parts';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import type { Animator } from '../../animation/model/animator';
import { animationsOf } from '../../animation/runtime/animations';
import { effectOf } from '../../sound/model/effects';
import { cuesOf } from '../../sound/runtime';
import type { Walker } from '../../walker/runtime/walker';
import { timingOf } from '../model/devices';
import { frameSlabs } from '../model/frame';
import { approached, AT_REST, poseAt, triggered, type State, type Timing } from '../model/state';
import type { Fitting } from './fittings';
import { FollowingBoxes } from './following-boxes';

/** In meters: the range of a proximity trigger, and how far a click may miss a mesh's box. */
const [PROXIMITY_RANGE, CLICK_TOLERANCE] = [1.5, 0.1];
/** The least time between two knocks, in seconds. */
const KNOCK_COOLDOWN = 0.8;

/** Runs one device during Play. */
export class Mechanism {
  private readonly timing: Timing;
  private readonly animator: Animator;
  /** The device's bounds at rest, in the root's frame. */
  private readonly bounds: Box3;
  private readonly bodies: FollowingBoxes[] = [];
  private state = AT_REST;
  private shown: { clip: AnimationClip; action: AnimationAction } | undefined;
  private isNear = false;
  private lastKnock = -Infinity;

  constructor(
    private readonly play: PlayContext,
    readonly fitting: Fitting,
  ) {
    const { actor, device } = fitting;
    this.timing = timingOf(device);
    this.animator = animationsOf(play).newAnimator(actor, device.root);
    this.pose(0);
    this.bounds = unionOf(meshBoxes(device.root, new Matrix4(), []));
  }

  /** @returns The bodies of the moving parts. */
  addColliders(physics: PhysicsWorld): FollowingBoxes[] {
    const { actor, device, movingParts, colliders } = this.fitting;
    const { format } = this.play.graph;
    const above = this.play.parentOf(actor)?.node;
    const context = above && bodyNodeOf(format, above);
    // On a body that can move, the colliders would push that body without end.
    const stopsBodies = !context || !canMove(format, context);
    const add = (object: Object3D, boxes: Box3[]): FollowingBoxes[] => {
      if (!boxes.length) return [];
      const body = new FollowingBoxes(physics, object, boxes, stopsBodies);
      physics.solids.add(body.rigid, actor);
      this.bodies.push(body);
      return [body];
    };
    const boundsOfPart = (part: Object3D, matrix: Matrix4): Box3[] =>
      [unionOf(meshBoxes(part, matrix, movingParts))].filter((box) => !box.isEmpty());
    if (colliders === 'follow') {
      // The rules are in meters, but a door that was enlarged keeps its opening, however deep its frame has become.
      const world = worldMatrixOf(device.root);
      const shrunk = new Vector3(...decompose(world.elements).scale).clampScalar(-1, 1);
      const scale = new Matrix4().makeScale(...shrunk.toArray());
      const fromWorld = scale.clone().multiply(world.invert());
      const holes = movingParts.flatMap((part) => boundsOfPart(part, worldMatrixOf(part).premultiply(fromWorld)));
      const slabs = frameSlabs(meshBoxes(device.root, scale, movingParts), holes);
      const unscale = scale.clone().invert();
      add(
        device.root,
        slabs.map((slab) => slab.applyMatrix4(unscale)),
      );
    }
    return movingParts.flatMap((part) => add(part, boundsOfPart(part, new Matrix4())));
  }

  /** Whether a point of the world is on one of its meshes' boxes, as they stand now. */
  holds(point: Vector3): boolean {
    const { root } = this.fitting.device;
    return meshBoxes(root, worldMatrixOf(root), []).some((box) => box.distanceToPoint(point) < CLICK_TOLERANCE);
  }

  trigger(): void {
    this.setState(triggered(this.timing, this.state, this.play.clock.simTime));
  }

  knock(): void {
    const { simTime } = this.play.clock;
    if (simTime - this.lastKnock < KNOCK_COOLDOWN) return;
    this.lastKnock = simTime;
    this.trigger();
  }

  watch(walker: Walker): void {
    const body = walker.pointAt(this.nearestTo(walker.feet).y);
    const isNear = this.nearestTo(body).distanceTo(body) <= PROXIMITY_RANGE;
    if (isNear !== this.isNear) this.setState(approached(this.timing, this.state, this.play.clock.simTime, isNear));
    this.isNear = isNear;
  }

  pose(now: number): void {
    const { isClosing, time } = poseAt(this.timing, this.state, now);
    const { clip: opening, closeClip } = this.fitting.device;
    const clip = isClosing ? closeClip : opening;
    if (!clip || (clip === this.shown?.clip && time === this.shown.action.time)) return;
    if (clip !== this.shown?.clip) {
      this.shown?.action.stop();
      this.shown = { clip, action: this.animator.play(clip, { loop: false, speed: 0 }) };
    }
    this.shown.action.time = time;
    this.animator.advance(0);
  }

  moveColliders(): void {
    for (const body of this.bodies) body.follow(this.play.isInScene(this.fitting.actor));
  }

  private nearestTo(point: Vector3): Vector3 {
    const world = worldMatrixOf(this.fitting.device.root);
    const local = point.clone().applyMatrix4(world.clone().invert());
    return this.bounds.clampPoint(local, new Vector3()).applyMatrix4(world);
  }

  private setState(state: State): void {
    const { actor, device } = this.fitting;
    if (state === this.state || !device.clip || !this.play.isInScene(actor)) return;
    this.state = state;
    const effect = effectOf(device.behavior);
    if (effect) cuesOf(this.play).push({ kind: 'effect', node: actor.node!.handle, effect });
  }
}

const unionOf = (boxes: Box3[]): Box3 => boxes.reduce((all, box) => all.union(box), new Box3());

/** The bounds of each mesh from `object` down, apart from `others`. `matrix` places `object`. */
function meshBoxes(object: Object3D, matrix: Matrix4, others: readonly Object3D[]): Box3[] {
  const own = instancesOf(object, matrix).map(boxOf);
  const below = object.children.filter((child) => child.visible && !others.includes(child));
  for (const child of below) if (child.matrixAutoUpdate) child.updateMatrix();
  return [
    ...own.filter(({ min, max }) => [...min, ...max].every(Number.isFinite)),
    ...below.flatMap((child) => meshBoxes(child, matrix.clone().multiply(child.matrix), others)),
  ];
}
