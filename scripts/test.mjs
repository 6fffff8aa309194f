// Usage: npm test [-- STAGE... [--long] [--grep TEXT]]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import os from 'node:os';
import { parseArgs } from 'node:util';
import { fromRoot, giveUp, run, say } from './project.mjs';

/** @typedef {import('./host-suite.mjs').Counts & { name: string, seconds: number }} Result */

const WITHOUT_BROWSER = ['lint', 'types', 'unit', 'cli'];
const WITH_BROWSER = ['e2e', 'host', 'windows'];
const ALL = [...WITHOUT_BROWSER, ...WITH_BROWSER];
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

/**
 * @param {string[]} stages
 * @param {boolean} givesWay It leaves the processor and the terminal to the other lane.
 * @returns {Promise<Buffer>} The output that was held back.
 */
async function runLane(stages, givesWay) {
  const output = givesWay ? 'pipe' : 'inherit';
  const lane = fork(fromRoot('scripts/stages.mjs'), [...stages, `--grep=${values.grep}`], {
    stdio: ['ignore', output, output, 'ipc'],
  });
  process.once('exit', () => lane.kill());
  if (givesWay && lane.pid) os.setPriority(lane.pid, Math.max(5, os.getPriority()));
  /** @type {Buffer[]} */
  const held = [];
  for (const stream of [lane.stdout, lane.stderr]) stream?.on('data', (/** @type {Buffer} */ part) => held.push(part));
  lane.on('message', (/** @type {Result} */ result) => results.set(result.name, result));
  await once(lane, 'close');
  return Buffer.concat(held);
}

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(130));
if (wanted(['cli', ...WITH_BROWSER]).length) prepare('scripts/build.mjs');
if (wanted(['e2e', 'windows']).length) prepare('scripts/package.mjs', ...UNSCANNED);

const lanes = [wanted(WITH_BROWSER), wanted(WITHOUT_BROWSER)].filter((stages) => stages.length);
const held = await Promise.all(lanes.map((stages, index) => runLane(stages, index > 0)));
process.stdout.write(Buffer.concat(held));

// A stage whose process died has sent nothing.
const all = chosen.map((name) => results.get(name) ?? { name, passed: 0, failed: 1, skipped: 0, seconds: 0 });
/** @param {'passed' | 'failed' | 'skipped'} key */
const total = (key) => all.reduce((sum, result) => sum + result[key], 0);
say(`\n${all.map(({ name, seconds }) => `${name} ${Math.round(seconds)} s`).join(', ')}`);
if (!process.env.SCENEWRIGHT_LONG && wanted(['cli', 'e2e']).length)
  say('The long tests were skipped. --long runs them too.');
if (total('failed')) say(`Failed in: ${all.flatMap(({ name, failed }) => (failed ? [name] : [])).join(', ')}.`);
console.log(
  `${total('passed')} passed, ${total('failed')} failed${total('skipped') ? `, ${total('skipped')} skipped` : ''}`,
);
process.exitCode = total('failed') ? 1 : 0;
