import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as vscode from 'vscode';
import { entity, mesh, pretty, scene, world } from '../support/scenes';
import { becomes, until } from '../support/until';
import { command, open, problemsOf, write } from './editors';

const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split('\n').length;

suite('Problems', () => {
  test('a value of the wrong type is listed at its line, until the file is corrected', async () => {
    const text = pretty(scene([mesh('Crate', [0, 0, 0], { visible: 'yes' })]));
    const file = await open(write('scene.json', text));
    const [problem] = await until('a problem', () => problemsOf(file).length && problemsOf(file));
    assert.equal(problem.line, lineOf(text, '"yes"'));
    assert.match(problem.message, /visible of "Crate" must be true or false/);
    fs.writeFileSync(file, text.replace('"yes"', 'true'));
    await becomes(() => problemsOf(file), []);
  });

  test('a missing model is listed', async () => {
    const file = await open(write('a.world.json', world([entity('Crate', [0, 0, 0], { modelRef: 'gone.glb' })])));
    await until('the problem', () => problemsOf(file).some(({ message }) => message.includes('gone.glb')));
  });

  test('the text view checks a file against the same schema', async () => {
    const text = pretty(world([entity('Crate', [0, 0, 0], { tags: 'heavy' })]));
    const file = write('a.world.json', text);
    await command('vscode.openWith', vscode.Uri.file(file), 'default');
    await becomes(() => problemsOf(file).map(({ line }) => line), [lineOf(text, '"heavy"')]);
  });
});

suite('Commands', () => {
  test('every command in the manifest exists, and no other', async () => {
    const extension = vscode.extensions.getExtension('scenewright.scenewright');
    await extension.activate();
    const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
    const registered = (await vscode.commands.getCommands()).filter((name) => name.startsWith('scenewright.'));
    assert.deepEqual(registered.sort(), declared.sort());
  });
});
