// Fills dist/python: pyright without what we never use, and our package for it to read.
import fs from 'node:fs';
import path from 'node:path';
import { fromRoot } from '../project.mjs';
import { writePythonPackage } from './python-package.mjs';

const PYRIGHT = 'node_modules/pyright';
const KEPT = [
  'langserver.index.js',
  'LICENSE.txt',
  'dist/pyright-langserver.js',
  'dist/pyright-internal.js',
  'dist/vendor.js',
  'dist/typeshed-fallback/LICENSE',
  'dist/typeshed-fallback/stdlib',
];

/** Pyodide lacks these. Without their stubs, an import is flagged before Play. */
// prettier-ignore
const ABSENT = [
  'curses', 'dbm', 'ensurepip', 'grp', 'msvcrt', 'nt', 'pwd', 'pydoc_data', 'readline', 'resource', 'syslog',
  'tkinter', 'turtle', 'venv', 'winreg', 'winsound',
];

/**
 * @param {string} folder
 * @returns {string[]} The files that went in.
 */
export function buildLanguageServer(folder) {
  const server = path.join(folder, 'pyright');
  for (const name of KEPT) fs.cpSync(fromRoot(PYRIGHT, name), path.join(server, name), { recursive: true });
  for (const name of ABSENT.flatMap((module) => [module, `${module}.pyi`]))
    fs.rmSync(path.join(server, 'dist/typeshed-fallback/stdlib', name), { recursive: true, force: true });
  // Our own package.json would make Node read its files as ES modules.
  fs.writeFileSync(path.join(server, 'package.json'), '{ "type": "commonjs" }\n');
  writePythonPackage(path.join(folder, 'library'));
  return KEPT.map((name) => `${PYRIGHT}/${name}`);
}
