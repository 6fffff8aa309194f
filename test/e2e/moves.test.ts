import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { longTest } from '../support/long';
import { mesh, pretty, python, scene, sun } from '../support/scenes';
import { becomes, until } from '../support/until';
import { jsonOf, opened, press, textOf, workbench } from './shared';

const SPIN = python`
  class Spin:
      def update(self, dt):
          pass
`;
const crateAt = (y, scriptSource = SPIN) => scene([sun(), mesh('Crate', [0, y, 0], { userData: { scriptSource } })]);

async function withCrateRaised(name = 'yard.scene.json') {
  const result = await opened({ [name]: crateAt(0) });
  await result.tab.select('Crate');
  await result.tab.type('Position Y', '41.5');
  await until('the dirty dot', () => workbench.isDirty());
  return result;
}

suite('Unsaved work', () => {
  longTest('follows a rename in the Explorer, with its script tab, its panels and its Undo', async () => {
    const { file, tab, original } = await withCrateRaised();
    await tab.frame.getByRole('tab', { name: 'Sensors' }).click();
    await tab.button('Edit Script').click();
    const code = workbench.page.locator('.editor-group-container .monaco-editor').first();
    await code.getByText('Spin').click();
    await press('Control+End');
    await workbench.page.keyboard.type('# typed');

    await workbench.command('View: Focus First Editor Group');
    await workbench.renameInExplorer('yard.scene.json', 'field.scene.json');
    await becomes(() => workbench.tabs(), ['field.scene.json*', 'Crate.py*']);
    const renamed = path.join(path.dirname(file), 'field.scene.json');
    assert.deepEqual(workbench.read(renamed), original);
    const moved = await workbench.editor(0);
    await moved.frame.getByRole('tab', { name: 'Sensors', selected: true }).waitFor();
    await moved.select('Crate');
    await moved.shows('Position Y', '41.5');
    await moved.undo();
    await becomes(() => workbench.tabs(), ['field.scene.json', 'Crate.py*']);
    await moved.edited(() => press('Control+Y'));

    await code.click();
    await workbench.save();
    await workbench.command('File: Save All Files');
    await becomes(() => jsonOf(renamed), crateAt(41.5, `${SPIN}# typed`));
  });

  test('follows a rename of its folder, with no question', async () => {
    const { file } = await withCrateRaised('levels/yard.scene.json');
    await workbench.renameInExplorer('levels', 'maps');
    const moved = workbench.latest('maps/yard.scene.json');
    await until('the move', () => fs.existsSync(moved));
    await workbench.page.locator('.breadcrumbs-control').getByText('maps').waitFor();
    await becomes(() => workbench.tabs(), ['yard.scene.json*']);
    await (await workbench.editor()).select('Crate');
    await workbench.save();
    assert.deepEqual([textOf(moved), fs.existsSync(path.dirname(file))], [pretty(crateAt(41.5)), false]);
  });

  longTest('is saved at the new place when VS Code does ask, as it does beside a text tab', async () => {
    const { file } = await withCrateRaised('levels/yard.scene.json');
    await workbench.command('Scenewright: Open as Text');
    await workbench.page.locator('.monaco-editor').getByText('"metadata"').waitFor();
    await workbench.renameInExplorer('levels', 'maps');
    await workbench.dialog.getByRole('button', { name: 'Save', exact: true }).click();
    await becomes(() => textOf(workbench.latest('maps/yard.scene.json')), pretty(crateAt(41.5)));
    assert.ok(!fs.existsSync(path.dirname(file)));
  });

  test('outlasts the deletion of its file, which the tab shows until it is saved back', async () => {
    const { file, tab } = await withCrateRaised();
    fs.rmSync(file);
    await becomes(() => workbench.tabs(), ['yard.scene.json (deleted)*']);
    await tab.status('This file was deleted from disk.').waitFor();
    await workbench.inBothThemes('deleted', tab);
    await tab.button('Save It Back').click();
    await becomes(() => workbench.tabs(), ['yard.scene.json']);
    assert.equal(textOf(file), pretty(crateAt(41.5)));
    await tab.status('deleted').waitFor({ state: 'detached' });
  });

  longTest(
    "outlasts the browser's own reload in every tab, though VS Code has not stored that they are dirty",
    async () => {
      await workbench.command('Scenewright: New Scene');
      const untitled = await workbench.editor();
      await untitled.select('Box');
      await untitled.type('Position Y', '77.25');
      await until('its backup', () => workbench.hasBackupWith('77.25'));
      const { file } = await withCrateRaised();
      await until('the backup', () => workbench.hasBackupWith('41.5'));
      await workbench.page.reload();
      await workbench.ready();
      // VS Code does not always bring back a tab that was opened seconds ago. Its edits are there when it is opened.
      const reopened = await workbench.open(file);
      await becomes(async () => (await workbench.tabs()).sort(), ['Untitled-1.scene.json*', 'yard.scene.json*']);
      await reopened.select('Crate');
      await workbench.save();
      assert.equal(textOf(file), pretty(crateAt(41.5)));
      await workbench.command('View: Close Editor');
      await becomes(() => workbench.tabs(), ['Untitled-1.scene.json*']);
      const restored = await workbench.editor();
      await restored.select('Box');
      await restored.shows('Position Y', '77.25');
    },
  );
});
