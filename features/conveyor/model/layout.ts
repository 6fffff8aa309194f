// Where a conveyor's belts, rollers, cleats and walls are.
import { clamp } from 'three/src/math/MathUtils.js';
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { isUsable, Path, stationsThrough, type Place, type Span, type Station } from './path';
import type { Deck, Plan, WallPlan } from './settings';

export const [MAX_ROLLERS, MAX_CLEATS] = [1000, 500];
export const [CLEAT_THICKNESS, WALL_THICKNESS] = [0.04, 0.04];
/** The distance between two rollers' axles, in radii. */
const ROLLER_PITCH = 2.15;
const onDeck = new Matrix4();

/** A sequence of adjacent spans. */
export interface Run {
  spans: Span[];
  start: number;
  length: number;
}

export interface Cleat {
  run: Run;
  /** How far into the run it is at rest. */
  offset: number;
}

export interface Wall {
  stations: Station[];
  height: number;
}

export class Layout {
  readonly path: Path;
  readonly belts: Run[];
  /** The middle of each roller's axle. */
  readonly rollers: Place[];
  readonly cleats: Cleat[];
  readonly walls: Wall[];
  /** As in the plan, but raised where that would exceed `MAX_ROLLERS` or `MAX_CLEATS`. */
  readonly rollerRadius: number;
  readonly cleatSpacing: number;

  constructor(readonly plan: Plan) {
    const path = (this.path = new Path(plan));
    const runs = (...decks: Deck[]): Run[] => (plan.separator ? [] : runsOf(path, decks));
    const total = (each: Run[]): number => each.reduce((sum, { length }) => sum + length, 0);
    const [beds, tracks] = [runs('rollers'), runs('cleats')];
    this.belts = runs('flat', 'cleats');

    this.rollerRadius = Math.max(plan.rollerRadius, total(beds) / (ROLLER_PITCH * MAX_ROLLERS));
    const pitch = ROLLER_PITCH * this.rollerRadius;
    this.rollers = beds.flatMap(({ start, length }) =>
      spread(length / pitch, (i) => sunk(path.placeAt(start + Math.min(i * pitch, length)), this.rollerRadius)),
    );

    this.cleatSpacing = Math.max(plan.cleatSpacing, total(tracks) / MAX_CLEATS);
    this.cleats = tracks.flatMap((run) =>
      spread(run.length / this.cleatSpacing, (i, count) => ({ run, offset: (i * run.length) / count })),
    );

    const own = plan.separator ? [{ stations: path.stations, height: plan.wallHeight }] : [];
    const attached = path.spans.length ? plan.walls.map((wall) => this.wallOf(wall)) : [];
    this.walls = [...own, ...attached].filter(({ stations }) => stations.length > 1);
  }

  /** How far from the middle a wall stands when it is on the edge. */
  get edge(): number {
    return (this.plan.width + WALL_THICKNESS) / 2;
  }

  /** How far along the path a cleat is, once the belt has gone `travel` meters. */
  distanceOf({ run, offset }: Cleat, travel: number): number {
    return run.start + ((((offset + travel) % run.length) + run.length) % run.length);
  }

  /** The pose of a cleat's center, with X along the belt. Near each end of its run it folds flat, toward the middle. */
  cleatPose({ start, length }: Run, distance: number): Matrix4 {
    const { cleatHeight } = this.plan;
    const toEnd = Math.min(distance - start, start + length - distance);
    const fold = Math.max(0, 1 - toEnd / Math.min(2 * cleatHeight, length / 2));
    const lean = ((distance - start < length / 2 ? -fold : fold) * Math.PI) / 2;
    const [half, depth] = [cleatHeight / 2, 0.6 * CLEAT_THICKNESS * fold];
    onDeck.makeRotationZ(lean).setPosition(-half * Math.sin(lean), half * Math.cos(lean) - depth, 0);
    return poseOf(this.path.placeAt(distance)).multiply(onDeck);
  }

  /** Each point is a distance along the path and an offset from it, and between points both are blended. */
  wallOf({ points, height }: WallPlan): Wall {
    const { path, edge } = this;
    const marks = points.filter(isUsable).map((point) => {
      const { distance, offset } = path.locate(new Vector3(...point));
      return { distance, offset: clamp(offset, -edge, edge) };
    });
    const line = marks.flatMap((to, i) => {
      const from = marks[i - 1] ?? to;
      const shareAt = (distance: number): number => (distance - from.distance) / (to.distance - from.distance);
      const passed = path.stations.filter(({ distance }) => shareAt(distance) > 0 && shareAt(distance) < 1);
      if (to.distance < from.distance) passed.reverse();
      const end = path.placeAt(to.distance);
      return [
        ...passed.map(({ at, side, distance }) =>
          at.clone().addScaledVector(side, from.offset + (to.offset - from.offset) * shareAt(distance)),
        ),
        end.at.addScaledVector(end.side, to.offset),
      ];
    });
    return { stations: stationsThrough(line), height };
  }
}

/** The matrix of a place on the path, with X forward and Y up. */
export const poseOf = ({ at, forward, up, side }: Place): Matrix4 =>
  new Matrix4().makeBasis(forward, up, side).setPosition(at);

export const sunk = (place: Place, depth: number): Place => ({
  ...place,
  at: place.at.clone().addScaledVector(place.up, -depth),
});

/** Makes `wanted` items, rounded and at least one. `make` gets the middle of each item's interval: 0.5, 1.5 and so on. */
function spread<T>(wanted: number, make: (middle: number, count: number) => T): T[] {
  const count = Math.max(1, Math.round(wanted));
  return Array.from({ length: count }, (_, i) => make(i + 0.5, count));
}

function runsOf({ spans }: Path, decks: readonly Deck[]): Run[] {
  const runs: Run[] = [];
  for (const span of spans.filter(({ deck }) => decks.includes(deck))) {
    if (runs.at(-1)?.spans.at(-1)!.to !== span.from) runs.push({ spans: [], start: span.from.distance, length: 0 });
    const run = runs.at(-1)!;
    run.spans.push(span);
    run.length = span.to.distance - run.start;
  }
  return runs;
}
