import { decodeFile } from '../core/document/encoding';
import { UserError } from '../core/errors';
import { entriesOf, type Component } from '../core/model/components/component';
import { toggle, type FieldValue } from '../core/model/components/fields';
import { COMPONENTS, findComponent } from '../core/model/components/registry';
import type { AssetSource } from '../core/model/files/assets';
import type { Intent } from '../core/model/intents';
import { findNode } from '../core/model/nodes/find-node';
import { labelOf, nodesUnder, type Format, type Node } from '../core/model/nodes/format';
import { TRANSFORM_PARTS } from '../core/model/nodes/transform';
import { morphs, morphTargetsOf, weightField } from '../core/model/properties/morphs';
import { SceneFormat } from '../core/model/scene-format/scene-format';
import { UsageError } from '../kit/cli/command';
import { ASSIGNMENTS, type Assignment } from '../kit/cli/extension-points';
import { valueFor } from '../kit/cli/flag-values';
import { PROPERTY_KEYS, propertyIntentsFor } from './property-assignments';
import { transformChangeFor } from './transform-assignment';
import { typedValue, userDataIntent } from './user-data-assignment';
import { worldIntentsFor } from './world-assignments';

/** Reads one `KEY=VALUE` of `scenewright set`. */
export async function intentsFor(assignment: Assignment): Promise<Intent[]> {
  for (const read of [
    worldIntentsFor,
    propertyIntentsFor,
    switchIntentsFor,
    ...ASSIGNMENTS.all.map((each) => each.read),
  ]) {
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

async function commonIntentFor(assignment: Assignment): Promise<Intent> {
  const { key, typed, format, node: target, assets } = assignment;
  const node = target.handle;
  if (key === 'name') return { node, kind: 'rename', name: typed };
  if (key === 'visible' || format.flagsOf(target).some((flag) => flag.key === key)) {
    return { node, kind: 'flag', flag: key, value: valueFor(toggle({ label: key, default: true }), typed) === true };
  }
  const change = transformChangeFor(key, typed);
  if (change) return { node, kind: 'transform', change };
  if (key === 'parent') return { kind: 'move', nodes: [node], parent: findNode(format, typed).handle };

  const [, prefix = '', name = ''] = /^([^.]+)\.(.+)$/.exec(key) ?? [];
  if (prefix === 'part') return (await import('./part-assignment')).partIntentFor(assignment);
  if (prefix === 'userData')
    return userDataIntent(format, target, name, (...place) => typedValue(name, typed, ...place));
  if (prefix === 'morph') return morphIntent(format, target, name, valueFor(weightField(key), typed));
  const component = findComponent(prefix);
  if (!component) {
    const keys = [
      'name',
      'visible',
      ...TRANSFORM_PARTS,
      'parent',
      'userData.NAME',
      ...(format.kind === 'scene' ? ['morph.NAME', 'part.NAME.KEY', ...PROPERTY_KEYS] : []),
      ...ASSIGNMENTS.all.flatMap((each) => each.keys ?? []),
      ...COMPONENTS.all.filter((each) => each.fields ?? each.variant).map((each) => `${each.key}.FIELD`),
    ];
    throw new UsageError(`"${key}" cannot be set. Use one of ${keys.join(', ')}.`);
  }
  const fields = await fieldsOf(component, format, target, assets);
  if (!Object.keys(fields).length) throw new UserError(`"${labelOf(format, target)}" has no ${prefix} with fields.`);
  if (!Object.hasOwn(fields, name))
    throw new UsageError(`${prefix} has no field "${name}". It has ${Object.keys(fields).join(', ')}.`);
  const value = valueFor({ ...fields[name]!, label: key }, typed, assignment.isNumber);
  return { node, kind: 'field', component: prefix, field: name, value };
}

/** `physics=true` adds a component with its defaults, and `physics=false` removes it. */
function switchIntentsFor({ key, typed, format, node }: Assignment): Intent[] | undefined {
  const component = findComponent(key);
  if (!component) return undefined;
  const isWanted = valueFor(toggle({ label: key, default: true }), typed);
  if (isWanted === component.isOn(entriesOf(format, node))) return [];
  if (isWanted && component.fileExtensions)
    throw new UsageError(
      `${key} needs a file. Give it as ${component.linkedFile ? `userData.${key}` : `${key}.file`}=PATH.`,
    );
  if (isWanted && component.suits?.(format, node) === false)
    throw new UserError(`${component.label} cannot be added to "${labelOf(format, node)}".`);
  return [{ kind: isWanted ? 'addComponent' : 'removeComponent', node: node.handle, component: key }];
}

/** A pose is relative to the new parent. `physics.trigger` changes `physics.body`, so a body that is given with it goes after it. */
export function inOrderOfEffect<T>(changes: readonly T[], keyOf: (change: T) => string): T[] {
  const hasTrigger = changes.some((change) => keyOf(change) === 'physics.trigger');
  const rankOf = (change: T): number =>
    keyOf(change) === 'parent' ? -1 : Number(hasTrigger && keyOf(change) === 'physics.body');
  return changes.toSorted((a, b) => rankOf(a) - rankOf(b));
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
      ? `For a linked model, use part.NAME.morph.${name}.`
      : 'It has none.';
  throw new UserError(`"${labelOf(format, node)}" has no morph target "${name}". ${remedy}`);
}
