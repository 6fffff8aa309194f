import fs from 'node:fs/promises';

/**
 * The published glue refuses to run under Node, checks its arguments on every call, and is asynchronous, which a script
 * that asks for physics cannot wait for.
 * @type {[RegExp, string][]}
 */
const EDITS = [
  [/var currentNodeVersion = .*;/, 'var currentNodeVersion = TARGET_NOT_SUPPORTED;'],
  [/var ENVIRONMENT_IS_NODE = .*;/, 'var ENVIRONMENT_IS_NODE = false;'],
  [/assert\(!ENVIRONMENT_IS_SHELL.*;/, ''],
  [/import\.meta\.url;/, "'';"],
  // A user's bundler would look for this file.
  [/new URL\('physx-js-webidl\.wasm', import\.meta\.url\)\.href/, "''"],
  [/createExportWrapper\(('\w+'), \d+\)/g, 'wasmExports[$1]'],
  [/^async function PhysX\(/m, 'function PhysX('],
  [
    /^wasmExports = await \(createWasm\(\)\);/m,
    'wasmExports = Module.instantiate(getWasmImports()); assignWasmExports(wasmExports); updateMemoryViews();',
  ],
];

/** @type {import('esbuild').Plugin} */
export const physxGlue = {
  name: 'physx-glue',
  setup(build) {
    build.onLoad({ filter: /physx-js-webidl\.mjs$/ }, async ({ path }) => {
      let contents = await fs.readFile(path, 'utf8');
      for (const [pattern, replacement] of EDITS) {
        if (contents.search(pattern) < 0) throw new Error(`The PhysX glue has changed: ${pattern} matches nothing.`);
        contents = contents.replace(pattern, replacement);
      }
      return { contents };
    });
  },
};
