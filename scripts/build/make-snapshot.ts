// Usage: make-snapshot RUNTIME_FOLDER OUT
import fs from 'node:fs';
import path from 'node:path';
import { coldStart } from '../../core/runtime/python/interpreter';

const [folder = '', out = ''] = process.argv.slice(2);
const sources = JSON.parse(fs.readFileSync(path.join(folder, 'threepp.json'), 'utf8')) as Record<string, string>;
// Pyodide would otherwise store this script's path in the snapshot, as the name of the interpreter.
const options = { _makeSnapshot: true, _sysExecutable: 'python' };
const python = await coldStart(folder + path.sep, sources, options);
fs.writeFileSync(`${out}.part`, (python as unknown as { makeMemorySnapshot(): Uint8Array }).makeMemorySnapshot());
fs.renameSync(`${out}.part`, out);
