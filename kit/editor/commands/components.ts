import { entriesOf, type Component } from '../../../core/model/components/component';
import { COMPONENTS } from '../../../core/model/components/registry';
import type { Format, Node } from '../../../core/model/nodes/format';
import type { Commands } from '../extension-points';
import { setOpen } from '../state/folds';
import { chooseOne, pickFile } from '../state/host';
import { editable, NotNow, selected } from './guards';

export const carries = (format: Format, node: Node, component: Component): boolean =>
  component.isOn(entriesOf(format, node)) || Boolean(component.isImplied?.(format, node));

/** The components that suit all the nodes, and that some of them still lack. */
export function addableTo(format: Format, nodes: readonly Node[]): Component[] {
  if (!nodes.every((node) => format.can(node, 'components'))) return [];
  return COMPONENTS.all.filter(
    (component) =>
      nodes.some((node) => !carries(format, node, component)) &&
      nodes.every((node) => component.suits?.(format, node) ?? true),
  );
}

export const COMPONENT_COMMANDS = {
  async addComponent(editor, wanted) {
    const [format, nodes] = [editable(editor), selected(editor)];
    const choices = addableTo(format, nodes).map((component) => ({
      component,
      id: component.key,
      label: component.label + (component.fileExtensions ? '…' : ''),
      description: component.fileExtensions && `From a .${component.fileExtensions.join(', .')} file`,
    }));
    if (!choices.length) throw new NotNow('No further component suits the selection.');
    const component = (await chooseOne('Choose a component to add', choices, wanted))?.component;
    if (!component) return;
    const { key, label, fileExtensions } = component;
    const file = fileExtensions && (await pickFile(`Add ${label}`, label, fileExtensions));
    if (fileExtensions && !file) return;
    const lacking = nodes.filter((node) => !carries(format, node, component));
    setOpen(label, true);
    await editor.mirror.editAll(
      lacking.map(({ handle }) => ({ kind: 'addComponent', node: handle, component: key, file })),
    );
    requestAnimationFrame(() => {
      const section = document.querySelector(`.section[aria-label="${label}"]`);
      section?.scrollIntoView({ block: 'nearest' });
      // The button that added it may be gone, so its header takes the focus. Tab leads from there to its fields.
      if (document.hasFocus() && document.activeElement === document.body) section?.querySelector('button')?.focus();
    });
  },
} satisfies Commands;
