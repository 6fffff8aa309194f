import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { longTest } from '../support/long';
import { group, pretty, scene } from '../support/scenes';
import { becomes, until } from '../support/until';
import { activeTab, addToClean, command, move, namesIn, open, save, textOf, untilDirty, write } from './editors';

const scripted = (script) => scene([group('Fan', [], { userData: { script } })]);
const scriptIn = (file) => JSON.parse(textOf(file)).object.children[0].userData.script;

/** Scenes of these names, which all use one script. */
function project(...names) {
  const folder = path.dirname(write('spin.py', 'class Spin: pass\n'));
  for (const name of names) fs.writeFileSync(path.join(folder, name), pretty(scripted('spin.py')));
  return (name) => path.join(folder, name);
}

suite('Links follow a move', () => {
  test('into closed and clean documents on disk, and into unsaved ones as an edit', async () => {
    const at = project('closed.scene.json', 'clean.scene.json', 'dirty.scene.json', 'text.json');
    fs.writeFileSync(at('spin.py.credit.json'), '{}');
    const text = await vscode.workspace.openTextDocument(at('text.json'));
    await (
      await vscode.window.showTextDocument(text, { preview: false })
    ).edit((edit) => edit.insert(new vscode.Position(0, 0), '\n'));
    await open(at('clean.scene.json'));
    await command('workbench.action.keepEditor');
    await open(at('dirty.scene.json'));
    await addToClean('box');

    await move([at('spin.py'), at('code/turn.py')]);
    await until('the edit of the text', () => text.getText().includes('turn.py'));
    assert.ok(fs.existsSync(at('code/turn.py.credit.json')));
    for (const name of ['closed.scene.json', 'clean.scene.json'])
      assert.equal(textOf(at(name)), pretty(scripted('code/turn.py')));
    for (const name of ['dirty.scene.json', 'text.json']) assert.equal(textOf(at(name)), pretty(scripted('spin.py')));
    assert.equal(text.getText(), `\n${pretty(scripted('code/turn.py'))}`);
    await save();
    assert.deepEqual(
      [scriptIn(at('dirty.scene.json')), namesIn(at('dirty.scene.json'))],
      ['code/turn.py', ['Fan', 'Box']],
    );
    await command('undo');
    await save();
    assert.deepEqual([scriptIn(at('dirty.scene.json')), namesIn(at('dirty.scene.json'))], ['spin.py', ['Fan', 'Box']]);
  });

  test('a document that moves with unsaved edits keeps them, and its own links', async () => {
    const at = project('a.scene.json', 'witness.scene.json');
    await open(at('a.scene.json'));
    await addToClean('box');
    await move(
      [at('a.scene.json'), at('levels/a.scene.json')],
      [at('witness.scene.json'), at('levels/witness.scene.json')],
    );
    await becomes(() => scriptIn(at('levels/witness.scene.json')), '../spin.py');
    await until('the new tab', () => activeTab()?.input.uri.fsPath === at('levels/a.scene.json'));
    await untilDirty();
    await save();
    assert.deepEqual(
      [scriptIn(at('levels/a.scene.json')), namesIn(at('levels/a.scene.json'))],
      ['../spin.py', ['Fan', 'Box']],
    );
  });

  longTest('through moves in quick succession, and back', async () => {
    const at = project('a.scene.json');
    for (const pair of [
      ['spin.py', 'one.py'],
      ['a.scene.json', 'levels/a.scene.json'],
      ['one.py', 'code/two.py'],
    ])
      await move(pair.map(at));
    await becomes(() => scriptIn(at('levels/a.scene.json')), '../code/two.py');
    await move([at('code/two.py'), at('spin.py')], [at('levels/a.scene.json'), at('a.scene.json')]);
    await becomes(() => textOf(at('a.scene.json')), pretty(scripted('spin.py')));
  });
});
