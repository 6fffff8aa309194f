import { Ajv, type ErrorObject } from 'ajv';
import { memberOf, type Json, type Step } from '../document/json';
import type { FormatKind } from '../formats/format';

export type Schemas = Readonly<Record<FormatKind, object>>;

export interface SchemaFault {
  /** From the root of the file. */
  path: Step[];
  /** Finishes a sentence that starts with the place. */
  complaint: string;
}

const TYPE_NAMES: Record<string, string> = {
  array: 'a list',
  boolean: 'true or false',
  integer: 'a whole number',
  number: 'a number',
  object: 'an object',
  string: 'text',
};

const validators = new WeakMap<Schemas, Ajv>();

export function schemaFaults(schemas: Schemas, kind: FormatKind, value: Json): SchemaFault[] {
  let ajv = validators.get(schemas);
  if (!ajv) {
    validators.set(
      schemas,
      (ajv = new Ajv({ allErrors: true, strict: false, strictNumbers: true, validateSchema: false })),
    );
    for (const [name, schema] of Object.entries(schemas)) ajv.addSchema(schema, `${name}.schema.json`);
  }
  // The kind is known here, so the schema's own test for it is passed over.
  const validate = ajv.getSchema(`${kind}.schema.json#/then`)!;
  if (validate(value)) return [];
  return (validate.errors ?? [])
    .filter(({ keyword }) => keyword !== 'if')
    .map((error) => ({ path: pathOf(error.instancePath, value), complaint: complaintOf(error) }));
}

function pathOf(pointer: string, root: Json): Step[] {
  let value: Json | undefined = root;
  return pointer
    .split('/')
    .slice(1)
    .map((token) => {
      const step = Array.isArray(value) ? Number(token) : token.replaceAll('~1', '/').replaceAll('~0', '~');
      value = memberOf(value, step);
      return step;
    });
}

function complaintOf({ keyword, params, message }: ErrorObject): string {
  const { type, limit, missingProperty, allowedValues } = params as {
    type: string | string[];
    limit: number;
    missingProperty: string;
    allowedValues: Json[];
  };
  switch (keyword) {
    case 'type':
      return `must be ${[type]
        .flat()
        .map((name) => TYPE_NAMES[name] ?? name)
        .join(' or ')}`;
    case 'required':
      return `needs the key "${missingProperty}"`;
    case 'minItems':
      return `needs at least ${limit} items`;
    case 'maxItems':
      return `takes at most ${limit} items`;
    case 'minimum':
      return `must be at least ${limit}`;
    case 'exclusiveMinimum':
      return `must be more than ${limit}`;
    case 'maximum':
      return `must be at most ${limit}`;
    case 'minLength':
      return 'must not be empty';
    case 'enum':
      return `must be ${allowedValues.map((value) => JSON.stringify(value)).join(' or ')}`;
    default:
      return message ?? 'is not valid';
  }
}
