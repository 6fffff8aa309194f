// A conveyor's settings, which lie on its node, its waypoints and its walls, and the plan that they add up to.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { entriesOf } from '../../../core/model/components/component';
import { defineContent, wordToggle } from '../../../core/model/components/content';
import { choice, integer, number, type Values } from '../../../core/model/components/fields';
import type { Format, Node } from '../../../core/model/nodes/format';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { cornersOf, type Corner } from './corners';
import { distinctWaypoints } from './path';

export const PARTS_TAG = 'conveyorDerived';
const isBelt = ({ separator }: Values): boolean => !separator;
const size = (label: string, initial: number, min: number, max: number, step: number) =>
  ({ label, default: initial, min, max, step, unit: 'm' }) as const;

export const conveyorSettings = defineContent({
  key: 'conveyor',
  needs: () => ['play', 'physics'],
  isUncheckedInPlay: true,
  label: 'Conveyor',
  icon: 'conveyor',
  fields: {
    width: number({ ...size('Width', 0.6, 0.05, 100, 0.05), shown: isBelt }),
    speed: number({
      ...{ label: 'Speed', default: 0.6, min: -100, max: 100, step: 0.1, unit: 'm/s', shown: isBelt },
      hint: 'Of the surface. At 0 it stands still',
    }),
    reverse: wordToggle({
      label: 'Reverse',
      default: false,
      hint: 'Runs from the last waypoint to the first',
      shown: isBelt,
    }),
    smooth: wordToggle({
      label: 'Smooth',
      default: true,
      hint: 'Curves through the waypoints, unless one has a corner radius',
    }),
    separator: wordToggle({ label: 'Separator', default: false, hint: 'A guide wall along the path, and no belt' }),
    wallHeight: number({ ...size('Wall height', 0.5, 0.05, 100, 0.05), shown: (values) => !isBelt(values) }),
    rollerRadius: number({
      ...size('Roller radius', 0.05, 0.01, 10, 0.01),
      hint: 'Where a waypoint asks for rollers',
      shown: isBelt,
    }),
    cleatHeight: number({
      ...size('Cleat height', 0.15, 0.01, 10, 0.01),
      hint: 'Where a waypoint asks for cleats',
      shown: isBelt,
    }),
    cleatSpacing: number({ ...size('Cleat spacing', 0.6, 0.05, 1000, 0.05), shown: isBelt }),
    samples: integer({
      label: 'Samples',
      default: 12,
      min: 2,
      max: 64,
      hint: 'Steps between waypoints, or in a quarter turn',
    }),
    frame: wordToggle({
      label: 'Frame',
      default: true,
      hint: 'Rails, legs and drums, which are only drawn',
      shown: isBelt,
    }),
  },
});

export const waypointSettings = defineContent({
  key: 'conveyorWp',
  isUncheckedInPlay: true,
  label: 'Conveyor Waypoint',
  icon: 'conveyor',
  fields: {
    radius: number({
      ...size('Corner radius', 0, 0, 1e5, 0.1),
      hint: 'Rounds the corner with an arc. 0 leaves it as it is',
    }),
    seg: choice({
      label: 'Surface',
      default: 'flat',
      options: { flat: 'Flat belt', rollers: 'Rollers', cleats: 'Cleats' },
      hint: 'From this waypoint to the next',
    }),
  },
});

export const wallSettings = defineContent({
  key: 'conveyorWall',
  isUncheckedInPlay: true,
  label: 'Conveyor Wall',
  icon: 'conveyor',
  fields: { height: number(size('Height', 0.25, 0.02, 100, 0.05)) },
});

export type Deck = 'flat' | 'rollers' | 'cleats';

export type Waypoint = {
  at: Vec3;
  radius: number;
  /** The surface from this waypoint to the next. */
  deck: Deck;
};

export type WallPlan = { height: number; points: Vec3[] };

/** All that a conveyor's shape depends on, in the conveyor's own space. */
export type Plan = Omit<ReturnType<typeof conveyorSettings.read>, 'speed' | 'reverse'> & {
  waypoints: Waypoint[];
  walls: WallPlan[];
};

/** A node's own matrix. The default reads the document, which does not follow a drag. */
export type MatrixOf = (node: Node) => readonly number[];

const isWall = (format: Format, node: Node): boolean => wallSettings.isOn(entriesOf(format, node));

const wallsOf = (format: Format, conveyor: Node): Node[] =>
  format.childrenOf(conveyor).filter((child) => isWall(format, child));

export const waypointsOf = (format: Format, conveyor: Node): Node[] =>
  format
    .childrenOf(conveyor)
    .filter((child) => format.entryOf(child, PARTS_TAG) === undefined && !isWall(format, child));

/** The conveyor that a node is a child of. */
export function conveyorAbove(format: Format, node: Node): Node | undefined {
  const parent = format.parentOf(node);
  return parent && conveyorSettings.isOn(entriesOf(format, parent)) ? parent : undefined;
}

export function planOf(format: Format, conveyor: Node, matrixOf: MatrixOf = (node) => format.matrixOf(node)): Plan {
  const { width, smooth, samples, separator, wallHeight, rollerRadius, cleatHeight, cleatSpacing, frame } =
    conveyorSettings.usable(entriesOf(format, conveyor));
  const shape = { width, smooth, samples, separator, wallHeight, rollerRadius, cleatHeight, cleatSpacing, frame };
  const waypoints = waypointsOf(format, conveyor).map((node) => {
    const { radius, seg } = waypointSettings.usable(entriesOf(format, node));
    return { at: matrixOf(node).slice(12, 15) as Vec3, radius, deck: seg };
  });
  return { ...shape, waypoints, walls: wallsOf(format, conveyor).map((wall) => wallPlanOf(format, wall, matrixOf)) };
}

export function wallPlanOf(format: Format, wall: Node, matrixOf: MatrixOf = (node) => format.matrixOf(node)): WallPlan {
  const matrix = new Matrix4().fromArray(matrixOf(wall));
  const points = format
    .childrenOf(wall)
    .map((point) => new Vector3().fromArray(matrixOf(point), 12).applyMatrix4(matrix).toArray());
  return { height: wallSettings.usable(entriesOf(format, wall)).height, points };
}

/** In the conveyor's space. Nothing where the node is no waypoint, or the path does not turn at it. */
export function cornerAt(format: Format, node: Node, matrixOf?: MatrixOf): Corner | undefined {
  const conveyor = conveyorAbove(format, node);
  if (!conveyor) return undefined;
  const { waypoints } = planOf(format, conveyor, matrixOf);
  const used = distinctWaypoints(waypoints);
  return cornersOf(used)[used.indexOf(waypoints[waypointsOf(format, conveyor).indexOf(node)]!)];
}
