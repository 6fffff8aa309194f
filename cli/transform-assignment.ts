import { parseTypedNumber } from '../core/model/components/fields';
import { toRadians, TRANSFORM_PARTS, type TransformChange, type TransformPart } from '../core/model/nodes/transform';
import { UsageError } from '../kit/cli/command';
import { itemsOf } from '../kit/cli/flag-values';

/** Reads `position=1,2,3` or `rotation.y=90`. Nothing for any other key. */
export function transformChangeFor(key: string, typed: string): TransformChange | undefined {
  const [, name, axis] = /^([^.]+)(?:\.(.+))?$/.exec(key) ?? [];
  const part = TRANSFORM_PARTS.find((each) => each === name);
  return part && { [part]: axis ? oneAxisOf(part, axis, typed) : axesOf(part, typed) };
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
