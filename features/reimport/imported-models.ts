// Which model a node belongs to.
import { asString, valueAt } from '../../core/document/json';
import type { Format, Node } from '../../core/model/nodes/format';
import { ancestry } from '../../core/model/nodes/placement';
import { IMPORT_PART, IMPORT_RECORD } from '../../core/model/scene-format/import-marks';

export const sourceOf = (node: Node): string => asString(valueAt(node.value, ['userData', 'assetSource']));
export const partIdOf = (node: Node): string => asString(node.value[IMPORT_PART]);

/** The nearest model above a node whose record lists it. */
export function ownerOf(format: Format, node: Node): Node | undefined {
  const id = partIdOf(node);
  if (!id) return undefined;
  return ancestry(format, format.parentOf(node)).find(
    ({ value }) => valueAt(value, [IMPORT_RECORD, 'parts', id]) !== undefined,
  );
}

/** Whether it is the group that an import has made. A link and a robot have their own ways to follow a file. */
export function isModel(format: Format, node: Node): boolean {
  const { threeppAsset, [IMPORT_RECORD]: record } = node.value;
  if (format.kind !== 'scene' || threeppAsset !== undefined || isRobot(format, node)) return false;
  return record !== undefined || (sourceOf(node) !== '' && !ownerOf(format, node));
}

export const isRobot = (format: Format, node: Node): boolean =>
  node.value.threeppRobot !== undefined || format.entryOf(node, 'urdf') !== undefined;

/** The model that a node is, or is in. */
export const modelAround = (format: Format, node: Node): Node | undefined =>
  ownerOf(format, node) ?? ancestry(format, node).find((each) => isModel(format, each));
