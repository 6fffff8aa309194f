// Usage: npm test [-- STAGE... [--grep TEXT]]
import Mocha from 'mocha';
import { parseArgs } from 'node:util';
import { bundleTests } from './build/tests.mjs';
import { runHostSuite } from './host-suite.mjs';
import { findChromium } from './hosts/chromium.mjs';
import { findCodeServer } from './hosts/code-server.mjs';
import { HOW_TO_GET_A_HOST } from './hosts/desktop.mjs';
import { fromRoot, giveUp, run, say } from './project.mjs';

/** @typedef {import('./host-suite.mjs').Counts} Counts */

const { values, positionals } = parseArgs({
  options: { grep: { type: 'string', default: '' } },
  allowPositionals: true,
});
process.setSourceMapsEnabled(true);

/** @param {string[][]} commands Each is a script and its arguments. */
function checks(...commands) {
  const failed = commands.filter(([script = '', ...args]) => !run(process.execPath, [fromRoot(script), ...args]));
  return { passed: 0, failed: failed.length, skipped: 0 };
}

let isPackaged = false;

function requirePackage() {
  isPackaged ||= !checks(['scripts/build.mjs'], ['scripts/package.mjs']).failed || giveUp('The build failed.');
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
    slow: seconds * 200,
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
    checks(['node_modules/eslint/bin/eslint.js', '.'], ['node_modules/prettier/bin/prettier.cjs', '--check', '.']),
  types: () => checks(['node_modules/typescript/bin/tsc'], ['node_modules/pyright/index.js']),
  unit: () => mocha('unit', 60),
  cli() {
    requirePackage();
    return mocha('cli', 120);
  },
  async host() {
    requirePackage();
    requireBrowserHost();
    await bundleTests('host');
    return runHostSuite(values.grep);
  },
  e2e() {
    requirePackage();
    if (requireBrowserHost()) return mocha('e2e', 180);
    say(`The end-to-end tests need code-server, so they count as failed. ${HOW_TO_GET_A_HOST}`);
    return { passed: 0, failed: 1, skipped: 0 };
  },
};

const total = { passed: 0, failed: 0, skipped: 0 };
const failedStages = [];
for (const name of positionals.length ? positionals : Object.keys(STAGES)) {
  const stage = STAGES[name] ?? giveUp(`There is no stage "${name}". Choose from ${Object.keys(STAGES).join(', ')}.`);
  say(`\n== ${name}`);
  const counts = await stage();
  for (const key of /** @type {const} */ (['passed', 'failed', 'skipped'])) total[key] += counts[key];
  if (counts.failed) failedStages.push(name);
}
if (failedStages.length) say(`Failed in: ${failedStages.join(', ')}.`);
console.log(`${total.passed} passed, ${total.failed} failed${total.skipped ? `, ${total.skipped} skipped` : ''}`);
process.exit(total.failed ? 1 : 0);
