// Runs stages of the tests one after another, and sends the counts to scripts/test.mjs.
import Mocha from 'mocha';
import { parseArgs } from 'node:util';
import { bundleTests } from './build/tests.mjs';
import { runHostSuite } from './host-suite.mjs';
import { findChromium } from './hosts/chromium.mjs';
import { findCodeServer } from './hosts/code-server.mjs';
import { HOW_TO_GET_A_HOST } from './hosts/desktop.mjs';
import { requireGitLfs } from './hosts/git-lfs.mjs';
import { requireWine } from './hosts/wine.mjs';
import { fromRoot, run, say } from './project.mjs';

/** @typedef {import('./host-suite.mjs').Counts} Counts */

const { values, positionals } = parseArgs({
  options: { grep: { type: 'string', default: '' } },
  allowPositionals: true,
});
process.setSourceMapsEnabled(true);

const SOURCE = ['core', 'viewer', 'protocol', 'kit', 'features', 'registry', 'workers', 'extension', 'webview', 'cli'];

/** @param {string[][]} commands Each is a script and its arguments. */
function checks(...commands) {
  const failed = commands.filter(([script = '', ...args]) => !run(process.execPath, [fromRoot(script), ...args]));
  return { passed: 0, failed: failed.length, skipped: 0 };
}

function requireBrowserHost() {
  const launcher = findCodeServer();
  if (launcher) say(`Using code-server at ${launcher.at(-1)}, and Chromium at ${findChromium()}.`);
  return Boolean(launcher);
}

/**
 * @param {string} folder
 * @param {number} seconds For one test, on a slow and busy machine.
 * @returns {Promise<Counts>}
 */
async function mocha(folder, seconds) {
  const suite = new Mocha({
    ui: 'tdd',
    timeout: seconds * 1000,
    slow: seconds * 20,
    grep: values.grep,
    forbidOnly: true,
  });
  await suite.addFile(await bundleTests(folder)).loadFilesAsync();
  return new Promise((resolve) => {
    const runner = suite.run((failed) =>
      resolve({ passed: runner.stats?.passes ?? 0, failed, skipped: runner.stats?.pending ?? 0 }),
    );
  });
}

/** @type {Record<string, () => Counts | Promise<Counts>>} */
const STAGES = {
  lint: () =>
    checks(
      ['node_modules/eslint/bin/eslint.js', '.'],
      ['node_modules/prettier/bin/prettier.cjs', '--check', '.'],
      ['scripts/make-references.mjs', '--check'],
      ['node_modules/dependency-cruiser/bin/dependency-cruise.mjs', ...SOURCE],
      ['node_modules/knip/bin/knip.js', '--no-progress'],
    ),
  types: () =>
    checks(['node_modules/typescript/bin/tsc'], ['scripts/make-python-types.mjs'], ['node_modules/pyright/index.js']),
  unit: () => mocha('unit', 60),
  cli() {
    requireGitLfs();
    return mocha('cli', 120);
  },
  async host() {
    requireBrowserHost();
    await bundleTests('host');
    return runHostSuite(values.grep);
  },
  e2e() {
    requireGitLfs();
    if (requireBrowserHost()) return mocha('e2e', 300);
    say(`The end-to-end tests need code-server, so they count as failed. ${HOW_TO_GET_A_HOST}`);
    return { passed: 0, failed: 1, skipped: 0 };
  },
  async windows() {
    const wine = requireWine();
    const own = await mocha('windows', 300);
    await bundleTests('host');
    const host = await runHostSuite(values.grep, wine);
    return { passed: own.passed + host.passed, failed: own.failed + host.failed, skipped: own.skipped + host.skipped };
  },
};

for (const name of positionals) {
  say(`\n== ${name}`);
  const started = performance.now();
  const counts = await STAGES[name]?.();
  await new Promise((sent) => process.send?.({ name, ...counts, seconds: (performance.now() - started) / 1000 }, sent));
}
process.exit(0);
