// Writes the pages of the manual that follow from declarations. With --check, fails if one is out of date.
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { bundle, FOR_NODE } from './build/bundle.mjs';
import { fromRoot, giveUp, ROOT, say } from './project.mjs';

const outfile = fromRoot('out/references.mjs');
await bundle({ ...FOR_NODE, entryPoints: ['scripts/references/pages.ts'], outfile, external: ['pyodide'] });
/** @type {unknown} */
const bundled = await import(pathToFileURL(outfile).href);
const { referencePages } = /** @type {typeof import('./references/pages')} */ (bundled);

for (const [file, text] of Object.entries(await referencePages(ROOT))) {
  if (fs.existsSync(fromRoot(file)) && fs.readFileSync(fromRoot(file), 'utf8') === text) continue;
  if (process.argv.includes('--check')) giveUp(`${file} is out of date. Run "npm run references".`);
  fs.writeFileSync(fromRoot(file), text);
  say(`Wrote ${file}.`);
}
