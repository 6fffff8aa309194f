import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { longTest } from '../support/long';
import { entity, mesh, pretty, scene, world } from '../support/scenes';
import { eventually, until } from '../support/until';
import { activeTab, addToClean, command, namesIn, open, save, textOf, untilDirty, write } from './editors';

const CRATE = scene([mesh('Crate')]);

suite('Saving', () => {
  test('the dirty dot follows undo and redo across a save', async () => {
    const file = await open(write('scene.json', CRATE));
    await addToClean('box');
    await save();
    assert.deepEqual(namesIn(file), ['Crate', 'Box']);
    await command('undo');
    await untilDirty();
    await command('redo');
    await untilDirty(false);
    await command('undo');
    await untilDirty();
    await save();
    assert.equal(textOf(file), pretty(CRATE));
  });

  test('a save through a symbolic link keeps the link and the permissions', async function () {
    if (process.platform === 'win32') this.skip();
    const target = write('real.json', CRATE);
    fs.chmodSync(target, 0o640);
    const link = path.join(path.dirname(target), 'scene.json');
    fs.symlinkSync('real.json', link);
    await open(link);
    await addToClean('sphere');
    await save();
    assert.ok(fs.lstatSync(link).isSymbolicLink());
    assert.equal(fs.statSync(target).mode & 0o777, 0o640);
    assert.deepEqual(namesIn(target), ['Crate', 'Sphere']);
    assert.deepEqual(fs.readdirSync(path.dirname(target)).sort(), ['real.json', 'scene.json']);
  });

  test('Revert drops the edits, and later ones are saved without them', async () => {
    const file = await open(write('scene.json', CRATE));
    await addToClean('box');
    await command('workbench.action.files.revert');
    await untilDirty(false);
    await addToClean('cone');
    await save();
    assert.deepEqual(namesIn(file), ['Crate', 'Cone']);
  });

  test('edits made after undoing past a save are saved', async () => {
    const file = await open(write('scene.json', CRATE));
    await addToClean('box');
    await save();
    await command('undo');
    await untilDirty();
    await command('scenewright.add', 'cone');
    await command('scenewright.add', 'torus');
    await eventuallySaved(file, ['Crate', 'Cone', 'Torus']);
  });

  test('a file that was deleted while open is written again by Save', async () => {
    const file = await open(write('scene.json', CRATE));
    await addToClean('box');
    fs.rmSync(file);
    await save();
    assert.deepEqual(namesIn(file), ['Crate', 'Box']);
  });

  longTest('worlds and prefabs open in 3D by their names, and any other JSON on request', async () => {
    const prefab = { schemaVersion: 2, id: 'pen', name: 'Pen', children: [] };
    for (const [name, content, list] of [
      ['a.world.json', world([entity('Crate')]), 'entities'],
      ['a.prefab.json', prefab, 'children'],
    ]) {
      const file = await open(write(name, content));
      await addToClean('box');
      await save();
      assert.equal(JSON.parse(textOf(file))[list].length, content[list].length + 1);
    }
    await command('vscode.open', vscode.Uri.file(write('level.json', CRATE)));
    await until('the text', () => vscode.window.activeTextEditor);
    await command('scenewright.openIn3D');
    await until('the editor', () => activeTab().input.viewType === 'scenewright.editor.anyJson');
    assert.equal(activeTab().group.tabs.filter(({ label }) => label === 'level.json').length, 1);
    await addToClean('box');
    assert.equal(activeTab().label, 'level.json');
  });
});

function eventuallySaved(file, names) {
  return eventually(async () => {
    await command('workbench.action.files.save');
    assert.deepEqual(namesIn(file), names);
  });
}
