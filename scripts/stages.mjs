// Runs one stage of the tests, and sends its counts to scripts/test.mjs.
import Mocha from 'mocha';
import { parseArgs } from 'node:util';
import { bundleTests } from './build/tests.mjs';
import { runHostSuite } from './host-suite.mjs';
import { findCodeServer } from './hosts/code-server.mjs';
import { HOW_TO_GET_A_HOST } from './hosts/desktop.mjs';
import { requireWine } from './hosts/wine.mjs';
import { fromRoot, run, say } from './project.mjs';

/** @typedef {import('./host-suite.mjs').Counts} Counts */

const { values, positionals } = parseArgs({
  options: { grep: { type: 'string', default: '' } },
  allowPositionals: true,
});
process.setSourceMapsEnabled(true);

/** tsc and ESLint make many short-lived objects, and take a sixth less time with more room for them. */
const LARGE_NURSERY = '--max-semi-space-size=64';
const SOURCE = [
  'core',
  'viewer',
  'protocol',
  'kit',
  'features',
  'registry',
  'workers',
  'extension',
  'webview',
  'web',
  'cli',
];

/** @param {string[][]} commands Each is a script and its arguments. */
function checks(...commands) {
  const failed = commands.filter(
    ([script = '', ...args]) => !run(process.execPath, [LARGE_NURSERY, fromRoot(script), ...args]),
  );
  return { passed: 0, failed: failed.length, skipped: 0 };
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
  cli: () => mocha('cli', 120),
  web: () => mocha('web', 180),
  async host() {
    await bundleTests('host');
    return runHostSuite(values.grep);
  },
  e2e() {
    if (findCodeServer()) return mocha('e2e', 600);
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

const [name = ''] = positionals;
say(`\n== ${name}`);
const started = performance.now();
const counts = await STAGES[name]?.();
await new Promise((sent) => process.send?.({ ...counts, seconds: (performance.now() - started) / 1000 }, sent));
process.exit(0);
