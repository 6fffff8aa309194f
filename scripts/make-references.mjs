// Writes the files and the pages of the manual that follow from declarations. With --check, fails if one is out of date.
import { pathToFileURL } from 'node:url';
import { bundle, FOR_NODE } from './build/bundle.mjs';
import { writeFeatureLists, writeGenerated } from './build/generated.mjs';
import { pythonPackage } from './build/python-package.mjs';
import { fromRoot, ROOT } from './project.mjs';

await writeFeatureLists();
const outfile = fromRoot('out/references.mjs');
await bundle({ ...FOR_NODE, entryPoints: ['scripts/references/pages.ts'], outfile, external: ['pyodide'] });
/** @type {unknown} */
const bundled = await import(pathToFileURL(outfile).href);
const { referencePages } = /** @type {typeof import('./references/pages')} */ (bundled);

writeGenerated(await referencePages(ROOT, pythonPackage()));
