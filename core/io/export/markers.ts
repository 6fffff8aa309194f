import { entriesOf } from '../../model/components/component';
import { physics } from '../../model/components/physics';
import type { Format, Node } from '../../model/nodes/format';
import { isBox, isMarker } from '../../model/world-format/entities';

/** A marker with no model is a box only so that the editor can show it. With Physics, the box is its shape. */
export function isBareMarker(format: Format, node: Node): boolean {
  const { kind, value } = node;
  const hasModel = Boolean(value.prefabRef || (value.modelRef && !isBox(value)));
  return kind === 'entity' && isMarker(value) && !hasModel && !physics.isOn(entriesOf(format, node));
}
