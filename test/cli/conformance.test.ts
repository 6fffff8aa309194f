// Scenes that print CHECK lines, compared with what threepp's own player printed for them.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { sample } from '../support/places';
import { assertExit, folderWith } from './shell';

/** `upTo` names the first check that is left out, with the exit code. `without` cuts the last readings from a check. */
const SCENES: { name: string; upTo?: string; without?: RegExp }[] = [
  { name: 'bodies' },
  { name: 'triggers' },
  { name: 'joints' },
  { name: 'sensors' },
  { name: 'conveyors' },
  { name: 'vehicles' },
  { name: 'script-errors' },
  { name: 'script-order' },
  { name: 'script-scene-api' },
  { name: 'robot' },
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
  for (const { name, upTo, without } of SCENES) {
    test(`${name} gives the native player's answers${upTo ? `, up to its ${upTo} check` : ''}`, async function () {
      const expected = fs.readFileSync(sample(this, `conformance/${name}.expected`), 'utf8');
      const [, frames, code] = /^FRAMES (\d+)\r?\nEXIT (\d+)/.exec(expected);
      const file = sample(this, `conformance/${name}.scene.json`);
      const folder = folderWith(without && { 'cut.json': fs.readFileSync(file, 'utf8').replace(without, '') });
      const result = await folder.run('play', without ? 'cut.json' : file, '--headless', `--frames=${frames}`);
      if (!upTo) assertExit(result, Number(code));

      const wanted = checksIn(upTo ? expected.slice(0, expected.indexOf(`CHECK ${upTo} `)) : expected);
      const got = new Map(checksIn(result.stdout).map((check) => [check.name, check.values]));
      if (without) for (const check of wanted) check.values.length = got.get(check.name)?.length ?? 1;
      const faults = wanted
        .filter((check) => !agrees(check, got.get(check.name) ?? []))
        .map((check) => `${check.name}: ${got.get(check.name)}, not within ${check.tolerance} of ${check.values}`);
      assert.ok(wanted.length);
      assert.deepEqual(faults, [], [...faults, result.stderr].join('\n'));
    });
  }
});
