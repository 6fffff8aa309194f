import { Matrix4 } from 'three/src/math/Matrix4.js';
import type { NodeIntent } from '../intents';
import type { Format, Node } from './format';
import { changeBetween, type TransformChange } from './transform';

/** Physics works in 32-bit floats, so further digits are noise. */
const DECIMALS = 5;
const UNMOVED = 1e-4;

/** Puts nodes at the world matrices that a simulation gave them. Scales stay, and so does a node that has not moved. */
export function intentsForPoses(format: Format, worlds: ReadonlyMap<Node, Matrix4>): NodeIntent[] {
  const worldAfter = (node: Node | undefined): Matrix4 => {
    if (!node) return new Matrix4();
    const own = new Matrix4().fromArray(format.matrixOf(node));
    return worlds.get(node)?.clone() ?? worldAfter(format.parentOf(node)).multiply(own);
  };
  return [...worlds].flatMap(([node, world]): NodeIntent[] => {
    const [before, parentWorld] = [format.matrixOf(node), worldAfter(format.parentOf(node))];
    if (!parentWorld.determinant()) return [];
    const after = parentWorld.invert().multiply(world).elements;
    const differs = (from: number, to: number): boolean =>
      after.slice(from, to).some((value, i) => Math.abs(value - before[from + i]!) > UNMOVED);
    const whole = changeBetween(before, after, format.eulerOrder);
    const change: TransformChange = {};
    for (const part of ['position', 'rotation'] as const) {
      const hasMoved = part === 'position' ? differs(12, 15) : differs(0, 12);
      if (hasMoved && whole[part] && format.can(node, part))
        change[part] = whole[part].map((value) => (value === null ? null : Number(value.toFixed(DECIMALS)) + 0));
    }
    // A mirror may have passed from one axis to another.
    const { scale } = format.transformOf(node);
    if (change.rotation && whole.scale?.some((factor, axis) => Math.sign(factor!) !== Math.sign(scale[axis]!)))
      change.scale = scale.map((factor, axis) => Math.abs(factor) * Math.sign(whole.scale![axis]!));
    return Object.keys(change).length ? [{ kind: 'transform', node: node.handle, change }] : [];
  });
}
