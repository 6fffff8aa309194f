import fs from 'node:fs/promises';
import path from 'node:path';
import { SCHEMA_NAMES, type Schemas } from '../model/check/schema-errors';

/** @param folder The `schemas` folder of the installed extension or package. */
export async function readSchemas(folder: string): Promise<Schemas> {
  const read = async (kind: string): Promise<object> =>
    JSON.parse(await fs.readFile(path.join(folder, `${kind}.schema.json`), 'utf8')) as object;
  return Object.fromEntries(await Promise.all(SCHEMA_NAMES.map(async (name) => [name, await read(name)]))) as Schemas;
}
