import { parseFile, UnreadableError } from '../core/document/parse';
import { UserError } from '../core/errors';
import { checkFile } from '../core/model/check/check';
import { problemOf, type Problem } from '../core/model/check/problem';
import type { Schemas } from '../core/model/check/schema-faults';
import { openFile, type OpenFile } from '../core/model/formats/open';
import { assetsBeside } from '../core/node/disk-assets';
import { assetsIn, unpack } from '../features/packs/model/archive';
import { checkPack } from '../features/packs/model/check-pack';
import { listKindOf, MANIFEST } from '../features/packs/model/lists';
import { parseArguments, printable, readBytes, UsageError, type Command } from '../kit/cli/command';
import { ownSchemas } from '../kit/cli/schemas';
import { filesFor } from './check-inputs';

const NOTHING_FOUND = 'No scene, world, prefab or pack was found there. Check the path.';

export const check: Command = {
  usage: `Usage: scenewright check PATH... [--strict] [--json]

Validates scenes, worlds, prefabs and packs, and runs none of their code. A PATH is a file, a folder
to search, or a pattern such as "levels/**/*.json". A pack is a .zip, or an index, item list or manifest.
Exits with 0 for at most warnings, 1 for errors and 2 for a wrong command line.

  --strict   Exit with 1 for warnings too
  --json     Print the problems as JSON`,

  async run(args) {
    const { values, positionals } = parseArguments(args, { json: { type: 'boolean' }, strict: { type: 'boolean' } });
    if (!positionals.length) throw new UsageError('Name at least one file.');
    const schemas = await ownSchemas();
    const problems = [];
    const files = new Set<string>();
    for (const given of positionals) {
      const found = await filesFor(given);
      // Or a gate with a mistyped pattern would pass for ever.
      if (!found.length) problems.push({ file: given, line: 1, column: 1, severity: 'error', message: NOTHING_FOUND });
      for (const file of found.filter((each) => !files.has(each))) {
        files.add(file);
        for (const { severity, message, node, range } of await problemsIn(file, schemas))
          problems.push({ file, ...range.start, severity, node, message });
      }
    }
    const errors = problems.filter(({ severity }) => severity === 'error').length;
    const warnings = problems.length - errors;
    if (values.json) console.log(JSON.stringify({ files: files.size, errors, warnings, problems }));
    else {
      for (const { file, line, column, severity, message } of problems) {
        console.log(printable(`${file}:${line}:${column}: ${severity}: ${message}`));
      }
      console.log(`${files.size} file(s) checked: ${errors} error(s), ${warnings} warning(s)`);
    }
    return errors || (values.strict && warnings) ? 1 : 0;
  },
};

async function problemsIn(file: string, schemas: Schemas): Promise<Problem[]> {
  try {
    const bytes = await readBytes(file);
    if (/\.zip$/i.test(file)) return await problemsInZip(bytes, schemas);
    let opened: OpenFile;
    try {
      opened = openFile(bytes);
    } catch (error) {
      if (!(error instanceof UnreadableError) || error.kind !== 'foreign') throw error;
      const parsed = parseFile(bytes);
      const kind = listKindOf(parsed.value);
      if (!kind) throw error;
      return await checkPack(kind, parsed, schemas, assetsBeside(file));
    }
    return await checkFile(opened, schemas, assetsBeside(file));
  } catch (error) {
    if (error instanceof UnreadableError) return [problemOf(error)];
    if (error instanceof UserError) return [problemOf(new UnreadableError('broken', error.message))];
    throw error;
  }
}

/** Lines are those of its manifest. */
async function problemsInZip(zip: Uint8Array, schemas: Schemas): Promise<Problem[]> {
  const files = await unpack(zip);
  return checkPack('manifest', parseFile(files.get(MANIFEST)!), schemas, assetsIn(files));
}
