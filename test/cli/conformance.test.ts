// Scenes that print CHECK lines, compared with what threepp's own player printed for them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { longTest } from '../support/long';
import { sample } from '../support/places';
import { assertExit, folderWith } from './shell';

const SCENES = [
  'bodies',
  'triggers',
  'joints',
  'sensors',
  'conveyors',
  'vehicles',
  'script-errors',
  'script-order',
  'script-scene-api',
  'robot',
];

function checksIn(text) {
  return [...text.matchAll(/^CHECK (\S+) ~(\S+) ?(.*)$/gm)].map(([, name, tolerance, values]) => ({
    name,
    tolerance: Number(tolerance),
    values: values.trim().split(' '),
  }));
}

function agrees({ values, tolerance }, got) {
  const isNear = (value, i) => value === got[i] || Math.abs(Number(value) - Number(got[i])) <= tolerance;
  return values.length === got.length && values.every(isNear);
}

suite('conformance', () => {
  for (const name of SCENES) {
    longTest(`${name} gives the native player's answers`, async function () {
      const expected = fs.readFileSync(sample(this, `conformance/${name}.expected`), 'utf8');
      const [, frames, code] = /^FRAMES (\d+)\r?\nEXIT (\d+)/.exec(expected);
      const file = sample(this, `conformance/${name}.scene.json`);
      const result = await folderWith().run('play', file, '--headless', `--frames=${frames}`);
      assertExit(result, Number(code));

      const wanted = checksIn(expected);
      const got = new Map(checksIn(result.stdout).map((check) => [check.name, check.values]));
      const faults = wanted
        .filter((check) => !agrees(check, got.get(check.name) ?? []))
        .map((check) => `${check.name}: ${got.get(check.name)}, not within ${check.tolerance} of ${check.values}`);
      assert.ok(wanted.length);
      assert.deepEqual(faults, [], [...faults, result.stderr].join('\n'));
    });
  }
});
