import { counted } from '../../../core/compare/records/words';
import { entriesOf, type Component, type Entries } from '../../../core/model/components/component';
import type { Derivation } from '../../../core/model/components/derivation';
import { physics } from '../../../core/model/components/physics';
import type { ComponentContext } from '../../../core/model/components/traits';
import { labelOf, nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { worldMatrixOf } from '../../../core/model/nodes/placement';
import { Layout, MAX_CLEATS, MAX_ROLLERS } from './layout';
import { drawCorner, drawFlow, drawWall } from './overlay';
import { partsOf, ROLE_TAG } from './parts';
import { distinctWaypoints, isUsable, MAX_COORDINATE, Path } from './path';
import {
  conveyorAbove,
  conveyorSettings,
  cornerAt,
  PARTS_TAG,
  planOf,
  wallPlanOf,
  wallSettings,
  waypointSettings,
  waypointsOf,
  type Plan,
} from './settings';

/** In rad/s. A step turns a roller by less than half a turn, or PhysX would take it to go the other way. */
export const FASTEST_SPIN = 180;

const derive: Derivation<Plan> = {
  tag: PARTS_TAG,
  points: { name: 'Waypoint', of: waypointsOf },
  inputsOf: (format, node) => planOf(format, node),
  build: (plan) => ({
    parts: [{ name: 'Conveyor Parts', children: { tag: ROLE_TAG, parts: partsOf(new Layout(plan)) } }],
  }),
};

function diagnostics({ format, node, entries }: ComponentContext): string[] {
  if (format.kind !== 'scene') return ['A world has no waypoints, so a conveyor works only in a scene.'];
  const layout = new Layout(planOf(format, node));
  const { plan, path, rollers, rollerRadius, cleatSpacing } = layout;
  if (!path.spans.length)
    return ['A conveyor needs two waypoints in different places, so this one carries nothing. Add or move a waypoint.'];
  if (!worldMatrixOf(format, node).determinant())
    return ['It has a scale of 0, so it carries nothing. Give it a size.'];
  const usable = plan.waypoints.filter(({ at }) => isUsable(at));
  const body = nodesUnder(format, node).find((each) => physics.isOn(entriesOf(format, each)));
  const fastest = FASTEST_SPIN * rollerRadius;
  return [
    usable.length < plan.waypoints.length &&
      `A waypoint is more than ${MAX_COORDINATE / 1000} km away, and is passed over. Move or delete it.`,
    distinctWaypoints(usable).length < usable.length &&
      'Two neighboring waypoints are in the same place, and count as one. Move or delete one of them.',
    rollerRadius > plan.rollerRadius &&
      `It is held to ${MAX_ROLLERS} rollers, so their radius is ${rollerRadius.toFixed(3)} m. Raise the radius, or split the conveyor.`,
    cleatSpacing > plan.cleatSpacing &&
      `It is held to ${MAX_CLEATS} cleats, so they are ${cleatSpacing.toFixed(2)} m apart. Raise the spacing, or split the conveyor.`,
    rollers.length > 0 &&
      Math.abs(conveyorSettings.usable(entries).speed) > fastest &&
      `Its rollers reach only ${fastest.toFixed(1)} m/s. Raise their radius, or lower the speed.`,
    body !== undefined &&
      `A conveyor makes its own colliders, so the Physics of "${labelOf(format, body)}" is passed over. Remove it, and keep cargo outside the conveyor in the hierarchy.`,
  ].filter((diagnostic) => diagnostic !== false);
}

export const conveyor = {
  ...conveyorSettings,
  derive,
  overlay: drawFlow,
  overlaysFromBelow: true,
  lastingOverlay: 0xf2c14e,
  diagnostics,
  describe({ format, node }: ComponentContext): string {
    const plan = planOf(format, node);
    const { length } = new Path(plan);
    return counted(plan.waypoints.length, 'waypoint') + (length ? `, ${length.toFixed(2)} m long` : '');
  },
};

export const conveyorWaypoint: Component = {
  ...waypointSettings,
  overlay: drawCorner,
  isImplied(format: Format, node: Node): boolean {
    const owner = conveyorAbove(format, node);
    return owner !== undefined && waypointsOf(format, owner).includes(node);
  },
  /** Removes the entry when every field has its default. */
  setField(entries: Entries, name, value) {
    const changes = waypointSettings.setField(entries, name, value);
    const isPlain = changes.conveyorWp === waypointSettings.add(() => undefined).conveyorWp;
    return isPlain ? { conveyorWp: undefined } : changes;
  },
  describe({ format, node, entries }: ComponentContext): string {
    const [corner, { radius }] = [cornerAt(format, node), waypointSettings.usable(entries)];
    if (!corner) return 'The path has no corner to round here.';
    const turn = `A turn of ${Math.round(Math.abs((corner.turn * 180) / Math.PI))}°`;
    return `${turn}, ${radius > corner.radius ? 'held to' : 'with room for'} a radius of ${Math.floor(100 * corner.maxRadius + 1e-6) / 100} m`;
  },
};

export const conveyorWall: Component = {
  ...wallSettings,
  // Its mesh is among the conveyor's parts.
  derive: {
    points: { name: 'Point', of: (format, node) => format.childrenOf(node) },
    inputsOf: () => null,
    build: () => ({}),
  },
  overlay: drawWall,
  overlaysFromBelow: true,
  describe: ({ format, node }) => counted(format.childrenOf(node).length, 'point'),
  diagnostics({ format, node }) {
    const owner = conveyorAbove(format, node);
    if (!owner) return ['A wall follows the conveyor that it is a child of, and this one has none. Drag it into one.'];
    const layout = new Layout({ ...planOf(format, owner), walls: [] });
    if (!layout.path.spans.length || layout.wallOf(wallPlanOf(format, node)).stations.length > 1) return [];
    return [
      'A wall needs two points at different places on its conveyor, so this one is not built. Add or move a point.',
    ];
  },
};
