import { isArchiveName } from '../core/archive/names';
import { openStored } from '../core/archive/open';
import { UnreadableError } from '../core/document/unreadable';
import { UserError } from '../core/errors';
import { problemOf, type Problem } from '../core/model/check/problem';
import type { Schemas } from '../core/model/check/schema-errors';
import type { OpenFile } from '../core/model/formats/open';
import { assetsBeside } from '../core/node/disk-assets';
import { checkExpanded } from '../core/prefabs/check';
import { ExpandedFile } from '../core/prefabs/expanded-file';
import { parseArguments, printable, readBytes, SWITCH, UsageError, type Command } from '../kit/cli/command';
import { FILE_CHECKERS } from '../kit/cli/extension-points';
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
    const { values, positionals } = parseArguments(args, { json: SWITCH, strict: SWITCH });
    if (!positionals.length) throw new UsageError('Name at least one file.');
    const schemas = await ownSchemas();
    const problems = [];
    const files = new Set<string>();
    for (const given of positionals) {
      const found = await filesFor(given);
      // An error, or a CI job with a mistyped pattern would always pass.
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
    return await checkAnyFile(file, await readBytes(file), schemas);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return [problemOf(error instanceof UnreadableError ? error : new UnreadableError('broken', error.message))];
  }
}

async function checkAnyFile(file: string, bytes: Uint8Array, schemas: Schemas): Promise<Problem[]> {
  let opened: OpenFile;
  try {
    opened = await openStored(bytes);
  } catch (error) {
    if (isArchiveName(file)) throw error;
    for (const { check } of FILE_CHECKERS.all) {
      const problems = await check(file, bytes, schemas);
      if (problems) return problems;
    }
    throw error;
  }
  return checkExpanded(await ExpandedFile.open(opened, assetsBeside(file)), schemas, assetsBeside(file));
}
