// Moves what is about to be placed out of the surface that was hit, and out of whatever stands near it.
import { Box3, MathUtils, Matrix4, Quaternion, Ray, Triangle, Vector3 } from 'three';
import type { Node } from '../../../core/model/nodes/format';
import type { Pose } from '../../../core/model/nodes/transform';
import type { Hit, NodeTest, View } from '../../../viewer/view';
import { isKitPiece } from './kit-pieces';

/** The least that the normal of a floor or a hillside points up. */
export const WALKABLE = 0.5;
/** In meters. Anything lower, such as a floor tile or a sill, is neither a wall nor in the way. */
const STEP_HEIGHT = 0.1;
/** The sine of the tilt below which a surface is a floor or a ceiling, whatever lies beside it. */
const MIN_TILT = 0.5;
/** In meters. A tilted surface that is narrower carries nothing. */
const LEDGE_WIDTH = 0.05;
/** Of a model's height. So much may lie below its origin on purpose, as roots and foundations do. */
const MAX_BURIED_SHARE = 0.2;
/** In meters. Surfaces that only touch do not overlap. */
const SKIN = 0.001;
/** In meters, beyond the model's own size: how far it may move aside. */
const EXTRA_REACH = 1;
const [RINGS, DIRECTIONS, BISECTIONS] = [12, 16, 12];

type Surroundings = Pick<View, 'cast' | 'trianglesIn'>;

/** Where the user pointed. */
export interface Target {
  /** Before any snapping. Nothing, for the plane of the grid. */
  hit?: Hit;
  /** On the plane of the grid, before any snapping. */
  pointer?: Vector3;
  /** Of the grid that the pose has been snapped to, in meters. */
  step?: number;
}

/** Terrain and water are not obstacles: a model stands on one and in the other. */
const isNoObstacle = ({ kind }: Node): boolean => kind === 'terrain' || kind === 'water' || kind === 'river';

/**
 * The nearest pose in which a model's box is on or against what was hit, and inside nothing. With no such room nearby it stays.
 * A snapped piece of a kit keeps its grid point, because such pieces interlock. A snapped prop takes the nearest free one.
 * @param bounds Of the model at the origin.
 */
export function restingPose(view: Surroundings, bounds: Box3, pose: Pose, { hit, pointer, step = 0 }: Target): Pose {
  const body = new Body(view, bounds, pose);
  // A model that lies far from its origin has the coordinates of a larger whole.
  if (bounds.isEmpty() || body.box.distanceToPoint(new Vector3()) > body.size) return pose;
  const normal = hit?.normal ?? body.up;
  const front = (hit?.point ?? pointer ?? body.position).clone().addScaledVector(normal, 2 * SKIN);
  // A bevel on a stone faces up, but it is part of the wall: the ground just before it lies far below.
  const level = normal.clone().projectOnPlane(body.up);
  const outward = level.length() > MIN_TILT ? level.normalize() : normal;
  const isDrop = (): boolean => body.dropFrom(front.clone().addScaledVector(outward, LEDGE_WIDTH)) > STEP_HEIGHT;
  const isWall = hit?.node.kind !== 'terrain' && outward.dot(body.up) < WALKABLE && isDrop();
  if (isWall) body.leanOn(front, outward, step);
  else if (hit) body.position.addScaledVector(body.up, -body.foot);
  const isBlocked = (part: Box3): boolean => !body.with(part).hasRoom(front, hit?.node, step);
  if (!step || !isKitPiece(body.box, step, isBlocked)) body.moveAside(front, hit?.node, step > 0 || !isWall, step);
  return { ...pose, position: body.position.toArray() };
}

/** As `restingPose`, for a model that must not move aside. Nothing, if it would be inside something. */
export function restingPoseOn(
  view: Surroundings,
  bounds: Box3,
  pose: Pose,
  ground?: Node,
  skips?: NodeTest,
): Pose | undefined {
  if (bounds.isEmpty()) return pose;
  const body = new Body(view, bounds, pose);
  if (ground) body.position.addScaledVector(body.up, -body.foot);
  const hasRoom = body.obstaclesWithin(0, ground, skips).admit(new Vector3());
  return hasRoom ? { ...pose, position: body.position.toArray() } : undefined;
}

