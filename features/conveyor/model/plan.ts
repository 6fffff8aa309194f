// All that a conveyor's shape depends on, in the conveyor's own space.
import type { Vec3 } from '../../../core/model/nodes/transform';

export type Deck = 'flat' | 'rollers' | 'cleats';

export type Waypoint = {
  at: Vec3;
  radius: number;
  /** The surface from this waypoint to the next. */
  deck: Deck;
};

export type WallPlan = { height: number; points: Vec3[] };

export type Plan = {
  waypoints: Waypoint[];
  walls: WallPlan[];
  width: number;
  smooth: boolean;
  samples: number;
  separator: boolean;
  wallHeight: number;
  rollerRadius: number;
  cleatHeight: number;
  cleatSpacing: number;
  frame: boolean;
};
