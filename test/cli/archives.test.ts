import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { archiveOf, yard } from '../support/archives';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { pretty } from '../support/scenes';
import { judged } from '../support/zips';
import { drawnIn, loadGlb } from '../unit/converting';
import { png } from '../unit/model-files';
import { assertExit, folderWith } from './shell';

suite('threepp archives from a shell', () => {
  test('check, set, diff, play and export take one', async function () {
    const zip = await archiveOf();
    const painted = await archiveOf(yard(), { 'images/paint.png': png([0, 0, 255, 255]) });
    const { run, bytes } = folderWith({ 'a.tpz': zip, 'old.tpz': painted, 'cut.tpz': zip.subarray(0, 99) });
    assertExit(await run('set', 'a.tpz', 'Sail', 'position.y=3'), 0);
    assert.deepEqual(judged(this, bytes('a.tpz')), { ...judged(this, zip), scene: pretty(yard(3)) });
    const [checked, compared, played, exported] = await Promise.all([
      run('check', '.'),
      run('diff', 'old.tpz', 'a.tpz'),
      run('play', 'a.tpz', '--frames', '2'),
      run('export', 'a.tpz', '-o', 'a.glb'),
    ]);
    assert.match(
      checked.stdout,
      /^cut\.tpz:1:1: error: The archive is damaged.*\n3 file\(s\) checked: 1 error\(s\), 0 w/,
    );
    assert.match(compared.stdout, /^Sail: moved.*\nimages\/paint\.png: changed in the archive\n$/);
    for (const result of [played, exported]) assert.deepEqual([result.code, result.stderr], [0, '']);
    assert.ok(drawnIn(await loadGlb(bytes('a.glb'))).length > 1);
  });

  test('the API saves one, and writes nothing without an edit', async function () {
    const zip = await archiveOf();
    const { at, bytes, fingerprint } = folderWith({ 'a.tpz': zip });
    const { open } = await import(pathToFileURL(fromRoot('dist/api.mjs')).href);
    const [document, before] = [await open(at('a.tpz')), fingerprint()];
    await document.save();
    assert.deepEqual(fingerprint(), before);
    await document.add('box');
    await document.save();
    assert.match(judged(this, bytes('a.tpz')).scene, /"Box"/);
    assert.deepEqual(judged(this, bytes('a.tpz')).rest, judged(this, zip).rest);
  });

  longTest('build, screenshot and import take one', async () => {
    const { run, at } = folderWith({ 'a.tpz': await archiveOf() });
    for (const args of [
      ['build', 'a.tpz', '-o', 'site'],
      ['screenshot', 'a.tpz', '-o', 'a.png'],
      ['import', 'a.tpz', '-o', 'b.tpz'],
    ]) {
      const result = await run(...args);
      assertExit(result, 0);
      assert.doesNotMatch(result.stderr, /warning/);
    }
    fs.rmSync(at('a.tpz'));
    assert.equal(fs.readFileSync(at('b.tpz'), 'latin1').slice(0, 2), 'PK');
    assertExit(await run('check', 'b.tpz', '--strict'), 0);
  });
});
