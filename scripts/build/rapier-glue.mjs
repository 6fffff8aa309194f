import fs from 'node:fs/promises';

/** The published module holds its 3 MB of WASM as text. Without that, only a scene that needs it pays for it. */
const EMBEDDED = /function (\w+)\(\)(\{[^"]{0,80}module_or_path:)\w+\.toByteArray\("AGFzbQ[^"]*"\)\.buffer/;

/**
 * Makes `init` take the WASM's bytes.
 * @type {import('esbuild').Plugin}
 */
export const rapierGlue = {
  name: 'rapier-glue',
  setup(build) {
    build.onLoad({ filter: /rapier3d-simd-compat[\\/]dist[\\/]rapier\.mjs$/ }, async ({ path }) => {
      const published = await fs.readFile(path, 'utf8');
      if (!EMBEDDED.test(published)) throw new Error('The Rapier glue has changed: its WASM was not found.');
      return { contents: published.replace(EMBEDDED, 'function $1(wasmBytes)$2wasmBytes') };
    });
  },
};
