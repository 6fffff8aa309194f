import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { startWindowsServer, WINDOWS_USER_AGENT } from '../../scripts/hosts/windows-server.mjs';
import { VSIX } from '../../scripts/project.mjs';
import { ENCODINGS } from '../cli/shell';
import { SETTINGS, Workbench } from '../e2e/workbench';
import { starterFile } from '../support/packs';
import { floor, group, mesh, pretty, python, scene, sun } from '../support/scenes';
import { becomes, until } from '../support/until';
import { wine } from './drives';

const { CRLF } = ENCODINGS;

class WindowsWorkbench extends Workbench {
  protected startServer() {
    return startWindowsServer(wine, { settings: SETTINGS, vsix: VSIX });
  }

  /** By the Explorer, since Quick Open needs a ripgrep for Windows. Its folder must still be folded there. */
  async openFile(file) {
    const rowOf = (name) => this.page.locator('.explorer-folders-view').getByText(name, { exact: true }).last();
    await this.command('File: Focus on Files Explorer');
    await rowOf(path.basename(path.dirname(file))).click();
    await rowOf(path.basename(file)).click();
    await this.activeTab.getByText(path.basename(file), { exact: true }).waitFor();
  }

  /** In any case, because wine 8 keeps a file's name when a rename changes only that. */
  latest(name) {
    const found = fs.readdirSync(super.latest('')).find((each) => each.toLowerCase() === name.toLowerCase());
    return super.latest(found ?? name);
  }
}

suite('Windows: the packaged extension', () => {
  let workbench;
  suiteSetup(async () => void (workbench = await WindowsWorkbench.start({ userAgent: WINDOWS_USER_AGENT })));
  suiteTeardown(() => workbench?.stop());
  teardown(async function () {
    await workbench.screenshot(`failed ${this.currentTest.title.replace(/\W+/g, ' ')}`, this.currentTest.isFailed());
    await workbench.reset();
    assert.deepEqual(workbench.pageErrors.splice(0), []);
  });

  test('a scene with CRLF is edited and saved, and unsaved edits follow a rename, even of its case alone', async () => {
    const named = (name) => CRLF(pretty(scene([sun(), mesh('Crate', [0, 0, 0], { name })])));
    const file = workbench.write({ 'My Yard.scene.json': named('Crate') });
    let tab = await workbench.open(file);
    await tab.select('Crate');
    await tab.type('Name', 'Caisse é');
    await workbench.save();
    assert.deepEqual(workbench.read(file), named('Caisse é'));

    let [shown, name] = ['Caisse é', 'My Yard.scene.json'];
    for (const [edit, newName] of [
      ['Box', 'Dock.scene.json'],
      ['Keg', 'DOCK.scene.json'],
    ]) {
      await tab.select(shown);
      await tab.type('Name', edit);
      await until('the dirty dot', () => workbench.isDirty());
      await workbench.renameInExplorer(name, newName);
      await becomes(() => workbench.tabs(), [`${newName}*`]);
      tab = await workbench.editor();
      await tab.select(edit);
      await workbench.save();
      assert.deepEqual(workbench.read(workbench.latest(newName)), named(edit));
      assert.equal(fs.readdirSync(path.dirname(file)).length, 1);
      [shown, name] = [edit, newName];
    }
  });

  test('Play runs a script file as it stands in its tab, where pyright completes it, though its link has another case', async () => {
    const mover = python`
      import pathlib, threepp
      from parts.steps import STEP
      class Mover:
          def start(self, obj: threepp.Object3D):
              obj.position.z = float((pathlib.Path(__file__).parent / "depth.txt").read_text())
              obj.position.x = STEP
    `;
    const userData = { script: 'my scripts\\Mover.py' };
    const ledge = group('Ledge', [], {
      threeppAsset: { path: 'Models\\plate.glb', nodes: [] },
      userData: { physics: 'body=static' },
    });
    const file = workbench.write({
      'yard.scene.json': CRLF(pretty(scene([sun(), floor(), ledge, mesh('Crate', [3, 0.5, 0], { userData })]))),
      'Models/Plate.glb': starterFile('assets/pressure-plate/pressure-plate.glb'),
      'My Scripts/mover.py': CRLF(mover.trimEnd()),
      'My Scripts/parts/steps.py': CRLF('STEP = 2\n'),
      'My Scripts/depth.txt': CRLF('4\n'),
    });
    let tab = await workbench.open(file);
    const { page } = workbench;
    await tab.select('Crate');
    await tab.button('Play').click();
    await becomes(async () => [await tab.number('Position X'), await tab.number('Position Z')], [2, 4]);
    assert.doesNotMatch(await tab.log.innerText(), /not found|missing/i);
    await tab.button('Stop').click();

    await workbench.openFile(workbench.latest('My Scripts/mover.py'));
    await page.locator('.editor-group-container .monaco-editor').getByText('Mover').click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type(' - obj.sca', { delay: 10 });
    await page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'scale' }).waitFor();
    await page.keyboard.press('Tab');
    await page.keyboard.type('.xx ', { delay: 10 });
    const squiggle = page.locator('.monaco-editor :is(.squiggly-error, .squiggly-warning)').first();
    await squiggle.waitFor({ state: 'attached' });
    for (const key of ['Backspace', 'Backspace', 'Space']) await page.keyboard.press(key);
    await squiggle.waitFor({ state: 'detached' });
    await page.locator('.tabs-container .tab', { hasText: 'yard.scene.json' }).click();
    tab = await workbench.editor();
    await tab.select('Crate');
    await tab.button('Play').click();
    await tab.shows('Position X', '1');
    await tab.button('Stop').click();
    assert.deepEqual(workbench.read(workbench.latest('My Scripts/mover.py')), CRLF(mover.trimEnd()));
  });
});
