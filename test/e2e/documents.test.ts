import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { longTest } from '../support/long';
import { mesh, pretty, scene, sun } from '../support/scenes';
import { becomes, until } from '../support/until';
import { jsonOf, opened, press, textOf, workbench } from './shared';

const crateAt = (...position) => scene([sun(), mesh('Crate', position)]);

async function withCrateSelected(files = { 'scene.json': crateAt(0, 0, 0) }) {
  const result = await opened(files);
  await result.tab.select('Crate');
  return result;
}

suite('Documents', () => {
  test('two views of one file edit it together and lose nothing', async () => {
    const { file } = await withCrateSelected();
    await workbench.command('View: Split Editor');
    const [left, right] = [await workbench.editor(0), await workbench.editor(1)];
    await right.select('Crate');
    await left.type('Position X', '1');
    await right.type('Position Y', '2');
    await left.shows('Position Y', '2');
    await right.shows('Position X', '1');
    await workbench.screenshot('split');
    await workbench.save();
    assert.equal(textOf(file), pretty(crateAt(1, 2, 0)));
  });

  longTest('the panels keep their sizes in the next file', async () => {
    const sashOf = (tab) => tab.frame.getByRole('separator', { name: 'Hierarchy width' });
    const { tab } = await withCrateSelected();
    await sashOf(tab).press('ArrowRight');
    await tab.type('Position X', '1');
    await workbench.save();
    const next = await withCrateSelected();
    assert.equal(await sashOf(next.tab).getAttribute('aria-valuenow'), '206');
    await sashOf(next.tab).press('ArrowLeft');
  });

  test('a clean document follows its file, and stays clean', async () => {
    const { file, tab } = await withCrateSelected();
    fs.writeFileSync(file, pretty(crateAt(5, 0, 0)));
    await tab.shows('Position X', '5');
    await until('a clean tab', async () => !(await workbench.isDirty()));
    await tab.type('Position Y', '1');
    await workbench.save();
    assert.equal(textOf(file), pretty(crateAt(5, 1, 0)));
  });

  test('a dirty document asks before it overwrites a newer file', async () => {
    const { file, tab } = await withCrateSelected();
    await tab.type('Position Y', '1');
    await until('the dirty dot', () => workbench.isDirty());
    fs.writeFileSync(file, pretty(crateAt(5, 0, 0)));
    await workbench.notification('has changed on disk').waitFor();

    await press('Control+S');
    await workbench.dialog.getByRole('button', { name: 'Cancel' }).click();
    await workbench.notification('The file on disk is newer').waitFor();
    assert.equal(textOf(file), pretty(crateAt(5, 0, 0)));
    assert.ok(await workbench.isDirty());

    await workbench.command('File: Save');
    await workbench.dialog.getByRole('button', { name: 'Overwrite' }).click();
    await becomes(() => textOf(file), pretty(crateAt(0, 1, 0)));
  });

  test('a save replaces neither of two edits on disk unasked, though one lands after it has read the file', async () => {
    const { file, tab } = await withCrateSelected();
    await tab.type('Position Y', '1');
    await until('the dirty dot', () => workbench.isDirty());
    fs.writeFileSync(file, pretty(crateAt(5, 0, 0)));
    await press('Control+S');
    const overwrite = await workbench.dialog.getByRole('button', { name: 'Overwrite' }).elementHandle();
    fs.writeFileSync(file, pretty(crateAt(7, 0, 0)));
    await overwrite.click();
    await overwrite.waitForElementState('hidden');
    await workbench.dialog.getByRole('button', { name: 'Cancel' }).click();
    await workbench.notification('The file on disk is newer').waitFor();
    assert.equal(textOf(file), pretty(crateAt(7, 0, 0)));
  });

  longTest(
    'Save As writes the edits elsewhere, with links that still work, and leaves the first file alone',
    async () => {
      const linking = (y, script) => scene([mesh('Crate', [0, y, 0], { userData: { script } })]);
      const { file, tab, original } = await withCrateSelected({
        'scene.json': linking(0, 'spin.py'),
        'old/notes.txt': '',
      });
      await tab.type('Position Y', '1');
      const copy = path.join(path.dirname(file), 'old/copy.scene.json');
      await workbench.command('File: Save As...');
      await workbench.answerFileDialog(copy);
      await workbench.activeTab.getByText('copy.scene.json').waitFor();
      assert.equal(textOf(copy), pretty(linking(1, '../spin.py')));
      assert.deepEqual(workbench.read(file), original);
    },
  );

  longTest('Auto Save saves, and Undo still works afterwards', async () => {
    const { file, tab, original } = await withCrateSelected();
    await workbench.command('File: Toggle Auto Save');
    try {
      await tab.type('Position Y', '1');
      await becomes(() => textOf(file), pretty(crateAt(0, 1, 0)));
      await press('Control+Z');
      await becomes(() => workbench.read(file), original);
    } finally {
      await workbench.command('File: Toggle Auto Save');
    }
  });

  test('a new scene is edited before it has a file, and then saved', async () => {
    const file = path.join(path.dirname(workbench.write({ 'notes.txt': '' })), 'new.scene.json');
    await workbench.command('Scenewright: New Scene');
    const tab = await workbench.editor();
    await tab.menu('Add', 'Sphere');
    await tab.shows('Name', 'Sphere');
    // Beside the box, which would hide it in the middle of the view.
    await tab.shows('Position X', '0.5');
    await tab.type('Name', 'First');
    await tab.row('First').waitFor();
    await tab.frame.getByRole('tab', { name: 'Sensors' }).click();
    await press('Control+S');
    await workbench.answerFileDialog(file);
    await workbench.activeTab.getByText('new.scene.json').waitFor();
    assert.equal(jsonOf(file).object.children.at(-1).name, 'First');
    await (await workbench.editor()).frame.getByRole('tab', { name: 'Sensors', selected: true }).waitFor();
  });

  test('unsaved edits outlast a reload of the window', async () => {
    const { file, tab, original } = await withCrateSelected();
    await tab.type('Position Y', '41.5');
    await until('the backup', () => workbench.hasBackupWith('41.5'));
    await workbench.reload();
    const restored = await workbench.editor();
    await restored.select('Crate');
    await restored.shows('Position Y', '41.5');
    assert.deepEqual(workbench.read(file), original);
    await workbench.save();
    assert.equal(textOf(file), pretty(crateAt(0, 41.5, 0)));
  });
});

