import * as esbuild from 'esbuild';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { fromRoot, ROOT } from '../project.mjs';
import { lockfileGlue } from './lockfile-glue.mjs';
import { physxGlue } from './physx-glue.mjs';
import { rapierGlue } from './rapier-glue.mjs';
import { uplotGlue } from './uplot-glue.mjs';

/** @type {esbuild.BuildOptions} */
export const FOR_NODE = {
  platform: 'node',
  target: 'node20',
  format: 'esm',
  outExtension: { '.js': '.mjs' },
  // Pyodide asks for `ws` only when a script opens a socket.
  external: ['ws'],
};

/** @type {esbuild.BuildOptions} */
export const FOR_BROWSER = { platform: 'browser', target: 'es2022', format: 'esm' };

/** @type {esbuild.BuildOptions} */
const SHARED = {
  absWorkingDir: ROOT,
  bundle: true,
  logLevel: 'warning',
  // jsonc-parser's `main` loads its parts in a way that no bundler can follow.
  mainFields: ['module', 'main'],
  // Its build for Node is CommonJS, whose `require` an ES module does not have.
  alias: { yaml: './node_modules/yaml/browser/index.js' },
  plugins: [lockfileGlue, physxGlue, rapierGlue, uplotGlue],
};

/** @param {esbuild.BuildOptions} options */
export const build = (options) =>
  esbuild.build({
    ...SHARED,
    ...options,
    plugins: [...(options.plugins ?? []), ...(SHARED.plugins ?? [])],
    metafile: true,
  });

/**
 * @param {esbuild.BuildOptions} options
 * @returns {Promise<string[]>} The files that went in.
 */
export const bundle = async (options) => Object.keys((await build(options)).metafile.inputs);

/**
 * Runs some of the project's TypeScript in this process.
 * @param {string[]} lines A module whose imports start at the project's root.
 * @returns {Promise<unknown>} Its exports.
 */
export async function importSource(lines) {
  fs.mkdirSync(fromRoot('out'), { recursive: true });
  // Builds may run side by side, and Node imports each path only once.
  const folder = fs.mkdtempSync(fromRoot('out/source-'));
  const outfile = path.join(folder, 'source.mjs');
  const stdin = { contents: lines.join('\n'), resolveDir: ROOT };
  try {
    await bundle({ ...FOR_NODE, stdin, outfile, external: ['ws', 'pyodide'], sourcemap: 'inline' });
    // What a feature throws as it loads then names that feature's file and line.
    process.setSourceMapsEnabled(true);
    /** @type {unknown} */
    const exported = await import(pathToFileURL(outfile).href);
    return exported;
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}
