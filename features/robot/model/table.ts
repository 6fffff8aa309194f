// `threeppRobot`, the joint table on a robot's root, with which it poses without its URDF.
import type { Json, JsonObject } from '../../../core/document/json';
import { asList, asNumber, asNumbers, asObject, asString, isObject, memberOf } from '../../../core/document/json';
import { nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import type { Vec3 } from '../../../core/model/nodes/transform';

/** In N·m or N, rad/s or m/s, N·m·s/rad or N·s/m, and N·m or N. Each is absent where the URDF gives none, or zero. */
const JOINT_DYNAMICS = ['effort', 'velocity', 'damping', 'friction'] as const;
export type JointDynamics = Partial<Record<(typeof JOINT_DYNAMICS)[number], number>>;

/** A table without this `version` lacks the dynamics, the freedoms and the products of inertia. */
export const TABLE_VERSION = 2;

export type JointRule = JointDynamics & {
  name: string;
  type: 'revolute' | 'prismatic' | 'fixed';
  /** threepp has no planar or floating joints, so their `type` is `fixed` and only a simulation moves them. */
  freedom?: 'planar' | 'floating';
  axis: Vec3;
  /** The names that the URDF gives its links. */
  parent: string;
  child: string;
  limit?: [number, number];
  /** Where the joint's node is at zero: a position and a quaternion. */
  rest: number[];
  mimic?: { joint: string; multiplier: number; offset: number };
};

export type Inertial = {
  mass: number;
  /** The center of mass and the axes of `moments`: a position and a quaternion. */
  origin: number[];
  moments: Vec3;
  /** The tensor's xy, xz and yz. */
  products?: Vec3;
};

export interface RobotJoint<N> extends JointRule {
  /** Absent once it has been deleted, or taken out of the robot. */
  node?: N;
  /** In radians or meters. */
  value: number;
}

export interface RobotLink<N> {
  name: string;
  node: N;
  inertial?: Inertial;
}

/** A joint table whose uuids have been resolved, to nodes in the editor and to actors in Play. */
export interface Robot<N> {
  root: N;
  links: RobotLink<N>[];
  joints: RobotJoint<N>[];
  endEffector: string;
}

export const tableOf = ({ value }: Node): JsonObject | undefined =>
  isObject(value.threeppRobot) ? value.threeppRobot : undefined;

/** Whether Play has to read a robot's URDF, for what its table lacks. */
export const needsDescription = (table: JsonObject | undefined, isSimulated: boolean): boolean =>
  !table || (isSimulated && asNumber(table.version, 1) < TABLE_VERSION);

/** It has a joint table, or names the URDF that one can be made from. */
export function isRobot(format: Format, node: Node): boolean {
  return format.kind === 'scene' && Boolean(tableOf(node) ?? asString(format.entryOf(node, 'urdf')));
}

/** The node itself if it is a robot, or else the nearest one above it. */
export function robotAbove(format: Format, node: Node | undefined): Node | undefined {
  return !node || isRobot(format, node) ? node : robotAbove(format, format.parentOf(node));
}

/** The degrees of freedom, in the order of `jointValues`. */
export const movingJoints = <J extends JointRule>({ joints }: { joints: J[] }): J[] =>
  joints.filter(({ type }) => type !== 'fixed');

export function storedValues(format: Format, root: Node): number[] {
  const text = asString(format.entryOf(root, 'jointValues'));
  return text ? text.split(',').map((item) => asNumber(Number.parseFloat(item), 0)) : [];
}

export function robotOf(format: Format, root: Node, table = tableOf(root)): Robot<Node> | undefined {
  if (!table) return undefined;
  const nodes = new Map(
    nodesUnder(format, root)
      .slice(1)
      .reverse()
      .map((node) => [format.idOf(node), node]),
  );
  const robot = resolved(root, table, (uuid) => nodes.get(uuid), format);
  // threepp poses a robot by `jointValues`, so those win where a hand has made the two differ.
  const stored = storedValues(format, root);
  movingJoints(robot).forEach((joint, i) => {
    if (Math.abs((stored[i] ?? joint.value) - joint.value) > 1e-6) joint.value = stored[i]!;
  });
  return robot;
}

export function resolved<N>(
  root: N,
  table: JsonObject,
  find: (uuid: string) => N | undefined,
  tree: { nameOf(node: N): string; parentOf(node: N): N | undefined },
): Robot<N> {
  const joints = asList(table.joints).map((entry) => jointOf(asObject(entry), find));
  const links = asList(table.links).flatMap((uuid) => {
    const node = find(asString(uuid));
    if (!node) return [];
    // The URDF's name comes from the joints, since the node may have been renamed.
    const name =
      joints.find((joint) => joint.node && joint.node === tree.parentOf(node))?.child ??
      joints.find((joint) => joint.node && tree.parentOf(joint.node) === node)?.parent ??
      tree.nameOf(node);
    return [{ name, node, inertial: inertialOf(memberOf(table.inertials, name)) }];
  });
  return { root, links, joints, endEffector: asString(table.endEffector) };
}

function jointOf<N>(entry: JsonObject, find: (uuid: string) => N | undefined): RobotJoint<N> {
  const axis = asNumbers(entry.axis, 3)?.slice(0, 3) ?? [];
  const length = Math.hypot(...axis);
  const [lower, upper] = asNumbers(entry.limit, 2) ?? [];
  const { joint, multiplier, offset } = asObject(entry.mimic);
  return {
    node: find(asString(entry.node)),
    name: asString(entry.name),
    type: entry.type === 'revolute' || entry.type === 'prismatic' ? entry.type : 'fixed',
    freedom: entry.freedom === 'planar' || entry.freedom === 'floating' ? entry.freedom : undefined,
    ...dynamicsOf(entry),
    axis: length ? (axis.map((part) => part / length) as Vec3) : [1, 0, 0],
    parent: asString(entry.parent),
    child: asString(entry.child),
    limit: lower! <= upper! ? [lower!, upper!] : undefined,
    rest: asNumbers(entry.rest, 7) ?? [0, 0, 0, 0, 0, 0, 1],
    mimic: joint
      ? { joint: asString(joint), multiplier: asNumber(multiplier, 1), offset: asNumber(offset, 0) }
      : undefined,
    value: asNumber(entry.value, 0),
  };
}

export function dynamicsOf(joint: JsonObject): JointDynamics {
  return Object.fromEntries(
    JOINT_DYNAMICS.flatMap((key) => (asNumber(joint[key], 0) > 0 ? [[key, joint[key] as number]] : [])),
  );
}

function inertialOf(entry: Json | undefined): Inertial | undefined {
  const { mass, origin, moments, products } = asObject(entry);
  if (!(asNumber(mass, 0) > 0)) return undefined;
  return {
    mass: mass as number,
    origin: asNumbers(origin, 7) ?? [0, 0, 0, 0, 0, 0, 1],
    moments: (asNumbers(moments, 3) ?? [0, 0, 0]) as Vec3,
    products: asNumbers(products, 3) as Vec3 | undefined,
  };
}

export const isCollider = (format: Format, node: Node): boolean => format.entryOf(node, 'collider') === true;

/** The collider nodes of this robot, and not of another that it carries. */
export function collidersOf(format: Format, node: Node): Node[] {
  return format
    .childrenOf(node)
    .flatMap((child) =>
      isCollider(format, child) ? [child] : isRobot(format, child) ? [] : collidersOf(format, child),
    );
}

export function isLink(format: Format, node: Node): boolean {
  const root = robotAbove(format, node);
  return Boolean(root) && asList(tableOf(root!)?.links).includes(format.idOf(node));
}

/** The node itself if it is a robot's link, or else the nearest one above it. */
export function linkAbove(format: Format, node: Node | undefined): Node | undefined {
  return !node || isLink(format, node) ? node : linkAbove(format, format.parentOf(node));
}
