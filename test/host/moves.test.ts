import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { longTest } from '../support/long';
import { mesh, pretty, scene } from '../support/scenes';
import { becomes, until } from '../support/until';
import { activeTab, addToClean, command, move, namesIn, open, save, textOf, untilDirty, write } from './editors';

const CRATE = scene([mesh('Crate')]);
const beside = (file, name) => path.join(path.dirname(file), name);

/** Each as its file, with `*` if it is dirty, and `text` if it is not ours. */
const tabs = () =>
  vscode.window.tabGroups.all.flatMap((group) =>
    group.tabs.map(
      ({ input, isDirty }) =>
        `${input instanceof vscode.TabInputCustom ? '' : 'text '}${input.uri.fsPath}${isDirty ? '*' : ''}`,
    ),
  );

async function edited(name = 'a.scene.json', shape = 'box') {
  const file = await open(write(name, CRATE));
  await addToClean(shape);
  return file;
}

suite('Files that move', () => {
  test('unsaved edits follow a rename, and Undo still leads back to the file', async () => {
    const file = await edited();
    const renamed = beside(file, 'b.scene.json');
    await move([file, renamed]);
    await becomes(tabs, [`${renamed}*`]);
    assert.equal(textOf(renamed), pretty(CRATE));
    await command('undo');
    await untilDirty(false);
    await command('redo');
    await untilDirty();
    await save();
    assert.deepEqual([namesIn(renamed), fs.existsSync(file)], [['Crate', 'Box'], false]);
  });

  test('they follow a folder in a hidden tab too, with no question, and the tab in front stays there', async () => {
    const file = await edited();
    fs.writeFileSync(beside(file, 'notes.txt'), '');
    await command('vscode.open', vscode.Uri.file(beside(file, 'notes.txt')), { preview: false });
    const folder = `${path.dirname(file)} moved`;
    const [moved, notes] = ['a.scene.json', 'notes.txt'].map((name) => path.join(folder, name));
    await move([path.dirname(file), folder]);
    await becomes(() => [tabs(), activeTab().label], [[`${moved}*`, `text ${notes}`], 'notes.txt']);
    await command('workbench.action.files.saveAll');
    await becomes(() => namesIn(moved), ['Crate', 'Box']);
    assert.ok(!fs.existsSync(path.dirname(file)));
  });

  longTest('two files that move together each keep their own, under names that would open as text', async () => {
    const files = [await edited('a.scene.json', 'box'), await edited('b.scene.json', 'sphere')];
    const moved = files.map((file) => file.replace('.scene.json', '.json'));
    await move(...files.map((file, i) => [file, moved[i]]));
    await becomes(() => tabs().sort(), moved.map((file) => `${file}*`).sort());
    await command('workbench.action.files.saveAll');
    await becomes(() => moved.map((file) => namesIn(file).at(-1)), ['Box', 'Sphere']);
  });

  longTest('Auto Save writes them at the new name', async () => {
    const file = await edited();
    const renamed = beside(file, 'b.scene.json');
    const setAutoSave = (mode) => vscode.workspace.getConfiguration('files').update('autoSave', mode, true);
    await move([file, renamed]);
    await becomes(tabs, [`${renamed}*`]);
    await setAutoSave('afterDelay');
    try {
      await becomes(() => namesIn(renamed), ['Crate', 'Box']);
      await command('scenewright.add', 'sphere');
      await untilDirty();
      await move([renamed, file]);
      await becomes(() => namesIn(file), ['Crate', 'Box', 'Sphere']);
      await becomes(tabs, [file]);
    } finally {
      await setAutoSave('off');
    }
  });

  longTest('they follow a rename that is taken back', async () => {
    const file = await edited();
    const renamed = beside(file, 'b.scene.json');
    await move([file, renamed]);
    await becomes(tabs, [`${renamed}*`]);
    await move([renamed, file]);
    await becomes(tabs, [`${file}*`]);
    await save();
    assert.deepEqual(namesIn(file), ['Crate', 'Box']);
  });

  for (const isDeleted of [false, true]) {
    longTest(`they follow a move onto a file that is open${isDeleted ? ' and deleted' : ''}`, async () => {
      const target = await open(write('b.scene.json', scene([mesh('Other')])));
      await command('workbench.action.keepEditor');
      if (isDeleted) fs.rmSync(target);
      const file = await edited();
      await move([file, target]);
      await becomes(tabs, [`${target}*`]);
      await save();
      assert.deepEqual(namesIn(target), ['Crate', 'Box']);
    });
  }

  test('a move that fails leaves the edits unsaved where they were', async () => {
    const file = await edited();
    const cleared = new Promise((resolve) => {
      const listening = vscode.window.tabGroups.onDidChangeTabs(
        () => activeTab().isDirty || resolve(listening.dispose()),
      );
    });
    assert.equal(await move([file, beside(file, `${'n'.repeat(300)}.scene.json`)]), false);
    await cleared;
    await becomes(tabs, [`${file}*`]);
    await save();
    assert.deepEqual(namesIn(file), ['Crate', 'Box']);
  });

  test('a file that is deleted with its folder says so in its tab, and is saved back', async () => {
    const file = await open(write('a.scene.json', CRATE));
    await addToClean('box');
    await save();
    fs.rmSync(path.dirname(file), { recursive: true });
    await becomes(() => activeTab().label, 'a.scene.json (deleted)');
    await command('workbench.action.files.save');
    await becomes(() => namesIn(file), ['Crate', 'Box']);
    await becomes(() => activeTab().label, 'a.scene.json');
  });

  longTest('edits that were dropped, or undone, do not come back from their backup', async () => {
    const file = write('a.scene.json', CRATE);
    const storage = path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, '../data');
    const backups = () =>
      fs.readdirSync(storage, { recursive: true }).filter((name) => /backups.+[0-9a-f]{64}$/.test(name));
    for (const dropping of ['workbench.action.files.revert', 'undo']) {
      await open(file);
      await addToClean('box');
      await until('the backup', () => backups().length);
      await command(dropping);
      await becomes(backups, []);
    }
  });
});
