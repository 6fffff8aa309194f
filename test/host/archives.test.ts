import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { longSuite } from '../support/long';
import { group, pretty, scene } from '../support/scenes';
import { until } from '../support/until';
import { judged, zipOf } from '../support/zips';
import { activeTab, addToClean, command, move, open, problemsOf, save, untilDirty, write } from './editors';

const linking = scene([group('Flag', [], { threeppAsset: { path: 'assets/0_flag.glb' } })]);
const zip = zipOf({ 'scene.json': Buffer.from(pretty(linking)), 'assets/0_flag.glb': Buffer.from('glTF') });

longSuite('threepp archives in the host', () => {
  const namesIn = (context, file) =>
    JSON.parse(judged(context, fs.readFileSync(file)).scene).object.children.map(({ name }) => name);

  test('Revert drops an edit, and Undo after a save gives the first bytes', async function () {
    const file = await open(write('yard.tpz', zip));
    await addToClean('box');
    await command('workbench.action.files.revert');
    await untilDirty(false);
    await addToClean('sphere');
    await save();
    assert.deepEqual(namesIn(this, file), ['Flag', 'Sphere']);
    await command('undo');
    await untilDirty();
    await save();
    assert.deepEqual(fs.readFileSync(file), zip);
  });

  test('edits and entries outlast a rename and a deletion of the file', async function () {
    const file = await open(write('yard.tpz', zip));
    const moved = path.join(path.dirname(file), 'in', 'moved.tpz');
    await addToClean('box');
    await move([file, moved]);
    await until('the new tab', () => activeTab()?.label.startsWith('moved.tpz') && activeTab().isDirty);
    fs.rmSync(moved);
    await save();
    assert.deepEqual(namesIn(this, moved), ['Flag', 'Box']);
    const { scene, rest } = judged(this, fs.readFileSync(moved));
    assert.deepEqual([rest, scene.includes('../')], [judged(this, zip).rest, false]);
  });

  test('a damaged one is a Problem, has no text to show, and opens once it is whole', async () => {
    const file = await open(write('yard.tpz', zip.subarray(0, 300)));
    await until('the problem', () => /damaged or cut off/.test(problemsOf(file)[0]?.message));
    await assert.rejects(command('scenewright.openAsText'), /no text to show/);
    fs.writeFileSync(file, zip);
    await until('no problem', () => !problemsOf(file).length);
  });
});