/** A model's box in the world. */
class Body {
  readonly position: Vector3;
  readonly up: Vector3;
  /** Scaled, in the model's own axes. */
  readonly box: Box3;
  readonly size: number;
  /** The height in `box` that belongs on the ground. */
  readonly foot: number;
  private readonly turn: Quaternion;

  constructor(
    private readonly view: Surroundings,
    bounds: Box3,
    { position, quaternion, scale }: Pose,
  ) {
    [this.position, this.turn] = [new Vector3(...position), new Quaternion(...quaternion)];
    this.up = new Vector3(0, 1, 0).applyQuaternion(this.turn);
    const { min, max } = (this.box = bounds.clone().applyMatrix4(new Matrix4().makeScale(...scale)));
    this.size = min.distanceTo(max);
    this.foot = -min.y > MAX_BURIED_SHARE * (max.y - min.y) ? min.y : 0;
  }

  dropFrom(point: Vector3): number {
    return this.view.cast(new Ray(point, this.up.clone().negate()))?.point.distanceTo(point) ?? Infinity;
  }

  /** Puts it against a wall or a ceiling. With a `step`, it stands on the ground at the first grid point that is clear of that. */
  leanOn(front: Vector3, normal: Vector3, step: number): void {
    const { position, box, up } = this;
    const own = normal.clone().applyQuaternion(this.turn.clone().invert());
    const deepest = new Vector3(
      ...[0, 1, 2].map((axis) => (own.getComponent(axis) > 0 ? box.min : box.max).getComponent(axis)),
    );
    position.copy(front).addScaledVector(normal, -deepest.dot(own) - 2 * SKIN);
    for (const axis of step ? (['x', 'z'] as const) : []) {
      const [steps, outward] = [position[axis] / step, Math.abs(normal[axis]) > 0.3 ? Math.sign(normal[axis]) : 0];
      position[axis] = step * (outward ? outward * Math.ceil(outward * steps - SKIN) : Math.round(steps));
    }
    const clearance = this.dropFrom(position.clone().addScaledVector(normal, LEDGE_WIDTH)) + this.foot;
    if (clearance < 0 || (step && clearance < Infinity)) position.addScaledVector(up, -clearance);
  }

  /** Another box in the same place and axes. */
  with(box: Box3): Body {
    const pose: Pose = { position: this.position.toArray(), quaternion: this.turn.toArray(), scale: [1, 1, 1] };
    return new Body(this.view, box, pose);
  }

  /** Snapping can also put it wholly inside a thick wall or behind a thin one, out of sight of `start`. */
  hasRoom(start: Vector3, ground: Node | undefined, step: number): boolean {
    const obstacles = this.obstaclesWithin(step, ground);
    return obstacles.admit(new Vector3()) && (!step || obstacles.isInSight(this.toOwn(start), new Vector3()));
  }

  /**
   * @param start A point in the open, from which the new place must be in sight.
   * @param stands It then finds the ground again.
   * @param step It moves by whole steps of this grid.
   */
  moveAside(start: Vector3, ground: Node | undefined, stands: boolean, step = 0): void {
    if (this.hasRoom(start, ground, step)) return;
    const reach = this.size + EXTRA_REACH;
    const obstacles = this.obstaclesWithin(reach + step, ground);
    const eye = this.toOwn(start);
    const isFree = (shift: Vector3): boolean => obstacles.admit(shift) && obstacles.isInSight(eye, shift);
    const room = obstacles.nearestRoom(isFree, reach);
    const shift = room && step ? this.gridShiftsRound(room, step).find(isFree) : room;
    if (!shift) return;
    const level = this.position.add(shift.applyQuaternion(this.turn)).clone();
    const top = Math.max(this.box.max.y, STEP_HEIGHT);
    const drop = this.dropFrom(level.clone().addScaledVector(this.up, top)) - top + this.foot;
    if (!stands || Math.abs(drop) > reach) return;
    this.position.addScaledVector(this.up, -drop);
    if (drop > 0 && !this.obstaclesWithin(0, ground).admit(new Vector3())) this.position.copy(level);
  }

