// Writes the components' entries into the schemas of the formats whose nodes can carry them.
import { format, resolveConfig } from 'prettier';
import { fromRoot, readJson } from '../project.mjs';
import { importSource } from './bundle.mjs';

/** @returns {Promise<Record<string, string>>} The text of each file, by its path. */
export async function schemas() {
  const { componentEntries } = /** @type {typeof import('../references/schemas')} */ (
    await importSource(["export * from './scripts/references/schemas';"])
  );
  /** @type {Record<string, string>} */
  const files = {};
  for (const file of ['schemas/scene.schema.json', 'schemas/world.schema.json']) {
    const schema = /** @type {{ definitions: Record<string, object> }} */ (readJson(fromRoot(file)));
    schema.definitions.components = {
      $comment: 'The build writes this definition.',
      type: 'object',
      properties: componentEntries(),
    };
    const options = { ...(await resolveConfig(fromRoot(file))), filepath: file };
    files[file] = await format(JSON.stringify(schema, null, 2), options);
  }
  return files;
}
