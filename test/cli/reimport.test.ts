import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { fromRoot } from '../support/places';
import { assertSameModel, loadObject } from '../unit/converting';
import { colorsIn, sofaGlb } from '../unit/gltf-choices';
import { assertExit, folderWith } from './shell';

const slab = (size) => `o Top\nv 0 0 0\nv 0 0 ${size}\nv ${size} 0 0\nf 1 2 3\n`;

suite('reimport', () => {
  test('it follows every model, keeps choices and edits, and writes nothing if a file is unchanged or missing', async () => {
    const folder = folderWith({ 'models/slab.obj': slab(1), 'models/sofa.glb': await sofaGlb(), 'levels/.keep': '' });
    const { run, json, at, fingerprint } = folder;
    const file = 'levels/yard.scene.json';
    assertExit(await run('import', 'models/slab.obj', '-o', file), 0);
    assertExit(await run('import', 'models/sofa.glb', '-o', file, '--variant=Red', '--scene=Sofa'), 0);
    assertExit(await run('set', file, 'Top', 'material.color=#00ff00'), 0);
    const before = fingerprint();
    const same = 'slab already matches ../models/slab.obj\nsofa already matches ../models/sofa.glb\n';
    assert.deepEqual(await run('reimport', file), { code: 0, stdout: same, stderr: '' });
    assert.deepEqual(fingerprint(), before);

    fs.writeFileSync(at('models/slab.obj'), slab(3));
    fs.renameSync(at('models/sofa.glb'), at('couch.glb'));
    const [moved, missing] = [fingerprint(), await run('reimport', file)];
    assert.notEqual(missing.code, 0);
    assert.match(missing.stderr, /sofa\.glb was not found, so "sofa" was not re-imported. Give its file with --from/);
    assert.deepEqual(fingerprint(), moved);
    assertExit(await run('reimport', file, 'sofa', '--from', 'couch.glb', '--variant=Blue'), 0);
    assert.match(
      (await run('reimport', file)).stdout,
      /^slab was re-imported from .*\nsofa already matches \.\.\/couch\.glb/,
    );
    const scene = loadObject(json(file));
    assert.deepEqual(colorsIn(scene), { Top: '00ff00', Seat: '0000ff', Legs: '000000' });
    assert.equal(Math.max(...scene.getObjectByName('Top').geometry.attributes.position.array), 3);
  });

  test("the API re-imports as one undo step, and reads a scene's model outside the project only if allowed", async () => {
    const [{ run, at, json }, outside] = [folderWith(), folderWith({ 'slab.obj': slab(1) })];
    assertExit(await run('import', outside.at('slab.obj'), '-o', 'scene.json'), 0);
    fs.writeFileSync(outside.at('slab.obj'), slab(2));
    assertExit(await run('import', outside.at('slab.obj'), '-o', 'fresh.json'), 0);
    const api = await import(pathToFileURL(fromRoot('dist/api.mjs')).href);
    const document = await api.open(at('scene.json'));
    const [before, model] = [document.bytes(), document.find('slab')];
    await assert.rejects(model.reimport(), /outside its project/);
    await assert.rejects(document.find('Top').reimport(), /is a part of "slab"/);
    assert.deepEqual(await model.reimport({ allow: [outside.root] }), { changed: true, warnings: [] });
    assertSameModel(loadObject(JSON.parse(Buffer.from(document.bytes()).toString())), loadObject(json('fresh.json')));
    assert.deepEqual([document.undo(), document.bytes()], [true, before]);
  });
});
