// Fills dist/web with scenewright/web, which leaves three.js to the user's bundler.
import fs from 'node:fs';
import path from 'node:path';
import { fromRoot } from '../project.mjs';
import { bundle, FOR_BROWSER, importSource } from './bundle.mjs';
import { pyodideOnPage } from './pyodide-glue.mjs';

export const WORKER = 'levels-worker.js';

/**
 * @param {string} name
 * @param {string} contents
 * @returns {import('esbuild').Plugin}
 */
export const virtualModule = (name, contents) => ({
  name,
  setup(build) {
    build.onResolve({ filter: new RegExp(`^${name}$`) }, () => ({ path: name, namespace: name }));
    build.onLoad({ filter: /./, namespace: name }, () => ({ contents }));
  },
});

/**
 * The model imports three.js by module, and a page must have each class once. MathUtils holds only functions.
 * @param {boolean} external
 * @returns {import('esbuild').Plugin}
 */
const oneThree = (external) => ({
  name: 'one-three',
  setup(build) {
    build.onResolve({ filter: /^three($|\/)/ }, ({ path: name, kind, resolveDir }) => {
      if (name.endsWith('/MathUtils.js')) return undefined;
      const wanted = name.startsWith('three/src/') ? 'three' : name;
      if (external) return { path: wanted, external };
      return wanted === name ? undefined : build.resolve(wanted, { kind, resolveDir });
    });
  },
});

async function componentLists() {
  const { components } = /** @type {typeof import('../../web/load/components')} */ (
    await importSource(["export * from './web/load/components';"])
  );
  const keys = components().map(({ key }) => key);
  const entries = components().flatMap(({ key, otherEntries }) => [key, ...Object.keys(otherEntries ?? {})]);
  return `export const componentKeys = ${JSON.stringify(keys)}, componentEntries = ${JSON.stringify([...new Set(entries)])};`;
}

/**
 * The options for a bundle of web/.
 * @param {{ withThree: boolean, runtimeFiles: Record<string, string> }} options The latter has the address of each, from a chunk.
 * @returns {Promise<import('esbuild').BuildOptions>}
 */
export async function forPage({ withThree, runtimeFiles }) {
  // Bundlers find a package's files by this form.
  const urls = Object.entries(runtimeFiles).map(([name, url]) => `"${name}": new URL("${url}", import.meta.url)`);
  const plugins = [
    virtualModule('scenewright:build', await componentLists()),
    virtualModule('scenewright:runtime-files', `export default { ${urls.join(', ')} };`),
    oneThree(!withThree),
    pyodideOnPage,
  ];
  return { ...FOR_BROWSER, splitting: true, plugins };
}

/**
 * Call it once dist/packed is there.
 * @param {string} dist
 * @param {import('esbuild').BuildOptions} finish
 * @returns {Promise<string[]>} The files that went in.
 */
export async function buildWeb(dist, finish) {
  const outdir = path.join(dist, 'web');
  const names = fs.readdirSync(path.join(dist, 'runtime'));
  const runtimeFiles = Object.fromEntries(names.map((name) => [name, `../packed/${name}.bin`]));
  // A page starts this worker from its address, so it cannot be gzipped.
  fs.copyFileSync(path.join(dist, WORKER), path.join(dist, 'packed', WORKER));
  runtimeFiles[WORKER] = `../packed/${WORKER}`;
  const options = await forPage({ withThree: false, runtimeFiles });
  const inputs = await bundle({ ...options, ...finish, entryPoints: { index: 'web/index.ts' }, outdir });
  fs.copyFileSync(fromRoot('web/types.d.ts'), path.join(outdir, 'index.d.ts'));
  return inputs;
}
