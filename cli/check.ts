import fs from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { checkFile } from '../core/check/check';
import { problemOf, type Problem } from '../core/check/problem';
import type { Schemas } from '../core/check/schema-faults';
import { parseFile, UnreadableError } from '../core/document/parse';
import { UserError } from '../core/errors';
import { openFile, type OpenFile } from '../core/formats/open';
import { assetsBeside } from '../core/node/disk-assets';
import { readSchemas } from '../core/node/schemas';
import { assetsIn, unpack } from '../core/packs/archive';
import { checkPack } from '../core/packs/check-pack';
import { INDEX, ITEM_LIST, listKindOf, MANIFEST } from '../core/packs/lists';
import { parseArguments, printable, readBytes, UsageError, type Command } from './command';

export const ownSchemas = (): Promise<Schemas> => readSchemas(fileURLToPath(new URL('../schemas', import.meta.url)));

export const check: Command = {
  usage: `Usage: scenewright check FILE... [--json]

Validates scenes, worlds, prefabs and packs, and runs none of their code. A pack is a .zip, a folder
with a manifest.json, or an index, item list or manifest.
Exits with 0 for at most warnings, 1 for errors and 2 for a wrong command line.

  --json   Print the problems as JSON`,

  async run(args) {
    const { values, positionals: files } = parseArguments(args, { json: { type: 'boolean' } });
    if (!files.length) throw new UsageError('Name at least one file.');
    const schemas = await ownSchemas();
    const problems = [];
    for (const given of files) {
      const file = await listIn(given);
      for (const { severity, message, node, range } of await problemsIn(file, schemas)) {
        problems.push({ file, ...range.start, severity, node, message });
      }
    }
    const errors = problems.filter(({ severity }) => severity === 'error').length;
    const warnings = problems.length - errors;
    if (values.json) console.log(JSON.stringify({ files: files.length, errors, warnings, problems }));
    else {
      for (const { file, line, column, severity, message } of problems) {
        console.log(printable(`${file}:${line}:${column}: ${severity}: ${message}`));
      }
      console.log(`${files.length} file(s) checked: ${errors} error(s), ${warnings} warning(s)`);
    }
    return errors ? 1 : 0;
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

/** A pack's folder stands for its list. */
async function listIn(given: string): Promise<string> {
  for (const file of [MANIFEST, INDEX, ITEM_LIST].map((name) => path.join(given, name)))
    if (await fs.stat(file).then(Boolean, () => false)) return file;
  return given;
}
