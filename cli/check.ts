import { fileURLToPath } from 'node:url';
import { checkFile } from '../core/check/check';
import { problemOf, type Problem } from '../core/check/problem';
import type { Schemas } from '../core/check/schema-faults';
import { UnreadableError } from '../core/document/parse';
import { openFile } from '../core/formats/open';
import { assetsBeside } from '../core/node/disk-assets';
import { readSchemas } from '../core/node/schemas';
import { parseArguments, printable, readBytes, UsageError, type Command } from './command';

export const check: Command = {
  usage: `Usage: scenewright check FILE... [--json]

Validates scenes, worlds and prefabs, and runs none of their code.
Exits with 0 for at most warnings, 1 for errors and 2 for a wrong command line.

  --json   Print the problems as JSON`,

  async run(args) {
    const { values, positionals: files } = parseArguments(args, { json: { type: 'boolean' } });
    if (!files.length) throw new UsageError('Name at least one file.');
    const schemas = await readSchemas(fileURLToPath(new URL('../schemas', import.meta.url)));
    const problems = [];
    for (const file of files) {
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
    return await checkFile(openFile(await readBytes(file)), schemas, assetsBeside(file));
  } catch (error) {
    if (error instanceof UnreadableError) return [problemOf(error)];
    throw error;
  }
}
