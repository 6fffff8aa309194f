import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { archiveOf, yard } from '../support/archives';
import { pretty } from '../support/scenes';
import { eventually, until } from '../support/until';
import { judged } from '../support/zips';
import { png } from '../unit/model-files';
import { jsonOf, opened, workbench } from './shared';

const showsColor = (tab, channel) =>
  eventually(async () => {
    const color = (await tab.colorAt([0.9, -1.2, 0])).slice(0, 3);
    assert.deepEqual(
      color.map((each) => each > 150),
      [0, 1, 2].map((each) => each === channel),
    );
  });

suite('threepp archives', () => {
  test('one outlasts a reload, draws, plays, saves, shows its text, follows its file and is saved as JSON', async function () {
    const { file, tab: first, original } = await opened({ 'yard.tpz': await archiveOf() });
    await first.select('Sail');
    await first.type('Position Y', '0.25');
    await until('the backup', () => workbench.hasBackupWith('0.25'));
    await workbench.reload();
    const tab = await workbench.editor();
    await showsColor(tab, 0);
    await tab.button('Play').click();
    await tab.button('Pause').click();
    await tab.status('Paused').waitFor();
    await tab.button('Stop').click();
    await workbench.save();
    assert.deepEqual(judged(this, workbench.read(file)), { ...judged(this, original), scene: pretty(yard(0.25)) });

    const blue = png([0, 0, 255, 255]);
    fs.writeFileSync(file, await archiveOf(yard(0.25), { 'images/paint.png': blue }));
    await showsColor(tab, 2);
    await until('a clean tab', async () => !(await workbench.isDirty()));
    await workbench.screenshot('archive');

    await workbench.command('Scenewright: Open as Text');
    await workbench.page.locator('.monaco-editor').getByText('"metadata"').waitFor();
    await workbench.command('View: Close Editor');

    const copy = path.join(path.dirname(file), 'copy.scene.json');
    await workbench.command('File: Save As...');
    await workbench.answerFileDialog(copy);
    await workbench.activeTab.getByText('copy.scene.json').waitFor();
    assert.deepEqual(fs.readFileSync(path.join(copy, '..', jsonOf(copy).images[0].url)), blue);
  });
});
