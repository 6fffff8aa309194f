import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { fromRoot } from '../project.mjs';
import { bundle, FOR_NODE } from './bundle.mjs';

/**
 * The scripts find the project from their own place on disk, so they must stay there.
 * @type {import('esbuild').Plugin}
 */
const scriptsInPlace = {
  name: 'scripts-in-place',
  setup(build) {
    build.onResolve({ filter: /\/scripts\/.*\.mjs$/ }, ({ path: file, resolveDir }) => ({
      path: pathToFileURL(path.resolve(resolveDir, file)).href,
      external: true,
    }));
  },
};

/**
 * Bundles the files of one folder of test/ into one, in which they share their helpers.
 * @param {string} folder
 * @param {RegExp} names
 * @returns {Promise<string>} The bundle.
 */
export async function bundleTests(folder, names = /\.test\.ts$/) {
  const files = fs.readdirSync(fromRoot('test', folder)).filter((name) => names.test(name));
  const resolveDir = fromRoot('test', folder);
  const shared = {
    ...FOR_NODE,
    sourcemap: /** @type {const} */ ('inline'),
    plugins: [scriptsInPlace],
  };
  const external = ['vscode', 'mocha', 'playwright-core', 'pngjs', 'esbuild', 'vscode-languageserver-protocol'];
  if (folder === 'host') {
    // Mocha's globals exist only once VS Code has called `run`.
    const loads = files.sort().map((name) => `require('./${name}');`);
    const contents = `exports.run = () => require('./run').run(() => { ${loads.join(' ')} });`;
    const outfile = fromRoot('out/host/suite.cjs');
    await bundle({ ...shared, external, format: 'cjs', outfile, stdin: { contents, resolveDir } });
    return outfile;
  }
  const contents = ['../support/features', ...files.sort().map((name) => `./${name}`)]
    .map((name) => `import '${name}';`)
    .join('\n');
  const outfile = fromRoot('out', folder, 'suite.mjs');
  await bundle({ ...shared, external, outfile, stdin: { contents, resolveDir } });
  return outfile;
}
