import { asObject, asString } from '../document/json';
import { errorAt, labelOf, warningAt, type Diagnostic, type Format, type Node } from '../model/nodes/format';
import { instanceMarkOf, isPart, PLACE, stepsOf } from '../model/nodes/instances';
import { overrideKey } from '../model/world-format/overrides';

export const hasLostOverrides = (format: Format, node: Node): boolean =>
  instanceDiagnostics(format, node).some(({ lostOverride }) => lostOverride !== undefined);

export function instanceDiagnostics(format: Format, node: Node): Diagnostic[] {
  const mark = instanceMarkOf(node.value);
  if (!mark || isPart(node.value)) return [];
  const label = `"${labelOf(format, node)}"`;
  const isScene = format.kind === 'scene';
  if (mark.error && !isScene)
    return [warningAt(node, ['prefabRef'], `The parts of ${label} do not play. ${mark.error}`)];
  if (mark.error) return [errorAt(node, ['threeppAsset', 'path'], `${label} is shown as a box. ${mark.error}`)];
  const lostOverride = format.idOf(node);
  const overrides = (mark.lost ?? []).map(({ id, name, pointer }) => {
    const what = pointer ? `${stepsOf(pointer).join('.')} of "${name}"` : `"${name}"`;
    const message = `${label} overrides ${what}, which ${mark.path} no longer has. The override is kept, and not applied. Reattach or discard it.`;
    const path = isScene
      ? ['threeppAsset', ...(id ? ['overrides', id] : ['nodes'])]
      : ['userData', overrideKey(id, pointer)];
    return { ...warningAt(node, path, message), lostOverride };
  });
  const strays = ((mark.link ?? mark.waitsFor) ? [] : format.childrenOf(node)).flatMap((child) => {
    const { parent, name } = asObject(child.value[PLACE]);
    const message = `"${labelOf(format, child)}" was added to "${asString(name)}", which ${mark.path} no longer has, so it is directly under ${label}. Reattach it, or move it.`;
    return parent === undefined ? [] : [{ ...warningAt(child, [PLACE], message), lostOverride }];
  });
  return [...overrides, ...strays];
}
