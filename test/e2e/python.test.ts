import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { longTest } from '../support/long';
import { entity, floor, mesh, python, scene, sun, world } from '../support/scenes';
import { until } from '../support/until';
import { jsonOf, opened, press, workbench } from './shared';

const code = () => workbench.page.locator('.editor-group-container .monaco-editor').first();
const type = (text) => workbench.page.keyboard.type(text, { delay: 10 });
const problem = (text) => workbench.page.locator('.markers-panel .monaco-list-row', { hasText: text });

function hasBackupWith(text) {
  const entries = fs.readdirSync(path.join(workbench.server.workspace, '../data'), {
    recursive: true,
    withFileTypes: true,
  });
  const backups = entries.filter((entry) => entry.isFile() && entry.parentPath.endsWith('scenewright-script'));
  return backups.some(({ parentPath, name }) => fs.readFileSync(path.join(parentPath, name)).includes(text));
}

suite('Writing Python', () => {
  longTest('a script is completed, checked, saved and played, and its error leads back to the line', async () => {
    const { file, tab } = await opened({ 'scene.json': scene([sun(), floor(), mesh('Crate', [0, 1, 0])]) });
    await tab.select('Crate');
    await tab.button('New Script').click();
    await code().getByText('CrateScript').waitFor();
    await workbench.command('View: Toggle Problems');
    await code().click();
    await press('Control+End');
    await type('        threepp.editor.');
    await type('sce');
    await workbench.page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'scene' }).waitFor();
    await workbench.screenshot('script-completion');
    await press('Tab');
    await type('().get_object_by_name(');
    await workbench.page.locator('.parameter-hints-widget').waitFor();
    await type('"');
    await workbench.page.locator('.suggest-widget .monaco-list-row', { hasText: 'Floor' }).waitFor();
    await type('Fl');
    await workbench.page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'Floor' }).waitFor();
    await press('Tab');
    await press('End');
    await type('\nself.obj.position.x = "3"');
    await problem('Cannot assign to attribute "x"').waitFor();
    await workbench.screenshot('script-problem');
    for (let i = 0; i < 3; i++) await press('Backspace');
    await type('3\nprint(1 / 0)');
    await problem('Cannot assign to attribute "x"').waitFor({ state: 'detached' });
    await workbench.save();

    await workbench.command('Scenewright: Play');
    await problem('ZeroDivisionError').waitFor();
    await workbench.command('View: Toggle Panel Visibility');
    assert.equal(await workbench.page.locator('.tabs-container .tab').count(), 2);
    await tab.shows('Position X', '3');
    await tab.shows('speed', '1.5');
    await tab.frame.getByRole('alert').filter({ hasText: 'ZeroDivisionError' }).waitFor();
    await tab.log.getByRole('button', { name: 'File "<inline:Crate>", line 17' }).click();
    await workbench.page.getByText('Ln 17, Col 1', { exact: true }).waitFor();
    await workbench.screenshot('script-failure');

    await press('Shift+End');
    await press('Delete');
    await workbench.save();
    await workbench.page.getByText('The change applies when Play stops').waitFor();
    await tab.button('Stop').click();
    await tab.shows('Position X', '0');
    await tab.frame.getByRole('alert').waitFor({ state: 'detached' });
    await workbench.save();
    const stored = jsonOf(file).object.children[2].userData.scriptSource;
    assert.match(
      stored,
      /threepp\.editor\.scene\(\)\.get_object_by_name\("Floor"\)\n {8}self\.obj\.position\.x = 3\n$/,
    );
  });

  longTest('Play runs unsaved text, inline or in a file, saves neither, and starts again during Play', async () => {
    const mover = 'class Mover:\n    def start(self, obj):\n        obj.position.x = 1';
    const { file, tab } = await opened({
      'scene.json': scene([sun(), mesh('Crate'), mesh('Door', [0, 0, 0], { userData: { script: 'mover.py' } })]),
      'mover.py': mover,
    });
    await tab.select('Crate');
    await tab.button('New Script').click();
    await code().getByText('CrateScript').click();
    await press('Control+End');
    await type('        self.obj.position.x = 3');
    await tab.button('Play').click();
    await tab.shows('Position X', '3');

    await code().click();
    await press('Control+End');
    await type('4');
    await tab.button('Play').click();
    await tab.shows('Position X', '34');

    await tab.select('Door');
    await tab.shows('Position X', '1');
    await tab.button('Stop').click();
    await tab.button('Edit Script').click();
    await code().getByText('Mover').click();
    await press('Control+End');
    await type('2');
    await tab.button('Play').click();
    await tab.shows('Position X', '12');
    await tab.button('Stop').click();
    await tab.select('Crate');
    await tab.button('New Script').waitFor();
    assert.equal(fs.readFileSync(path.join(path.dirname(file), 'mover.py'), 'utf8'), mover);
  });

  longTest('a file that a script writes is kept in a folder that the console names', async () => {
    const scriptSource =
      'class Scribe:\n    def start(self, obj):\n        open("score.txt", "w").write("7")\n        print("written")';
    const { file, tab } = await opened({
      'scene.json': scene([mesh('Crate', [0, 0, 0], { userData: { scriptSource } })]),
      'score.txt': 'mine',
    });
    await tab.button('Play').click();
    await tab.log.getByText('written', { exact: true }).waitFor({ state: 'attached' });
    await tab.button('Stop').click();
    await tab.log.getByText(/recordings/).waitFor({ state: 'attached' });
    const read = (...link) => fs.readFileSync(path.join(path.dirname(file), ...link), 'utf8');
    const [run] = fs.readdirSync(path.join(path.dirname(file), 'recordings')).filter((name) => !name.startsWith('.'));
    assert.deepEqual([read('recordings', run, 'score.txt'), read('score.txt')], ['7', 'mine']);
  });

  longTest("an entity's script file shows its fields as it is saved, and its error leads to the file", async () => {
    const source = python`
      class Door:
          label = "front"

          def Start(self, obj):
              raise ValueError(self.label)
    `;
    const { file, tab } = await opened({
      'yard.world.json': world([entity('Door', [0, 0, 0], { userData: { script: 'door.py' } })]),
      'door.py': source,
    });
    await tab.select('Door');
    await tab.type('label', 'a;b');
    await workbench.notification('cannot hold ";"').waitFor();
    await tab.type('label', 'back');
    await workbench.save();
    assert.deepEqual(jsonOf(file).entities[0].userData, { script: 'door.py', scriptFields: 'label=back' });

    await tab.button('Edit Script').click();
    await code()
      .getByText(/^Start$/)
      .click();
    await workbench.page.locator('.squiggly-warning').waitFor();
    await workbench.command('Auto Fix...');
    await code()
      .getByText(/^start$/)
      .waitFor();
    await press('Control+End');
    await type('    locked = True');
    await workbench.save();
    await until('the new field', () => tab.field('locked').isChecked());
    await type(' ');
    // Over the world, which Play must bring back.
    await workbench.command('View: Move Editor into Previous Group');
    await workbench.command('Scenewright: Play');
    await tab.frame.getByRole('alert').filter({ hasText: 'ValueError: back' }).getByRole('button').click();
    await workbench.page.getByText('Ln 5, Col 1', { exact: true }).waitFor();
    await workbench.page.locator('.squiggly-error').waitFor();
    assert.equal(await workbench.page.locator('.editor-group-container').count(), 2);
    await workbench.screenshot('script-file');
  });

  longTest('a tab survives a rename and a reload of the window with its unsaved text', async () => {
    const scriptSource = python`
      class Spin:
          speed = 2
    `;
    const { file, tab } = await opened({
      'scene.json': scene([sun(), mesh('Crate', [0, 1, 0], { uuid: undefined, userData: { scriptSource } })]),
    });
    await tab.select('Crate');
    await tab.button('Edit Script').click();
    await code().getByText('Spin').waitFor();
    await tab.type('Name', 'Box');
    await tab.row('Box').waitFor();
    await workbench.save();
    await code().click();
    await press('Control+End');
    await type('# unsaved');
    await until('the backup', () => hasBackupWith('# unsaved'));
    await workbench.reload();
    await code().getByText('# unsaved').click();
    await workbench.save();
    const reloaded = await workbench.editor(0);
    await reloaded.select('Box');
    await workbench.save();
    assert.equal(jsonOf(file).object.children[1].userData.scriptSource, `${scriptSource}# unsaved`);
  });
});
