// Usage: npm test [-- STAGE... [--long] [--grep TEXT]]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { findChromium } from './hosts/chromium.mjs';
import { findCodeServer } from './hosts/code-server.mjs';
import { requireGitLfs } from './hosts/git-lfs.mjs';
import { fromRoot, giveUp, run, say } from './project.mjs';

/** @typedef {import('./host-suite.mjs').Counts & { seconds: number }} Result */

/** The longest first, so that the two lanes end together. */
const WITHOUT_WORKBENCH = ['cli', 'web', 'unit', 'lint', 'types'];
const WITH_WORKBENCH = ['e2e', 'host', 'windows'];
const ALL = [...WITHOUT_WORKBENCH, ...WITH_WORKBENCH];
const BY_DEFAULT = ALL.filter((name) => name !== 'windows');
/** vsce's scan takes most of the packaging time, and this copy is never published. */
const UNSCANNED = ['--allow-package-all-secrets', '--allow-package-env-file'];

const { values, positionals } = parseArgs({
  options: { grep: { type: 'string', default: '' }, long: { type: 'boolean' } },
  allowPositionals: true,
});
if (values.long || values.grep) process.env.SCENEWRIGHT_LONG = '1';
const chosen = positionals.length ? positionals : BY_DEFAULT;
for (const name of chosen)
  if (!ALL.includes(name)) giveUp(`There is no stage "${name}". Choose from ${ALL.join(', ')}.`);

/** @param {string[]} stages */
const wanted = (stages) => stages.filter((name) => chosen.includes(name));

/**
 * @param {string} script
 * @param {string[]} args
 */
function prepare(script, ...args) {
  if (!run(process.execPath, [fromRoot(script), ...args])) giveUp('The build failed.');
}

/** @type {Map<string, Result>} */
const results = new Map();

/** @type {Buffer[]} */
const heldOutput = [];

/**
 * @param {string} name
 * @param {boolean} givesWay It leaves the processor and the terminal to the other lane.
 */
async function runStage(name, givesWay) {
  const output = givesWay ? 'pipe' : 'inherit';
  const stage = fork(fromRoot('scripts/stages.mjs'), [name, `--grep=${values.grep}`], {
    stdio: ['ignore', output, output, 'ipc'],
  });
  process.once('exit', () => stage.kill());
  if (givesWay && stage.pid) os.setPriority(stage.pid, Math.max(5, os.getPriority()));
  for (const stream of [stage.stdout, stage.stderr])
    stream?.on('data', (/** @type {Buffer} */ part) => heldOutput.push(part));
  stage.on('message', (/** @type {Result} */ result) => results.set(name, result));
  await once(stage, 'close');
}

/**
 * Takes stages from the queues until none is left.
 * @param {string[][]} queues
 * @param {boolean} givesWay
 */
async function runLane(queues, givesWay) {
  for (const queue of queues) for (let name; (name = queue.shift());) await runStage(name, givesWay);
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(130));
// Before the lanes start, since two installers cannot run at once.
if (wanted(['cli', 'e2e']).length) requireGitLfs();
const launcher = wanted(['host', 'e2e']).length ? findCodeServer() : undefined;
if (launcher) say(`Using code-server at ${launcher.at(-1)}.`);
if (launcher || chosen.includes('web')) say(`Using Chromium at ${findChromium()}.`);
if (wanted(['cli', 'web', ...WITH_WORKBENCH]).length) prepare('scripts/build.mjs');
if (wanted(['e2e', 'windows']).length) prepare('scripts/package.mjs', ...UNSCANNED);

// Only one lane starts workbenches, and it helps the other afterward.
const shared = wanted(WITHOUT_WORKBENCH);
await Promise.all([runLane([wanted(WITH_WORKBENCH), shared], false), runLane([shared], true)]);
process.stdout.write(Buffer.concat(heldOutput));

// A stage whose process died has sent nothing.
const all = chosen.map((name) => ({ name, passed: 0, failed: 1, skipped: 0, seconds: 0, ...results.get(name) }));
/** @param {'passed' | 'failed' | 'skipped'} key */
const total = (key) => all.reduce((sum, result) => sum + result[key], 0);
say(`\n${all.map(({ name, seconds }) => `${name} ${Math.round(seconds)} s`).join(', ')}`);
if (!process.env.SCENEWRIGHT_LONG && wanted(['unit', 'cli', 'web', ...WITH_WORKBENCH]).length)
  say('The long tests were skipped. --long runs them too.');
if (total('failed')) say(`Failed in: ${all.flatMap(({ name, failed }) => (failed ? [name] : [])).join(', ')}.`);
console.log(
  `${total('passed')} passed, ${total('failed')} failed${total('skipped') ? `, ${total('skipped')} skipped` : ''}`,
);
process.exitCode = total('failed') ? 1 : 0;
