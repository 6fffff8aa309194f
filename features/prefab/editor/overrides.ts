// Which of a part's overrides belong to which field of the inspector.
import { keysOwnedBy } from '../../../core/compare/describe/components';
import { asList, asString } from '../../../core/document/json';
import { entriesOf } from '../../../core/model/components/component';
import { isNodeField } from '../../../core/model/components/fields';
import { COMPONENTS, findComponent } from '../../../core/model/components/registry';
import type { Intent } from '../../../core/model/intents';
import type { Format, Node } from '../../../core/model/nodes/format';
import { OVERRIDDEN, stepsOf } from '../../../core/model/nodes/instances';
import { PROPERTY_GROUPS } from '../../../core/model/properties';
import { textureIn } from '../../../core/model/properties/texture';
import type { SceneFormat } from '../../../core/model/scene-format/scene-format';

export const pointersOf = ({ value }: Node): string[] => asList(value[OVERRIDDEN]).map(asString);

/** The overrides of `node` that hold what the intent sets. */
export function pointersFor(format: Format, node: Node, intent: Intent): string[] {
  return pointersOf(node).filter((pointer) => isSetBy(format, node, intent, stepsOf(pointer)));
}

function isSetBy(format: Format, node: Node, intent: Intent, steps: string[]): boolean {
  const [first, second, third] = steps;
  if (intent.kind === 'flag') return first === intent.flag;
  if (intent.kind === 'transform') return first === 'matrix' && (!second || second in intent.change);
  if (intent.kind === 'entry') return first === 'userData' && second === intent.key;
  if (intent.kind === 'field') {
    const [component, entries] = [findComponent(intent.component)!, entriesOf(format, node)];
    const field = component.fields?.[intent.field];
    if (first !== 'userData') return false;
    if (field && isNodeField(field)) return second === field.pick.entry;
    return third === intent.field && keysOwnedBy(component, entries).includes(second!);
  }
  if (intent.kind !== 'property') return false;
  const group = PROPERTY_GROUPS.find(({ key }) => key === intent.propertyGroup)!;
  const owner = group.subjectOf(format as SceneFormat, node, intent.slot ?? 0);
  const subject = owner && intent.texture ? textureIn(owner, owner.properties[intent.texture]!) : owner;
  const start = [
    ...(group.table ? [group.key] : []),
    ...(Array.isArray(node.value[group.key]) ? [String(intent.slot ?? 0)] : []),
    ...(intent.texture ? [intent.texture] : []),
    ...(subject?.base ?? []),
  ];
  return (
    start.every((step, i) => steps[i] === step) &&
    Boolean(subject?.properties[intent.property]?.keys.includes(steps[start.length]!))
  );
}

const spaced = (key: string): string =>
  key
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/^./, (first) => first.toUpperCase());

/** `Physics › Mass` for `/userData/physics/mass`. */
export function titleOf(format: Format, node: Node, pointer: string): string {
  const [first, ...rest] = stepsOf(pointer);
  if (first === 'matrix') return spaced(rest[0] ?? 'transform');
  if (first !== 'userData') return [first!, ...rest].map(spaced).join(' › ');
  const [entry, ...inner] = rest;
  const entries = entriesOf(format, node);
  const component = findComponent(entry!) ?? COMPONENTS.all.find((each) => keysOwnedBy(each, entries).includes(entry!));
  if (!component) return ['User data', ...rest].join(' › ');
  if (entry === component.key && !inner.length)
    return `${component.label} (${component.isOn(entries) ? 'added' : 'removed'})`;
  const picked = Object.values(component.fields ?? {}).find(
    (field) => isNodeField(field) && field.pick.entry === entry,
  );
  return `${component.label} › ${(picked ?? component.fields?.[inner[0] ?? ''])?.label ?? spaced(inner[0] ?? entry!)}`;
}
