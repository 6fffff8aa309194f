import fs from 'node:fs/promises';

/**
 * The published glue refuses to run under Node, and checks its arguments on every call.
 * @type {[RegExp, string][]}
 */
const EDITS = [
  [/var currentNodeVersion = .*;/, 'var currentNodeVersion = TARGET_NOT_SUPPORTED;'],
  [/var ENVIRONMENT_IS_NODE = .*;/, 'var ENVIRONMENT_IS_NODE = false;'],
  [/assert\(!ENVIRONMENT_IS_SHELL.*;/, ''],
  [/import\.meta\.url;/, "'';"],
  [/createExportWrapper\(('\w+'), \d+\)/g, 'wasmExports[$1]'],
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
