// The values that a node gives to the fields of its Python source: one flat string, with no types and no escapes.
import { asString } from '../../document/json';
import { UserError } from '../../errors';
import { claimEntry, type Entries, type EntryChanges } from './component';
import { describeField, type Field, type Fields, type FieldValue, type Values } from './fields';
import { decodeFlatValue, encodeFlatValue, splitFlat, withFlatValue } from './flat-string';
import { isOneTypoApart } from './python-text';

export function pythonFields(key: string) {
  /** The stored text of each field. Of a repeated name the first counts. */
  const stored = (entries: Entries): Map<string, string> => new Map(splitFlat(asString(entries(key))).reverse());

  function valuesOf(entries: Entries, fields: Fields): Values {
    const texts = stored(entries);
    return Object.fromEntries(
      Object.entries(fields).map(([name, field]) => [name, decode(field, texts.get(name)) ?? field.default]),
    );
  }

  function withValue(entries: Entries, name: string, value: FieldValue): EntryChanges {
    const text = encodeFlatValue(value);
    if (/[;=]/.test(name + text))
      throw new UserError(`${name} cannot hold ";" or "=", because those separate a script's stored fields.`);
    const flat = entries(key);
    if (typeof flat !== 'string') claimEntry(entries, key);
    return { [key]: withFlatValue(asString(flat), name, text) };
  }

  /** A name that `fields` lacks is reported only if it is one typo from a field. Only running the script reveals them all. */
  function problemsOf(entries: Entries, fields: Fields, prefix: string): string[] {
    const texts = stored(entries);
    return [...texts].reverse().flatMap(([name, text]) => {
      if (!Object.hasOwn(fields, name)) {
        const isMeant = (field: string) => !texts.has(field) && isOneTypoApart(field.toLowerCase(), name.toLowerCase());
        const meant = Object.keys(fields).find(isMeant);
        return meant ? [`${prefix}.${name} is not a field. Did you mean ${prefix}.${meant}?`] : [];
      }
      const value = decode(fields[name]!, text);
      const isWhole = value !== undefined && (typeof value !== 'number' || value === Number(text));
      return isWhole ? [] : [`${prefix}.${name} is "${text}". Make it ${describeField(fields[name]!)}.`];
    });
  }

  return { stored, valuesOf, withValue, problemsOf };
}

function decode(field: Field, text: string | undefined): FieldValue | undefined {
  if (text === undefined) return undefined;
  return field.type === 'toggle' && /^([Tt]rue|[Ff]alse)$/.test(text) ? /^t/i.test(text) : decodeFlatValue(field, text);
}
