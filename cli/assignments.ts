import type { AssetSource } from '../core/assets';
import { COMPONENTS, findComponent } from '../core/components';
import { entriesOf } from '../core/components/component';
import { parseTyped, parseTypedNumber, toggle, type Field, type FieldValue } from '../core/components/fields';
import { decodeFile } from '../core/document/encoding';
import { exactText, parseExact } from '../core/document/exact-numbers';
import type { Json } from '../core/document/json';
import { messageOf, UserError } from '../core/errors';
import { labelOf, type Format, type Node } from '../core/formats/format';
import { toRadians, TRANSFORM_PARTS, type TransformPart } from '../core/formats/transform';
import type { NodeIntent } from '../core/intents';
import { UsageError } from './command';
import { poseIntent } from './joint-assignment';

/** Reads one `KEY=VALUE` of `scenewright set`. */
export async function intentFor(
  assignment: string,
  format: Format,
  target: Node,
  assets: AssetSource,
): Promise<NodeIntent> {
  const [, key, typed] = /^([^=]+)=([^]*)$/.exec(assignment) ?? [];
  if (key === undefined || typed === undefined) throw new UsageError(`"${assignment}" is not of the form KEY=VALUE.`);
  const node = target.handle;
  if (key === 'name') return { node, kind: 'rename', name: typed };
  if (key === 'visible' || format.flagsOf(target).some((flag) => flag.key === key)) {
    return { node, kind: 'flag', flag: key, value: valueFor(toggle({ label: key, default: true }), typed) === true };
  }
  const part = TRANSFORM_PARTS.find((name) => name === key);
  if (part) return { node, kind: 'transform', change: { [part]: axesOf(part, typed) } };

  const [, prefix = '', name = ''] = /^([^.]+)\.(.+)$/.exec(key) ?? [];
  if (prefix === 'userData') return { node, kind: 'entry', key: name, value: entryValue(format, target, name, typed) };
  if (prefix === 'joints') return poseIntent(format, target, name, typed, assets);
  if (key === 'showColliders')
    return { node, kind: 'showColliders', isShown: valueFor(toggle({ label: key, default: false }), typed) === true };
  const component = findComponent(prefix);
  if (!component) {
    const keys = [
      'name',
      'visible',
      ...TRANSFORM_PARTS,
      'userData.NAME',
      'joints.NAME',
      ...COMPONENTS.filter((each) => each.fields ?? each.variant).map((each) => `${each.key}.FIELD`),
    ];
    throw new UsageError(`"${key}" cannot be set. Use one of ${keys.join(', ')}.`);
  }
  const entries = entriesOf(format, target);
  const linked = component.linkedFile?.(entries);
  const fields = component.fieldsOf(entries, linked && decodeFile(await assets.read(linked)).text);
  if (!Object.keys(fields).length) throw new UserError(`"${labelOf(format, target)}" has no ${prefix} with fields.`);
  if (!Object.hasOwn(fields, name))
    throw new UsageError(`${prefix} has no field "${name}". It has ${Object.keys(fields).join(', ')}.`);
  return {
    node,
    kind: 'field',
    component: prefix,
    field: name,
    value: valueFor({ ...fields[name]!, label: key }, typed),
  };
}

export function valueFor(field: Field, typed: string): FieldValue {
  try {
    return parseTyped(field, typed);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

function axesOf(part: TransformPart, typed: string): number[] {
  const numbers = typed
    .replace(/^\[(.*)\]$/, '$1')
    .split(',')
    .map(parseTypedNumber);
  const axes = part === 'scale' && numbers.length === 1 ? [...numbers, ...numbers, ...numbers] : numbers;
  if (axes.length !== 3 || !axes.every((axis) => axis !== undefined)) {
    throw new UsageError(`${part} takes three numbers, such as ${part}=1,0.5,2, not "${typed}".`);
  }
  if (!axes.every((axis) => Number.isFinite(Math.fround(axis)))) {
    throw new UsageError(`${part}=${typed} is too large for the 32-bit numbers that engines use.`);
  }
  return part === 'rotation' ? axes.map(toRadians) : axes;
}

/** Text stays text. Only in a scene, and only where that loses no digit, does `5`, `true` or `{…}` become JSON. */
function entryValue(format: Format, node: Node, key: string, typed: string): Json | undefined {
  if (!typed) return undefined;
  const current = format.entryOf(node, key);
  if (format.kind !== 'scene' || typeof current === 'string') return typed;
  let value: Json;
  try {
    value = parseExact(typed);
  } catch {
    return typed;
  }
  const isRespelled =
    typeof current !== 'number' &&
    (exactText(value) !== undefined || (typeof value === 'number' && String(value) !== typed));
  if (value === null || isRespelled) return typed;
  requireStorable(value, key, true);
  return value;
}

/** @param isFromText Whether it was parsed here, and so has every digit that the user gave. */
export function requireStorable(value: Json | undefined, key: string, isFromText = false): void {
  if (value === null) throw new UsageError(`userData.${key} cannot hold null, because threepp would refuse the file.`);
  if (Math.abs(Number(exactText(value))) === Infinity)
    throw new UsageError(`userData.${key} has a number too large for any engine to read. Put it in double quotes.`);
  if (!isFromText && typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    throw new UsageError(`userData.${key} has a number too large to keep all its digits. Put it in double quotes.`);
  }
  if (typeof value === 'object') for (const member of Object.values(value)) requireStorable(member, key, isFromText);
}
