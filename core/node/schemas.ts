import fs from 'node:fs/promises';
import path from 'node:path';
import type { Schemas } from '../check/schema-faults';

/** @param folder The `schemas` folder of the installed extension or package. */
export async function readSchemas(folder: string): Promise<Schemas> {
  const read = async (kind: string): Promise<object> =>
    JSON.parse(await fs.readFile(path.join(folder, `${kind}.schema.json`), 'utf8')) as object;
  return { scene: await read('scene'), world: await read('world'), prefab: await read('prefab') };
}
