// How a world stores an instance's overrides. Bloom keeps text in an entity's userData, so each field is an entry there:
// `prefabOverride/ID/userData/physics/mass`. The entry `prefabOverride/ID` is a reminder of the part's name.
import { asObject, asString, putMember, type Json, type JsonObject } from '../../document/json';
import { fieldsIn, overridesIn, pointerOf, stepsOf } from '../nodes/instances';

const PREFIX = 'prefabOverride';

/** On an expanded instance: its parts, which are entities too. */
export const PARTS = 'prefabParts';

/** Between the id of an instance and that of its part. */
export const ID_SEPARATOR = ':';

export const isOverrideKey = (key: string): boolean => key.startsWith(`${PREFIX}/`);

export const overrideKey = (id: string, pointer = ''): string => PREFIX + pointerOf([id]) + pointer;

/** `null` stands for a field that is taken away, so that text itself gets a backslash. */
const ESCAPED = /^\\*null$/;
const textOf = (value: Json): string => (value === null ? 'null' : asString(value).replace(ESCAPED, '\\$&'));
const valueOf = (text: string): Json => (text === 'null' ? null : ESCAPED.test(text) ? text.slice(1) : text);

/** As a scene's link holds them. */
export function overridesOf({ prefabRef, userData }: JsonObject): JsonObject {
  const overrides: JsonObject = {};
  for (const [key, text] of asString(prefabRef) ? Object.entries(asObject(userData)).sort() : []) {
    if (!isOverrideKey(key)) continue;
    const [id = '', ...steps] = stepsOf(key);
    if (!Object.hasOwn(overrides, id)) putMember(overrides, id, {});
    const [override, value] = [overrides[id] as JsonObject, typeof text === 'string' ? text : JSON.stringify(text)];
    if (steps.length) override[pointerOf(steps)] = valueOf(value);
    else override.name = value;
  }
  return overrides;
}

export function overrideEntries(overrides: Json | undefined): Record<string, string> {
  return Object.fromEntries(
    overridesIn({ overrides }).flatMap(([id, override]) => {
      const fields = fieldsIn(override).map(([pointer, value]) => [overrideKey(id, pointer), textOf(value)] as const);
      return fields.length && override.name ? [[overrideKey(id), asString(override.name)] as const, ...fields] : fields;
    }),
  );
}

export const withoutOverrides = (userData: Json | undefined): JsonObject =>
  Object.fromEntries(Object.entries(asObject(userData)).filter(([key]) => !isOverrideKey(key)));
