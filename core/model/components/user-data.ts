// The userData entries that no component shows, each as a field of the type that it has.
import { exactText, parseExact, stringifyExact } from '../../document/exact-numbers';
import { asObject, requireFinite, type Json } from '../../document/json';
import { UserError } from '../../errors';
import type { Format, Node } from '../nodes/format';
import { entriesOf } from './component';
import { number, text, toggle, type Field, type FieldValue } from './fields';
import { COMPONENTS } from './registry';

export interface EntryType {
  label: string;
  /** What a new entry holds. */
  initial: Json;
  holds(value: Json): boolean;
  field(label: string): Field;
  toField(value: Json): FieldValue;
  fromField(value: FieldValue): Json;
}

const SCALAR = { toField: (value: Json) => value as FieldValue, fromField: (value: FieldValue) => value };

const TEXT: EntryType = {
  label: 'Text',
  initial: '',
  // A text field would drop line breaks, so those are shown escaped, as JSON.
  holds: (value) => typeof value === 'string' && !/[\r\n]/.test(value) && !exactText(value),
  field: (label) => text({ label, default: '', hint: 'Text' }),
  ...SCALAR,
};

const JSON_TYPE: EntryType = {
  label: 'JSON',
  initial: {},
  holds: () => true,
  field: (label) => text({ label, default: '', hint: 'JSON' }),
  toField: stringifyExact,
  fromField: (typed) => typedJson(String(typed)),
};

const ENTRY_TYPES: readonly EntryType[] = [
  TEXT,
  {
    label: 'Number',
    initial: 0,
    holds: (value) => typeof value === 'number',
    field: (label) => number({ label, default: 0, hint: 'A number' }),
    ...SCALAR,
    fromField(value) {
      if (!Number.isInteger(value) || Number.isSafeInteger(value)) return value;
      throw new UserError('A Number entry cannot keep that many digits. Add an entry of the type JSON for it.');
    },
  },
  {
    label: 'Boolean',
    initial: true,
    holds: (value) => typeof value === 'boolean',
    field: (label) => toggle({ label, default: false }),
    ...SCALAR,
  },
  JSON_TYPE,
];

/** A world stores every entry as text. */
export const entryTypesOf = ({ kind }: Format): readonly EntryType[] => (kind === 'scene' ? ENTRY_TYPES : [TEXT]);

export const typeOfEntries = (values: readonly Json[]): EntryType =>
  ENTRY_TYPES.find((type) => values.every((value) => type.holds(value)))!;

/** The keys that all the nodes have, and that no other section shows. */
export function rawKeys(format: Format, nodes: readonly Node[]): string[] {
  const entries = entriesOf(format, nodes[0]!);
  const shown = new Set(COMPONENTS.all.flatMap((component) => Object.keys(component.remove(entries))));
  if (format.kind === 'scene' && nodes[0] === format.root && typeof entries('render') === 'string') shown.add('render');
  return Object.keys(asObject(nodes[0]!.value.userData)).filter(
    (key) => !shown.has(key) && nodes.every((node) => format.entryOf(node, key) !== undefined),
  );
}

function typedJson(typed: string): Json {
  try {
    requireFinite(JSON.parse(typed));
    return parseExact(typed);
  } catch {
    throw new UserError('This must be JSON, such as {"speed": 2}, [1, 2] or "text" in quotes.');
  }
}
