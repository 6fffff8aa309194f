import { decodeFile } from '../core/document/encoding';
import { UserError } from '../core/errors';
import { entriesOf, type Component } from '../core/model/components/component';
import { parseTypedNumber, toggle, type FieldValue } from '../core/model/components/fields';
import { COMPONENTS, findComponent } from '../core/model/components/registry';
import type { AssetSource } from '../core/model/files/assets';
import type { Intent } from '../core/model/intents';
import { labelOf, nodesUnder, type Format, type Node } from '../core/model/nodes/format';
import { toRadians, TRANSFORM_PARTS, type TransformPart } from '../core/model/nodes/transform';
import { morphs, morphTargetsOf, weightField } from '../core/model/properties/morphs';
import { SceneFormat } from '../core/model/scene-format/scene-format';
import { UsageError } from '../kit/cli/command';
import { ASSIGNMENTS, type Assignment } from '../kit/cli/extension-points';
import { itemsOf, splitAssignment, valueFor } from '../kit/cli/flag-values';
import { typedValue, userDataIntent } from './user-data-assignment';
import { worldIntentsFor } from './world-assignments';

/** Reads one `KEY=VALUE` of `scenewright set`. */
export async function intentsFor(text: string, format: Format, node: Node, assets: AssetSource): Promise<Intent[]> {
  const assignment = { ...splitAssignment(text), format, node, assets };
  for (const read of [worldIntentsFor, ...ASSIGNMENTS.all.map((each) => each.read)]) {
    const intents = await read(assignment);
    if (intents) return intents;
  }
  return [await commonIntentFor(assignment)];
}

/** A component's fields, with those that its linked file declares, as a script does. */
export async function fieldsOf(component: Component, format: Format, node: Node, assets: AssetSource) {
  const entries = entriesOf(format, node);
  const linked = component.linkedFile?.(entries);
  return component.fieldsOf(entries, linked && decodeFile(await assets.read(linked)).text);
}

async function commonIntentFor({ key, typed, format, node: target, assets }: Assignment): Promise<Intent> {
  const node = target.handle;
  if (key === 'name') return { node, kind: 'rename', name: typed };
  if (key === 'visible' || format.flagsOf(target).some((flag) => flag.key === key)) {
    return { node, kind: 'flag', flag: key, value: valueFor(toggle({ label: key, default: true }), typed) === true };
  }
  const part = TRANSFORM_PARTS.find((name) => name === key);
  if (part) return { node, kind: 'transform', change: { [part]: axesOf(part, typed) } };

  const [, prefix = '', name = ''] = /^([^.]+)\.(.+)$/.exec(key) ?? [];
  const whole = TRANSFORM_PARTS.find((each) => each === prefix);
  if (whole) return { node, kind: 'transform', change: { [whole]: oneAxisOf(whole, name, typed) } };
  if (prefix === 'userData')
    return userDataIntent(format, target, name, (...place) => typedValue(name, typed, ...place));
  if (prefix === 'morph') return morphIntent(format, target, name, valueFor(weightField(key), typed));
  const component = findComponent(prefix);
  if (!component) {
    const keys = [
      'name',
      'visible',
      ...TRANSFORM_PARTS,
      'userData.NAME',
      'morph.NAME',
      ...ASSIGNMENTS.all.flatMap((each) => each.keys ?? []),
      ...COMPONENTS.all.filter((each) => each.fields ?? each.variant).map((each) => `${each.key}.FIELD`),
    ];
    throw new UsageError(`"${key}" cannot be set. Use one of ${keys.join(', ')}.`);
  }
  const fields = await fieldsOf(component, format, target, assets);
  if (!Object.keys(fields).length) throw new UserError(`"${labelOf(format, target)}" has no ${prefix} with fields.`);
  if (!Object.hasOwn(fields, name))
    throw new UsageError(`${prefix} has no field "${name}". It has ${Object.keys(fields).join(', ')}.`);
  const value = valueFor({ ...fields[name]!, label: key }, typed);
  return { node, kind: 'field', component: prefix, field: name, value };
}

/** `physics.trigger` changes `physics.body`, so a body that is given with it goes after it. */
export function inOrderOfEffect<T>(changes: readonly T[], keyOf: (change: T) => string): T[] {
  const hasTrigger = changes.some((change) => keyOf(change) === 'physics.trigger');
  const rankOf = (change: T): number => Number(hasTrigger && keyOf(change) === 'physics.body');
  return changes.toSorted((a, b) => rankOf(a) - rankOf(b));
}

function axesOf(part: TransformPart, typed: string): number[] {
  const numbers = itemsOf(typed.replace(/^\[(.*)\]$/, '$1')).map(parseTypedNumber);
  const axes = part === 'scale' && numbers.length === 1 ? [...numbers, ...numbers, ...numbers] : numbers;
  if (axes.length !== 3 || !axes.every((axis) => axis !== undefined)) {
    throw new UsageError(`${part} takes three numbers, such as ${part}=1,0.5,2, not "${typed}".`);
  }
  return axes.map((axis) => storedAxis(part, axis, `${part}=${typed}`));
}

function oneAxisOf(part: TransformPart, name: string, typed: string): (number | null)[] {
  const [names, value] = [['x', 'y', 'z'], parseTypedNumber(typed)];
  if (!names.includes(name)) throw new UsageError(`${part} has no axis "${name}". It has x, y and z.`);
  if (value === undefined)
    throw new UsageError(`${part}.${name} takes one number, such as ${part}.${name}=2, not "${typed}".`);
  return names.map((each) => (each === name ? storedAxis(part, value, `${part}.${name}=${typed}`) : null));
}

function storedAxis(part: TransformPart, value: number, assignment: string): number {
  if (!Number.isFinite(Math.fround(value)))
    throw new UsageError(`${assignment} is too large for the 32-bit numbers that engines use.`);
  return part === 'rotation' ? toRadians(value) : value;
}

/** A node without morph targets stands for the meshes in it, since a model has one mesh for each material. */
function morphIntent(format: Format, node: Node, name: string, value: FieldValue): Intent {
  const targetsOf = (each: Node): string[] => (format instanceof SceneFormat ? morphTargetsOf(format, each) : []);
  const meshes = targetsOf(node).length ? [node] : nodesUnder(format, node);
  const nodes = meshes.filter((mesh) => targetsOf(mesh).includes(name)).map(({ handle }) => handle);
  if (nodes.length) return { kind: 'property', propertyGroup: morphs.key, nodes, property: name, value };
  const names = [...new Set(meshes.flatMap(targetsOf))];
  const remedy = names.length
    ? `It has ${names.join(', ')}.`
    : node.value.threeppAsset
      ? "A linked model's weights are set in the inspector."
      : 'It has none.';
  throw new UserError(`"${labelOf(format, node)}" has no morph target "${name}". ${remedy}`);
}
