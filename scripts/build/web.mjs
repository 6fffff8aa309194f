// Fills dist/web with scenewright/web, which leaves three.js to the user's bundler.
import fs from 'node:fs';
import path from 'node:path';
import { fromRoot } from '../project.mjs';
import { bundle, FOR_BROWSER, importSource } from './bundle.mjs';
import { thirdPartyNotices } from './notices.mjs';
import { BUNDLE, ownThree } from './own-three.mjs';
import { pyodideOnPage } from './pyodide-glue.mjs';

export const WORKER = 'levels-worker.js';

/** The source of each file of types in dist. */
const TYPES = {
  'web/index.d.ts': 'web/types.d.ts',
  'web/react.d.ts': 'web/react/types.d.ts',
  'vite.d.ts': 'web/vite/types.d.ts',
  'vite-client.d.ts': 'web/vite/client.d.ts',
};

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

/** MathUtils and the constants hold no class, and an older three.js lacks some constants and, before r180, HDRLoader. */
const BUNDLED = /\/(MathUtils|constants|HDRLoader)\.js$/;

/**
 * The model imports three.js by module, and a page must have each class once.
 * @type {import('esbuild').Plugin}
 */
const externalThree = {
  name: 'external-three',
  setup(build) {
    build.onResolve({ filter: /^three($|\/)/ }, ({ path: name, pluginData }) => {
      if (pluginData === BUNDLE || BUNDLED.test(name)) return undefined;
      return { path: name.startsWith('three/src/') ? 'three' : name, external: true };
    });
  },
};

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
 * @param {Record<string, string>} runtimeFiles The address of each, from a chunk.
 * @returns {Promise<import('esbuild').BuildOptions>}
 */
export async function forPage(runtimeFiles) {
  // Bundlers find a package's files by this form.
  const urls = Object.entries(runtimeFiles).map(([name, url]) => `"${name}": new URL("${url}", import.meta.url)`);
  const plugins = [
    virtualModule('scenewright:build', await componentLists()),
    virtualModule('scenewright:runtime-files', `export default { ${urls.join(', ')} };`),
    externalThree,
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
  const options = await forPage(runtimeFiles);
  const [library, importer] = await Promise.all([
    bundle({
      ...options,
      ...finish,
      // In one bundle, so that a page has one copy of the library whichever it imports.
      entryPoints: { index: 'web/index.ts', react: 'web/react/index.ts' },
      external: ['react', '@react-three/fiber'],
      plugins: [ownThree, ...(options.plugins ?? [])],
      outdir,
    }),
    bundle({
      ...FOR_BROWSER,
      ...finish,
      entryPoints: ['workers/importer.ts'],
      // Draco's glue asks for these only under Node.
      external: ['fs', 'path', 'node:*'],
      loader: { '.wasm': 'binary' },
      outdir: path.join(dist, 'packed'),
    }),
  ]);
  const inputs = [...library, ...importer];
  for (const [name, source] of Object.entries(TYPES))
    fs.writeFileSync(
      path.join(dist, name),
      fs.readFileSync(fromRoot(source), 'utf8').replace('../types.js', './index.js'),
    );
  fs.writeFileSync(path.join(outdir, 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(inputs));
  return inputs;
}
