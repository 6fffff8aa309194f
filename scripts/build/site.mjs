// Fills dist/web/site with the page of a built site. features/site/README.md says what reads it.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { rolldown } from 'rolldown';
import { fromRoot, ROOT } from '../project.mjs';
import { build, FOR_BROWSER } from './bundle.mjs';
import { noticesOf } from './notices.mjs';
import { forPage, virtualModule, WORKER } from './web.mjs';

/** The folder of these files in a site. */
const FOLDER = 'code';

/**
 * The `Need` of what is imported lazily, by its source. `null` is for what the page never imports.
 * Anything else ships wherever its importer does.
 * @type {[RegExp, string | null][]}
 */
const NEEDS = [
  [/^web\/(site\/(player|prefetch)|play\/run)\.ts$/, 'play'],
  [/^features\/(behavior|sound|walker)\/web\//, 'play'],
  [/physx-js-webidl/, 'physics'],
  [/rapier(3d|_wasm)/, 'rapier'],
  [/pyodide|^python[._]|^threepp\.json$/, 'python'],
  [/^core\/scene\/models\/gltf\.ts$/, 'gltf'],
  [/\/RectAreaLightUniformsLib\.js$/, 'area-lights'],
  [/\/HDRLoader\.js$/, 'hdr'],
  [/\/EXRLoader\.js$/, 'exr'],
  [/^web\/load\/(unbuilt|components)\.ts$/, null],
];
/** @param {string} source */
const needOf = (source) => NEEDS.find(([pattern]) => pattern.test(source))?.[1];

/** @param {string | Uint8Array} content */
const hashOf = (content) => createHash('sha256').update(content).digest('hex').slice(0, 12);

/**
 * @typedef {Pick<import('rolldown').OutputChunk, 'fileName' | 'code' | 'imports' | 'dynamicImports' | 'isEntry'>
 *   & { inputs: string[], entry?: string }} Chunk
 */

/** @param {string} dist */
function runtimeFilesIn(dist) {
  return [...fs.readdirSync(path.join(dist, 'runtime')), WORKER].map((name) => {
    const [source, need] = [`packed/${name}${name === WORKER ? '' : '.bin'}`, needOf(name) ?? undefined];
    if (!need && name !== WORKER) throw new Error(`scripts/build/site.mjs does not say which levels need ${name}.`);
    const bytes = fs.readFileSync(path.join(dist, source));
    const hashed = `${path.parse(name).name.replaceAll('.', '-')}-${hashOf(bytes)}${path.extname(source)}`;
    return { name, source, need, size: bytes.length, hashed };
  });
}

/**
 * Takes three.js from its sources, so that a class which only Play uses is in Play's chunk. Its own build is one module.
 * @type {import('rolldown').Plugin}
 */
const threeByModule = {
  name: 'three-by-module',
  resolveId: (name) =>
    name === 'three' ? { id: fromRoot('node_modules/three/src/Three.js'), moduleSideEffects: false } : null,
  transform: {
    filter: { id: /\.glsl\.js$/ },
    // The sources keep the shaders' comments and layout. Lines stay, for the preprocessor.
    handler: (code) =>
      code.replace(/(?<=\/\* glsl \*\/ ?`)[^`]*/g, (shader) =>
        shader.replace(/\/\/.*|\/\*[^]*?\*\//g, '').replace(/\s*\n\s*/g, '\n'),
      ),
  },
};

/**
 * esbuild compiles, with the plugins of every other bundle. It makes a chunk for each set of importers, so Rolldown
 * then joins the chunks that always load together, and adds what they use of three.js.
 * @param {ReturnType<typeof runtimeFilesIn>} runtime
 * @returns {Promise<Chunk[]>} With the sources that each holds, and the one that it is the entry of.
 */
async function bundlePage(runtime) {
  const runtimeFiles = Object.fromEntries(runtime.map(({ name, hashed }) => [name, `./${hashed}`]));
  const options = await forPage(runtimeFiles);
  const list = JSON.stringify(runtime.map(({ name, size, need }) => [name, size, need]));
  const plugins = [
    virtualModule('scenewright:site', `export const runtimeFiles = ${list};`),
    ...(options.plugins ?? []),
  ];
  const outdir = fromRoot('out/site');
  const compiled = await build({ ...options, plugins, entryPoints: ['web/site/main.ts'], outdir, write: false });
  const texts = new Map(compiled.outputFiles?.map((file) => [file.path, file.text]));
  const bundler = await rolldown({
    input: path.join(outdir, 'main.js'),
    cwd: ROOT,
    preserveEntrySignatures: 'allow-extension',
    plugins: [
      threeByModule,
      {
        name: 'compiled',
        resolveId: (name, importer = '') => [path.resolve(importer, '..', name)].find((id) => texts.has(id)),
        load: (id) => texts.get(id),
      },
    ],
  });
  const names = { entryFileNames: 'main-[hash].js', chunkFileNames: '[hash].js' };
  const { output } = await bundler.generate({ ...names, hashCharacters: 'hex', minify: true, comments: false });
  await bundler.close();
  /** @param {string} id */
  const sourcesOf = (id) => {
    const name = path.relative(ROOT, id).replaceAll(path.sep, '/');
    const { inputs = { [name]: {} }, entryPoint = name } = compiled.metafile.outputs[name] ?? {};
    return { inputs: Object.keys(inputs), entryPoint };
  };
  return output
    .filter((file) => file.type === 'chunk')
    .map(({ fileName, code, imports, dynamicImports, isEntry, moduleIds, facadeModuleId }) => ({
      ...{ fileName, code, imports, dynamicImports, isEntry },
      inputs: moduleIds.flatMap((id) => sourcesOf(id).inputs),
      entry: facadeModuleId ? sourcesOf(facadeModuleId).entryPoint : undefined,
    }));
}

/**
 * Follows the imports from the main chunk. A chunk serves the need of the last lazy import on each way to it.
 * @param {Chunk[]} chunks
 * @param {Chunk} main
 * @returns {Map<Chunk, Set<string | undefined>>} `undefined` stands for every site.
 */
function needsOfChunks(chunks, main) {
  /** @type {ReturnType<typeof needsOfChunks>} */
  const needs = new Map();
  /** @type {(chunk: Chunk, need: string | undefined) => void} */
  const visit = (chunk, need) => {
    if (needs.get(chunk)?.has(need)) return;
    needs.set(chunk, (needs.get(chunk) ?? new Set()).add(need));
    for (const next of chunks) {
      const own = needOf(next.entry ?? '');
      if (chunk.imports.includes(next.fileName)) visit(next, need);
      if (chunk.dynamicImports.includes(next.fileName) && own !== null) visit(next, own ?? need);
    }
  };
  visit(main, undefined);
  return needs;
}

/**
 * @param {string} entry
 * @param {import('esbuild').BuildOptions} options
 */
async function minified(entry, options = {}) {
  const { outputFiles } = await build({ ...FOR_BROWSER, entryPoints: [entry], minify: true, write: false, ...options });
  return outputFiles?.[0]?.text ?? '';
}

/**
 * Call it once dist/packed is there.
 * @param {string} dist
 * @returns {Promise<string[]>} The files that went in.
 */
export async function buildSite(dist) {
  const folder = path.join(dist, 'web/site');
  fs.mkdirSync(folder, { recursive: true });
  /** @type {{ name: string, source: string, need?: string }[]} */
  const files = [];
  /** The files that hold the software of each notice. @type {Map<string, string[]>} */
  const notices = new Map();
  /** @type {(file: string, text: string, needs?: Set<string | undefined>) => string} */
  const add = (file, text, needs = new Set([undefined])) => {
    const name = `${FOLDER}/${file}`;
    fs.writeFileSync(path.join(folder, file), text);
    for (const need of needs.has(undefined) ? [undefined] : needs)
      files.push({ name, source: `web/site/${file}`, need });
    return name;
  };

  const runtime = runtimeFilesIn(dist);
  for (const { hashed, source, need } of runtime) files.push({ name: `${FOLDER}/${hashed}`, source, need });
  const worker = /** @type {string} */ (files.at(-1)?.name);
  for (const text of noticesOf(['node_modules/meshoptimizer'])) notices.set(text, [worker]);
  const chunks = await bundlePage(runtime);
  const main = /** @type {Chunk} */ (chunks.find(({ isEntry }) => isEntry));
  const license = fs.readFileSync(fromRoot('LICENSE'), 'utf8').trim();
  notices.set(`Scenewright (MIT)\n\n${license}`, [`${FOLDER}/${main.fileName}`]);
  for (const [chunk, needs] of needsOfChunks(chunks, main)) {
    const name = add(chunk.fileName, chunk.code, needs);
    for (const text of noticesOf(chunk.inputs)) notices.set(text, [...(notices.get(text) ?? []), name]);
  }
  const define = { MAIN: JSON.stringify(`./${main.fileName}`) };
  const boot = await minified('web/site/boot.ts', { format: 'iife', define, external: [`./${main.fileName}`] });
  const style = await minified('web/site/page.css');
  /** @type {Record<string, string>} */
  const values = {
    boot: add(`boot-${hashOf(boot)}.js`, boot),
    style: add(`page-${hashOf(style)}.css`, style),
    preloads: [main.fileName, ...main.imports]
      .map((name) => `<link rel="modulepreload" href="${FOLDER}/${name}" />`)
      .join('\n    '),
  };
  const html = fs.readFileSync(fromRoot('web/site/index.html'), 'utf8');
  const page = html.replace(/\{\{(\w+)\}\}/g, (whole, /** @type {string} */ key) => values[key] ?? whole);
  fs.writeFileSync(path.join(folder, 'index.html'), page);
  fs.writeFileSync(path.join(folder, 'files.json'), JSON.stringify(files, null, 2));
  const listed = [...notices].map(([text, names]) => ({ text, files: names }));
  fs.writeFileSync(path.join(folder, 'notices.json'), JSON.stringify(listed, null, 2));
  return chunks.flatMap(({ inputs }) => inputs);
}
