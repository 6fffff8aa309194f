import { Matrix4 } from 'three/src/math/Matrix4.js';
import type { Handle } from '../../../core/document/record-tree';
import { bodyNodeOf } from '../../../core/model/components/bodies';
import { entriesOf } from '../../../core/model/components/component';
import { physics } from '../../../core/model/components/physics';
import type { Intent, NodeIntent } from '../../../core/model/intents';
import { nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { changeBetween, type TransformChange } from '../../../core/model/nodes/transform';
import { posedMatrix, valueUnder } from '../../robot/model/kinematics';
import { movingJoints, robotAbove, robotOf, tableOf } from '../../robot/model/table';
import { vehicle } from '../../vehicle/model/component';
import { intentsForJoints } from './kept-joints';

/** Physics works in 32-bit floats, so further digits are noise. */
const DECIMALS = 5;
const UNMOVED = 1e-4;

export interface KeptPoses {
  intents: Intent[];
  /** How many nodes have moved. */
  count: number;
  /** The joints whose bodies have come apart. They will hold the bodies in their new poses. */
  parted: Node[];
}

/**
 * What Keep Poses writes for the selection and the bodies and robots in it. Selecting a part of one selects all of it.
 * @param playedWorldOf A node's world matrix in Play. Nothing, to leave the node out.
 */
export function keptPoses(
  format: Format,
  selection: readonly Node[],
  playedWorldOf: (node: Node) => Matrix4 | undefined,
): KeptPoses {
  const isWhole = (node: Node): boolean =>
    Boolean(tableOf(node)) || [physics, vehicle].some((kind) => kind.isOn(entriesOf(format, node)));
  const nodes = selection.flatMap((top) => {
    const whole = robotAbove(format, top) ?? bodyNodeOf(format, top) ?? top;
    return [whole, top, ...nodesUnder(format, top).filter(isWhole)];
  });
  const worlds = new Map<Node, Matrix4>();
  for (const node of nodes) {
    const world = playedWorldOf(node);
    if (world) worlds.set(node, world);
  }
  const jointMatrices = new Map<Node, Matrix4>();
  const posings = [...worlds.keys()].flatMap((root): (Intent & { node: Handle })[] => {
    const robot = robotOf(format, root);
    if (!robot) return [];
    // Its parts go where its joint values take them.
    for (const { node } of [...robot.links, ...robot.joints]) if (node) worlds.delete(node);
    const values = movingJoints(robot).flatMap((rule) => {
      const [own, parent] = [rule.node, rule.node?.parent].map((node) => node && playedWorldOf(node));
      const value =
        own && parent ? Number(valueUnder(rule, parent.invert().multiply(own)).toFixed(DECIMALS)) + 0 : rule.value;
      if (Math.abs(value - rule.value) <= UNMOVED) return [];
      jointMatrices.set(rule.node!, posedMatrix(rule, value));
      return [[rule.name, value] as const];
    });
    return values.length ? [{ kind: 'pose', node: root.handle, values: Object.fromEntries(values) }] : [];
  });
  const moves = [...intentsForPoses(format, worlds, jointMatrices), ...posings];
  const { intents, parted } = intentsForJoints(format, placer(format, worlds, jointMatrices));
  return {
    intents: moves.length ? [...moves, ...intents] : [],
    count: new Set(moves.map(({ node }) => node)).size,
    parted,
  };
}

/** Gives a node's world matrix, once some nodes have new world matrices and others new local ones. */
function placer(format: Format, worlds: ReadonlyMap<Node, Matrix4>, locals?: ReadonlyMap<Node, Matrix4>) {
  return function worldAfter(node: Node | undefined): Matrix4 {
    if (!node) return new Matrix4();
    const own = locals?.get(node) ?? new Matrix4().fromArray(format.matrixOf(node));
    return worlds.get(node)?.clone() ?? worldAfter(format.parentOf(node)).multiply(own);
  };
}

/**
 * Puts nodes at the world matrices that a simulation gave them. Scales stay, and so does a node that has not moved.
 * @param locals The matrices that other intents of the same edit give.
 */
export function intentsForPoses(
  format: Format,
  worlds: ReadonlyMap<Node, Matrix4>,
  locals?: ReadonlyMap<Node, Matrix4>,
): NodeIntent[] {
  const worldAfter = placer(format, worlds, locals);
  return [...worlds].flatMap(([node, world]): NodeIntent[] => {
    const [before, parentWorld] = [format.matrixOf(node), worldAfter(format.parentOf(node))];
    if (!parentWorld.determinant()) return [];
    const after = parentWorld.invert().multiply(world).elements;
    const differs = (from: number, to: number): boolean =>
      after.slice(from, to).some((value, i) => Math.abs(value - before[from + i]!) > UNMOVED);
    const whole = changeBetween(before, after, format.eulerOrder, format.transformOf(node));
    const change: TransformChange = {};
    for (const part of ['position', 'rotation'] as const) {
      const hasMoved = part === 'position' ? differs(12, 15) : differs(0, 12);
      if (hasMoved && whole[part] && format.can(node, part))
        change[part] = whole[part].map((value) => (value === null ? null : Number(value.toFixed(DECIMALS)) + 0));
    }
    return Object.keys(change).length ? [{ kind: 'transform', node: node.handle, change }] : [];
  });
}
