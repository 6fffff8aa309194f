// `userData.NAME` of `scenewright set` and of the API. With dots, NAME may lead into an object or a list.
import { exactText, exactValueAt, parseExact, stringifyExact } from '../core/document/exact-numbers';
import { memberOf, putMember, valueAt, type Json, type JsonObject, type Path } from '../core/document/json';
import type { NodeIntent } from '../core/model/intents';
import type { Format, Node } from '../core/model/nodes/format';
import { holdsJson } from '../core/model/nodes/nested-entries';
import { UsageError } from '../kit/cli/command';

type Container = Json[] | JsonObject;

const isContainer = (value: Json | undefined): value is Container => typeof value === 'object' && value !== null;

/** A world keeps an object as text. */
const unwrapped = (entry: Json | undefined): Json | undefined =>
  holdsJson(entry) ? parseExact(entry as string) : entry;

/**
 * @param valueFor Gives the new value from the current one, or nothing to remove it. It is told whether only text fits there.
 */
export function userDataIntent(
  format: Format,
  node: Node,
  name: string,
  valueFor: (current: Json | undefined, takesOnlyText: boolean) => Json | undefined,
): NodeIntent {
  const entryAt = (key: string): Json | undefined => exactValueAt(node.value, ['userData', key]);
  const intent = { kind: 'entry', node: node.handle } as const;
  const key = prefixesOf(name).find((prefix) => isContainer(unwrapped(entryAt(prefix))));
  if (key === undefined || entryAt(name) !== undefined) {
    const value = valueFor(entryAt(name), format.kind !== 'scene');
    if (key === undefined || value === undefined) return { ...intent, key: name, value };
    throw new UsageError(
      `userData has an entry called "${name}" and also one called "${key}", so it is not clear which to change. Remove the first with userData.${name}= or set the whole of userData.${key}.`,
    );
  }
  const whole = unwrapped(entryAt(key)) as Container;
  const path = pathIn(whole, name.slice(key.length + 1), `userData.${key}`);
  const value = valueFor(valueAt(whole, path), false);
  if (isContainer(entryAt(key))) return { ...intent, key, path, value };
  if (value === undefined && valueAt(whole, path) === undefined) return { ...intent, key, value: entryAt(key) };
  changeAt(whole, path, value);
  return { ...intent, key, value: stringifyExact(whole) };
}

/** What lies before each dot, the longest first. */
const prefixesOf = (name: string): string[] =>
  [...name.matchAll(/\./g)].map(({ index }) => name.slice(0, index)).reverse();

/** A key that has dots itself counts where it exists. */
function pathIn(container: Json | undefined, name: string, place: string): Path {
  if (!isContainer(container))
    throw new UsageError(`${place} is not an object or a list, so it has no "${name}". Set the whole of it.`);
  const candidates = [name, ...prefixesOf(name)];
  const stepOf = (text: string) => (Array.isArray(container) && /^\d+$/.test(text) ? Number(text) : text);
  const found = candidates.find((text) => Object.keys(container).includes(String(stepOf(text))));
  if (found === undefined && Array.isArray(container))
    throw new UsageError(`${place} is a list of ${container.length}, counted from 0, so it has no "${name}".`);
  if (found === undefined) return name.split('.');
  const step = stepOf(found);
  if (found === name) return [step];
  return [step, ...pathIn(memberOf(container, step), name.slice(found.length + 1), `${place}.${found}`)];
}

function changeAt(container: Container, [step, ...rest]: Path, value: Json | undefined): void {
  if (rest.length) {
    if (memberOf(container, step!) === undefined) putMember(container, step!, {});
    changeAt(memberOf(container, step!) as Container, rest, value);
  } else if (value !== undefined) putMember(container, step!, value);
  else if (Array.isArray(container)) container.splice(Number(step), 1);
  else delete container[step!];
}

/** Text stays text. Only where JSON fits, and only where that loses no digit, does `5`, `true` or `{…}` become JSON. */
export function typedValue(
  key: string,
  typed: string,
  current: Json | undefined,
  takesOnlyText: boolean,
): Json | undefined {
  if (!typed) return undefined;
  const isNumber = typeof current === 'number' || exactText(current) !== undefined;
  if (takesOnlyText || (typeof current === 'string' && !isNumber)) return typed;
  let value: Json;
  try {
    value = parseExact(typed);
  } catch {
    return typed;
  }
  const isRespelled =
    !isNumber && (exactText(value) !== undefined || (typeof value === 'number' && String(value) !== typed));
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
