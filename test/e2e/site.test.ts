// The packaged extension builds a site, and previews one through code-server's proxy.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { openBuiltLevel } from '../../core/scene/built-level';
import { longTest } from '../support/long';
import { floor, group, mesh, python, scene, sun } from '../support/scenes';
import { eventually } from '../support/until';
import { drawnIn, loadObject } from '../unit/converting';
import { STL } from '../unit/model-files';
import { jsonOf, opened, workbench } from './shared';
import { Workbench } from './workbench';

const GREETER = python`
  class Greeter:
      def start(self, obj):
          print("I am", obj.name)
`;

async function levelIn(site) {
  const [address] = /assets\/\w+\.json/.exec(fs.readFileSync(path.join(site, 'index.html'), 'utf8'));
  const manifest = JSON.parse(fs.readFileSync(path.join(site, address), 'utf8'));
  return openBuiltLevel(manifest, (name) => fs.promises.readFile(path.join(site, 'assets', name)));
}

suite('Publishing', () => {
  longTest('Build for the Web ships unsaved edits and script tabs, and asks for the folder once', async () => {
    const { tab, file, original } = await opened({
      'yard.scene.json': scene([mesh('Crate', [0, 0, 0], { userData: { scriptSource: GREETER } })]),
    });
    const site = workbench.latest('site');
    await tab.select('Crate');
    await tab.type('Name', 'Box');
    await workbench.command('Scenewright: Edit Script');
    await workbench.page.locator('.monaco-editor .view-line', { hasText: 'Greeter' }).click();
    await workbench.page.keyboard.press('End');
    await workbench.page.keyboard.type(' # draft');
    await workbench.page.locator('.tab.dirty', { hasText: '.py' }).waitFor();

    await workbench.command('Scenewright: Build for the Web');
    await workbench.page.getByText('A new or empty folder').waitFor();
    await workbench.quickInput.fill(site);
    await workbench.page.keyboard.press('Enter');
    await workbench.notification('gzipped').waitFor();
    await workbench.screenshot('built');
    const [box] = (await levelIn(site)).file.object.children;
    assert.equal(box.name, 'Box');
    assert.match(box.userData.scriptSource, /# draft/);

    await tab.type('Name', 'Chest');
    await workbench.command('Scenewright: Build for the Web');
    await eventually(async () => assert.equal((await levelIn(site)).file.object.children[0].name, 'Chest'));
    assert.deepEqual(fs.readFileSync(file), original);
  });

  longTest('Export bakes a scene with its linked model', async () => {
    const linking = group('Wedge', [], { threeppAsset: { path: 'wedge.stl' } });
    await opened({ 'yard.scene.json': scene([linking]), 'wedge.stl': STL });
    await workbench.command('Scenewright: Export');
    await workbench.answerFileDialog(workbench.latest('whole.scene.json'));
    await workbench.notification('Exported whole.scene.json').waitFor();
    assert.equal(drawnIn(loadObject(jsonOf(workbench.latest('whole.scene.json')))).length, 1);
  });

  longTest('Preview in Browser plays behind a proxy, follows edits, and ends with its document', async () => {
    const remote = await Workbench.start({ hasProxy: true });
    try {
      const crate = mesh('Crate', [0, 2, 0], { userData: { script: 'greeter.py', physics: 'body=dynamic' } });
      const tab = await remote.open(
        remote.write({ 'scene.json': scene([sun(), floor(), crate]), 'greeter.py': GREETER }),
      );
      const printed = [];
      const context = remote.page.context().on('console', (message) => printed.push(message.text()));
      const [page] = await Promise.all([
        context.waitForEvent('page'),
        remote.command('Scenewright: Preview in Browser'),
      ]);
      await eventually(() => assert.match(printed.join('\n'), /I am Crate/));
      await page.locator('body[data-state=playing]').waitFor();
      const address = page.url();
      assert.match(address, /\/proxy\/\d+\/[\da-f]{32}\/$/);
      await page.goto('about:blank');

      await remote.page.bringToFront();
      await tab.select('Crate');
      await tab.type('Name', 'Box');
      await page.goto(address);
      await eventually(() => assert.match(printed.join('\n'), /I am Box/));
      await page.close();

      const credits = () => fetch(`${address}credits.html`).then(({ ok }) => ok);
      assert.ok(await credits());
      await remote.reset();
      await eventually(async () => assert.equal(await credits(), false));
    } finally {
      await remote.stop();
    }
  });
});
