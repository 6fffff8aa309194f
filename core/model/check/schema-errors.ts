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

/** What Ajv says of an error. Each keyword has only some of it. */
interface Params {
  type?: string | string[];
  limit?: number;
  missingProperty?: string;
  additionalProperty?: string;
  allowedValues?: Json[];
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
      const { additionalProperty: stray } = error.params as Params;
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
  const { type = [], limit, missingProperty, allowedValues = [] } = params as Params;
  const { patternErrorMessage: remedy } = parentSchema as { patternErrorMessage?: string };
  const typeNames = [type].flat().map((name) => TYPE_NAMES[name] ?? name);
  const complaints: Record<string, string | undefined> = {
    type: `must be ${typeNames.join(' or ')}`,
    required: `needs the key "${missingProperty}"`,
    minItems: `needs at least ${limit} items`,
    maxItems: `takes at most ${limit} items`,
    minimum: `must be at least ${limit}`,
    exclusiveMinimum: `must be more than ${limit}`,
    maximum: `must be at most ${limit}`,
    minLength: 'must not be empty',
    additionalProperties: 'is not a known key',
    pattern: remedy && `is not valid. ${remedy.slice(0, -1)}`,
    enum: `must be ${allowedValues.map((value) => JSON.stringify(value)).join(' or ')}`,
  };
  return complaints[keyword] ?? message ?? 'is not valid';
}
