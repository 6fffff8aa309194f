import fs from 'node:fs/promises';
import { fromRoot } from '../project.mjs';

/**
 * On a user's page, Pyodide gets its files from us, and keeps none of the `eval`, imports and addresses that it has for
 * Node and for packages with JavaScript. A bundler would warn of each, or fail.
 * @type {[RegExp, string][]}
 */
const EDITS = [
  [/(?<![\w$."'`[(/ ])eval\(|(?<=return )eval\(/g, 'notOnPage('],
  [/(?<![\w$.])import\(/g, 'notOnPage('],
  [/new URL\("pyodide\.asm\.wasm",import\.meta\.url\)\.href/g, '""'],
  [/if\(typeof module!="undefined"\)\{module\.exports=MiniLZ4\}/g, ''],
  // These timers' listeners would keep each interpreter, and its level, for as long as the page lives.
  [/addEventListener\("message",__setImmediate_cb,true\)/g, ''],
  [/globalThis\.addEventListener\("message",\w+,!1\)/g, ''],
  [/typeof globalThis\.(MessageChannel|postMessage)=="function"/g, 'false'],
];

const HEAD = `import { fetchForPython as fetch } from ${JSON.stringify(fromRoot('web/play/runtime-files.ts'))};
function notOnPage() { throw new Error('Python cannot run JavaScript on this page.'); }
`;

/** @type {import('esbuild').Plugin} */
export const pyodideOnPage = {
  name: 'pyodide-glue',
  setup(build) {
    build.onLoad({ filter: /pyodide(\.asm)?\.mjs$/ }, async ({ path }) => {
      const published = await fs.readFile(path, 'utf8');
      const stale = path.endsWith('.asm.mjs') && EDITS.find(([pattern]) => published.search(pattern) < 0);
      if (stale) throw new Error(`The Pyodide glue has changed: ${stale[0]} matches nothing.`);
      return { contents: HEAD + EDITS.reduce((text, edit) => text.replace(...edit), published) };
    });
  },
};
