// Builds everything that ships into dist/.
import fs from 'node:fs';
import { bundle, FOR_BROWSER, FOR_NODE } from './build/bundle.mjs';
import { buildConverter } from './build/converter.mjs';
import { writeFeatureLists } from './build/generated.mjs';
import { buildLanguageServer } from './build/language-server.mjs';
import { thirdPartyNotices } from './build/notices.mjs';
import { pack } from './build/pack.mjs';
import { PORTABLE_MATH } from './build/portable-math.mjs';
import { buildRuntime } from './build/runtime.mjs';
import { buildSite } from './build/site.mjs';
import { buildWeb } from './build/web.mjs';
import { fromRoot, say } from './project.mjs';

/** @type {import('esbuild').BuildOptions[]} */
const TARGETS = [
  {
    ...FOR_NODE,
    entryPoints: { extension: 'extension/extension.ts' },
    format: 'cjs',
    outExtension: { '.js': '.cjs' },
    external: ['vscode'],
  },
  { ...FOR_NODE, entryPoints: { cli: 'cli/main.ts' }, splitting: true, chunkNames: 'cli-[name]-[hash]' },
  {
    ...FOR_NODE,
    ...PORTABLE_MATH,
    entryPoints: { api: 'cli/api/index.ts', vite: 'web/vite/index.ts' },
    splitting: true,
    chunkNames: 'api-[name]-[hash]',
  },
  { ...FOR_NODE, ...PORTABLE_MATH, entryPoints: { 'player-process': 'workers/player-process.ts' } },
  { ...FOR_NODE, entryPoints: { 'reaper-process': 'core/node/reaper-process.ts' } },
  { ...FOR_NODE, entryPoints: { 'git-driver': 'cli/git-driver.ts' } },
  {
    ...FOR_BROWSER,
    entryPoints: { webview: 'webview/main.tsx', 'webview.review': 'webview/review/main.tsx' },
    loader: { '.ttf': 'file' },
    assetNames: '[name]',
  },
  { ...FOR_BROWSER, entryPoints: { studio: 'webview/studio/page.ts' }, format: 'iife', loader: { '.css': 'empty' } },
  {
    ...FOR_BROWSER,
    ...PORTABLE_MATH,
    entryPoints: { 'play-worker': 'workers/play.ts' },
    external: ['node:*', 'ws', 'module'],
  },
  { ...FOR_BROWSER, entryPoints: { 'levels-worker': 'features/lod/view/worker.ts' } },
];

/** @type {import('esbuild').BuildOptions} */
const FINISH = process.argv.includes('--debug') ? { sourcemap: 'inline' } : { minify: true };

await writeFeatureLists();
const dist = fromRoot('dist');
fs.rmSync(dist, { recursive: true, force: true });
const inputs = await Promise.all(TARGETS.map((target) => bundle({ ...target, ...FINISH, outdir: dist })));
inputs.push(await buildConverter(dist), buildLanguageServer(fromRoot('dist/python')));
// The font's outlines are in the source, and its license must go with them.
inputs.push(['node_modules/@fontsource/arimo/LICENSE']);
fs.copyFileSync(fromRoot('cli/api/types.d.ts'), fromRoot('dist/api.d.ts'));
await buildRuntime(fromRoot('dist/runtime'));
const runtimeFiles = fs.readdirSync(fromRoot('dist/runtime')).map((name) => fromRoot('dist/runtime', name));
const workers = ['play-worker.js', 'levels-worker.js'].map((name) => fromRoot('dist', name));
await pack([...workers, ...runtimeFiles], fromRoot('dist/packed'));
inputs.push(await buildWeb(dist, FINISH), await buildSite(dist));
fs.writeFileSync(fromRoot('dist/THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(inputs.flat()));
say('Built dist/.');
