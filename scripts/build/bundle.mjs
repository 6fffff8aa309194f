import * as esbuild from 'esbuild';
import { ROOT } from '../project.mjs';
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

/**
 * @param {esbuild.BuildOptions} options
 * @returns {Promise<string[]>} The files that went in.
 */
export async function bundle(options) {
  const { metafile } = await esbuild.build({
    absWorkingDir: ROOT,
    bundle: true,
    logLevel: 'warning',
    // jsonc-parser's `main` loads its parts in a way that no bundler can follow.
    mainFields: ['module', 'main'],
    // Its build for Node is CommonJS, whose `require` an ES module does not have.
    alias: { yaml: './node_modules/yaml/browser/index.js' },
    plugins: [lockfileGlue, physxGlue, rapierGlue, uplotGlue],
    ...options,
    metafile: true,
  });
  return Object.keys(metafile.inputs);
}
