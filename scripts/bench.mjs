// Prints how long our code takes, as a ratio to a baseline in the same run. `npm run bench -- NAME…` runs some.
import fs from 'node:fs';
import { bundleTests } from './build/tests.mjs';
import { fromRoot, giveUp, run } from './project.mjs';

const ENDING = '.bench.ts';

const wanted = process.argv.slice(2);
const all = fs
  .readdirSync(fromRoot('test/bench'))
  .flatMap((file) => (file.endsWith(ENDING) ? [file.slice(0, -ENDING.length)] : []))
  .sort();
const unknown = wanted.find((part) => !all.some((name) => name.includes(part)));
if (unknown !== undefined) giveUp(`No bench has "${unknown}" in its name. They are: ${all.join(', ')}.`);

// A process each, so that none pays for the garbage or the tuned code of another.
for (const name of all.filter((name) => !wanted.length || wanted.some((part) => name.includes(part)))) {
  console.log(`\n# ${name}`);
  const suite = await bundleTests('bench', new RegExp(`^${name}\\.bench\\.ts$`));
  const flags = ['--expose-gc', '--max-old-space-size=8192', suite];
  if (!run(process.execPath, flags, { stdio: 'inherit' })) process.exitCode = 1;
}
