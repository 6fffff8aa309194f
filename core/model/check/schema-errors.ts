import { Ajv, type ErrorObject } from 'ajv';
import { getOrInsert } from '../../collections';
import { memberOf, type Json, type Step } from '../../document/json';

export const SCHEMA_NAMES = ['scene', 'world', 'prefab', 'pack-index', 'pack-items', 'pack-manifest'] as const;
type SchemaName = (typeof SCHEMA_NAMES)[number];

export type Schemas = Readonly<Record<SchemaName, object>>;

export interface SchemaError {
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

function validatorFor(schemas: Schemas): Ajv {
  const ajv = new Ajv({ allErrors: true, verbose: true, strict: false, strictNumbers: true, validateSchema: false });
  for (const [name, schema] of Object.entries(schemas)) ajv.addSchema(schema, `${name}.schema.json`);
  return ajv;
}

export function schemaErrors(schemas: Schemas, kind: SchemaName, value: Json): SchemaError[] {
  const ajv = getOrInsert(validators, schemas, () => validatorFor(schemas));
  // The kind is known, so validation starts at `then` and skips the schema's `if`.
  const validate = ajv.getSchema(`${kind}.schema.json#/then`)!;
  if (validate(value)) return [];
  return (validate.errors ?? [])
    .filter(({ keyword }) => keyword !== 'if')
    .map((error) => {
      const { additionalProperty: stray } = error.params as { additionalProperty?: string };
      return {
        path: [...pathOf(error.instancePath, value), ...(stray === undefined ? [] : [stray])],
        complaint: complaintOf(error),
      };
    });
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

function complaintOf({ keyword, params, message, parentSchema }: ErrorObject): string {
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
    case 'additionalProperties':
      return 'is not a known key';
    case 'pattern': {
      const { patternErrorMessage: remedy } = parentSchema as { patternErrorMessage?: string };
      return remedy ? `is not valid. ${remedy.slice(0, -1)}` : (message ?? 'is not valid');
    }
    case 'enum':
      return `must be ${allowedValues.map((value) => JSON.stringify(value)).join(' or ')}`;
    default:
      return message ?? 'is not valid';
  }
}