  obstaclesWithin(reach: number, ground: Node | undefined, skips?: NodeTest): Obstacles {
    const solid = this.box.clone().expandByScalar(-Math.min(SKIN, this.size / 1000));
    solid.min.y = this.foot + Math.max(SKIN, Math.min(STEP_HEIGHT, MAX_BURIED_SHARE * (solid.max.y - this.foot)));
    solid.min.y = Math.max(solid.min.y, this.box.min.y + SKIN);
    solid.max.max(solid.min);
    const near = solid.clone().expandByVector(new Vector3(reach, 0, reach));
    const [toOwn, triangles, normal] = [this.frame().invert(), [] as Triangle[], new Vector3()];
    const isSkipped: NodeTest = (node) => isNoObstacle(node) || Boolean(skips?.(node));
    this.view.trianglesIn(near.clone().applyMatrix4(this.frame()), isSkipped, (triangle, node) => {
      const own = new Triangle(
        ...[triangle.a, triangle.b, triangle.c].map((corner) => corner.clone().applyMatrix4(toOwn)),
      );
      // Ground that slopes up into the box is still the ground.
      if (node !== ground || Math.abs(own.getNormal(normal).y) < WALKABLE) triangles.push(own);
    });
    return new Obstacles(solid, triangles);
  }

  /** The corners of the grid's cell that a shift ends in, nearest first. All are in the model's own axes. */
  private gridShiftsRound(shift: Vector3, step: number): Vector3[] {
    const { x, z } = shift.clone().applyQuaternion(this.turn);
    const round = (value: number): number[] => [Math.floor, Math.ceil].map((whole) => step * whole(value / step));
    return round(x)
      .flatMap((x) => round(z).map((z) => new Vector3(x, 0, z).applyQuaternion(this.turn.clone().invert())))
      .sort((a, b) => a.length() - b.length());
  }

  private toOwn(point: Vector3): Vector3 {
    return point.clone().applyMatrix4(this.frame().invert());
  }

  private frame(): Matrix4 {
    return new Matrix4().makeRotationFromQuaternion(this.turn).setPosition(this.position);
  }
}

/** The triangles round a box, in that box's own axes. */
class Obstacles {
  private readonly extents: Box3[];

  constructor(
    private readonly box: Box3,
    private readonly triangles: readonly Triangle[],
  ) {
    this.extents = triangles.map(({ a, b, c }) => new Box3().setFromPoints([a, b, c]));
  }

  admit(shift: Vector3): boolean {
    const box = this.box.clone().translate(shift);
    return !this.triangles.some(
      (triangle, i) => box.intersectsBox(this.extents[i]!) && box.intersectsTriangle(triangle),
    );
  }

  /** A level shift. It tries ever wider rings, and slides back from the first ring that has room until the box touches. */
  nearestRoom(isFree: (shift: Vector3) => boolean, reach: number): Vector3 | undefined {
    for (let ring = 1; ring <= RINGS; ring++) {
      const shifts = Array.from({ length: DIRECTIONS }, (_, i) =>
        new Vector3().setFromCylindricalCoords(reach * (ring / RINGS) ** 2, (2 * Math.PI * i) / DIRECTIONS, 0),
      );
      const rooms = shifts.filter(isFree).map((shift) => slidBack(shift, isFree));
      if (rooms.length) return rooms.reduce((best, each) => (each.length() < best.length() - SKIN ? each : best));
    }
    return undefined;
  }

  /** Otherwise the box would be beyond a wall, or wholly inside something. */
  isInSight(start: Vector3, shift: Vector3): boolean {
    const eye = start.clone().setY(MathUtils.clamp(start.y, this.box.min.y, this.box.max.y));
    const middle = this.box.getCenter(new Vector3()).add(shift).setY(eye.y);
    const [sight, point] = [new Ray(eye, middle.clone().sub(eye).normalize()), new Vector3()];
    return !this.triangles.some(({ a, b, c }) => {
      const distance = sight.intersectTriangle(a, b, c, false, point)?.distanceTo(eye) ?? Infinity;
      return distance > SKIN && distance < middle.distanceTo(eye);
    });
  }
}

function slidBack(shift: Vector3, isFree: (shift: Vector3) => boolean): Vector3 {
  for (const axis of ['x', 'z'] as const) {
    let [free, blocked] = [shift[axis], 0];
    for (let i = 0; i < BISECTIONS && free !== blocked; i++) {
      shift[axis] = i ? (free + blocked) / 2 : 0;
      if (isFree(shift)) free = shift[axis];
      else blocked = shift[axis];
    }
    shift[axis] = free;
  }
  return shift;
}

/** Where something was dropped in the viewport. */
export interface Spot extends Target {
  point: Vector3;
  node?: Node;
}
