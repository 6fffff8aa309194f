import type { Format, Node } from '../nodes/format';

/** The child that a node's code has made. threepp marks it too, so it is known without the feature that runs code. */
export function outputOf(format: Format, node: Node): Node | undefined {
  return format.childrenOf(node).find((child) => format.entryOf(child, 'generated') !== undefined);
}
