// Joint tables from a description: for an import, and for a file that has only the `urdf` reference.
import type { JsonObject } from '../../../core/document/json';
import { nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { withoutNoise } from '../../../core/model/nodes/transform';
import type { RobotDescription } from './description';
import { settledValues } from './kinematics';
import { dynamicsOf, movingJoints, storedValues, TABLE_VERSION, type JointRule } from './table';

/** Gives the uuid of a link's or a joint's node, if it has one. */
interface Uuids {
  link(name: string): string | undefined;
  joint(name: string): string | undefined;
}

export function newTable(description: RobotDescription, uuids: Uuids, stored: readonly number[] = []): JsonObject {
  const moving = movingJoints(description);
  const values = moving.map((_, i) => stored[i] ?? 0);
  const settled = stored.length ? values : settledValues(moving, values);
  const joints = description.joints.map((joint): JsonObject => {
    const { name, type, axis, parent, child, limit, rest, mimic, freedom } = joint;
    return {
      ...{ node: uuids.joint(name) ?? '', name, type, axis: axis.map(withoutNoise), parent, child },
      ...(limit && { limit }),
      rest: rest.map(withoutNoise),
      ...(type !== 'fixed' && { value: settled[moving.indexOf(joint)]! }),
      ...(mimic && { mimic }),
      ...(freedom && { freedom }),
      ...dynamicsOf(joint),
    };
  });
  const inertials = description.links.flatMap(({ name, inertial }) =>
    inertial ? [[name, { ...inertial, origin: inertial.origin.map(withoutNoise) }] as const] : [],
  );
  return {
    endEffector: deepestLeaf(description.joints, description.base),
    links: description.links.flatMap(({ name }) => uuids.link(name) ?? []),
    joints,
    inertials: Object.fromEntries(inertials),
    version: TABLE_VERSION,
    ...(Object.keys(description.arguments).length && { arguments: description.arguments }),
  };
}

function deepestLeaf(joints: readonly JointRule[], base: string): string {
  for (let level = [base]; ;) {
    const below = joints.filter(({ parent }) => level.includes(parent)).map(({ child }) => child);
    if (!below.length) return level[0]!;
    level = below;
  }
}

/** Finds the description's links and joints among the nodes of `root`, by their names. */
export function tableByNames(format: Format, root: Node, description: RobotDescription): JsonObject {
  const named = (nodes: Node[], name: string): Node | undefined => nodes.find((node) => format.nameOf(node) === name);
  const [links, joints] = [new Map<string, Node>(), new Map<string, Node>()];
  const follow = (name: string, link: Node | undefined): void => {
    if (!link) return;
    links.set(name, link);
    for (const joint of description.joints.filter(({ parent }) => parent === name)) {
      const node = format.childrenOf(link).find((each) => named(format.childrenOf(each), joint.child));
      if (node) joints.set(joint.name, node);
      follow(joint.child, node && named(format.childrenOf(node), joint.child));
    }
  };
  follow(description.base, named(nodesUnder(format, root).slice(1), description.base));
  const uuidIn = (nodes: Map<string, Node>) => (name: string) => nodes.get(name) && format.idOf(nodes.get(name)!);
  return newTable(description, { link: uuidIn(links), joint: uuidIn(joints) }, storedValues(format, root));
}