suite('Files that cannot be opened', () => {
  test('broken JSON shows its line and column, opens as text there, and is never written', async () => {
    const { file, tab, original } = await opened({ 'scene.json': '{\n  "object": {\n    "type" "Scene"\n  }\n}\n' });
    await tab.frame.getByText('Line 3, column 12').waitFor();
    await workbench.screenshot('broken');
    const { mtimeMs } = fs.statSync(file);
    await workbench.command('File: Save');
    await tab.button('Open as Text').click();
    await tab.page.locator('.statusbar-item', { hasText: 'Ln 3, Col 12' }).waitFor();
    assert.deepEqual([workbench.read(file), fs.statSync(file).mtimeMs], [original, mtimeMs]);
  });

  test("another program's scene.json gets one sentence and the text editor", async () => {
    await workbench.openFile(workbench.write({ 'scene.json': { display: { title: 'Plaza' }, main: 'game.js' } }));
    await workbench.notification('is not a three.js scene or a Bloom world, so it is open as text.').waitFor();
    await workbench.page.locator('.monaco-editor').getByText('"Plaza"').waitFor();
    await becomes(() => workbench.page.locator('.tabs-container .tab').count(), 1);
  });

  test('a file of 3 GB is refused with its size and the limit', async () => {
    const file = workbench.write({ 'scene.json': '' });
    fs.truncateSync(file, 3e9);
    await workbench.openFile(file);
    await workbench.notification('The file is 3.0 GB. The limit is').waitFor();
    fs.rmSync(file);
  });

  test('an empty file offers to become a scene', async () => {
    const { file, tab } = await opened({ 'scene.json': '' });
    await tab.button('Start a New Scene').click();
    await tab.select('Ground');
    await workbench.save();
    assert.equal(jsonOf(file).object.type, 'Scene');
  });
});
