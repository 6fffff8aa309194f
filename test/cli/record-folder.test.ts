import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { group, scene } from '../support/scenes';
import { assertExit, folderWith } from './shell';

const eye = (name, userData = {}) =>
  group(name, [], { userData: { sensor: 'type=depth;width=2;height=2', ...userData } });
const FILES = { 'scene.json': scene([eye('Eye')]), 'other.json': scene([eye('Ear')]), 'runs/notes.csv': 'a,b\n' };
const ROWS = 'runs/episode_001/Eye_id-Eye.csv';
const ANOTHER_RUN = /runs holds the recording of another run/;

function recording(files = FILES) {
  const folder = folderWith(files);
  return { ...folder, play: (...args) => folder.run('play', '--frames=30', '--record=runs', ...args) };
}

suite('a record folder', () => {
  test('that holds another run is refused before any episode, and stays as it is', async () => {
    const { play, fingerprint, at } = recording();
    assertExit(await play('scene.json', '--episodes=3'), 0);
    const before = fingerprint();
    for (const args of [
      ['scene.json', '--episodes=2'],
      ['scene.json'],
      ['scene.json', '--episodes=3', '--seed=1', '--shard=1/2'],
      ['other.json', '--episodes=3'],
    ]) {
      const result = await play(...args);
      assertExit(result, 1);
      assert.deepEqual([result.stdout, ANOTHER_RUN.test(result.stderr)], ['', true]);
    }
    assert.match((await play('scene.json', '--record=runs/episode_000')).stderr, /another run/);
    const document = await (await import(pathToFileURL(fromRoot('dist/api.mjs')).href)).open(at('scene.json'));
    await assert.rejects(document.play({ frames: 30, record: at('runs') }), ANOTHER_RUN);
    assert.deepEqual(fingerprint(), before);

    // As `rm -r runs/*`, which leaves hidden files.
    for (const name of fs.readdirSync(at('runs')))
      if (name[0] !== '.') fs.rmSync(at(`runs/${name}`), { recursive: true });
    assertExit(await play('other.json'), 0);
  });

  longTest('takes a repeated shard, which completes its episodes and replaces no row', async () => {
    const { play, text, at } = recording();
    const shard = () => play('scene.json', '--episodes=2', '--shard=1/2');
    assertExit(await shard(), 0);
    const whole = text(ROWS);
    fs.truncateSync(at(ROWS), whole.length >> 1);
    assertExit(await shard(), 0);
    assert.equal(text(ROWS), whole);

    const edited = whole.replace(/,0\n$/, ',7\n');
    fs.writeFileSync(at(ROWS), edited);
    const result = await shard();
    assertExit(result, 1);
    assert.match(result.stderr, /Eye_id-Eye\.csv holds other rows/);
    assert.equal(text(ROWS), edited);
  });

  longTest("takes no further shard once a script's module has changed, whatever else changes beside it", async () => {
    const { play, at } = recording({
      'scene.json': scene([eye('Eye', { script: 'look.py' })]),
      'look.py': 'import gains\nclass Look:\n    def update(self, dt): pass\n',
      'gains.py': 'P = 1\n',
    });
    const shard = (index) => play('scene.json', '--episodes=3', `--shard=${index}/3`);
    assertExit(await shard(0), 0);
    fs.writeFileSync(at('plot.py'), 'print("plot")\n');
    assertExit(await shard(1), 0);
    fs.writeFileSync(at('gains.py'), 'P = 2\n');
    assert.match((await shard(2)).stderr, ANOTHER_RUN);
  });

  test('never gets the rows of two runs that start together', async () => {
    const { play, at } = recording();
    const results = await Promise.all([play('scene.json'), play('other.json')]);
    const recorded = ['Eye', 'Ear'].map((name) => fs.existsSync(at(`runs/${name}_id-${name}.csv`)));
    assert.deepEqual(
      recorded,
      results.map(({ code }) => code === 0),
    );
    assert.ok(results.some(({ stderr }) => ANOTHER_RUN.test(stderr)));
  });
});
