import assert from 'node:assert/strict';
import { gitIn } from '../support/git';
import path from 'node:path';
import { longTest } from '../support/long';
import { entity, floor, group, matrix, mesh, python, scene, sun, world } from '../support/scenes';
import { SPAWNING } from '../support/spawning';
import { becomes, until } from '../support/until';
import { nodeIn } from '../unit/comparing';
import { jsonOf, opened, textOf, workbench } from './shared';

const WEIGH = python`
  from threepp import editor

  class Weigh:
      def start(self, obj):
          print(obj.parent.name, "weighs", round(editor.rigid_body_from_object(obj).mass))
`;

const yard = scene([
  sun(),
  floor(),
  group(
    'Cell',
    [
      mesh('Crate', [0, 0.5, 0], { userData: { physics: 'body=dynamic;mass=5', scriptSource: WEIGH } }),
      mesh('Lamp', [0, 0.4, 1.5], { geometry: 'ball', material: 'slate' }),
    ],
    { matrix: matrix([-3, 0, 0]) },
  ),
]);

suite('Prefab instances', () => {
  test('that a script spawns are drawn and listed until Stop', async () => {
    const { tab } = await opened(SPAWNING);
    const [outline, bare] = [await tab.outline(), await tab.colorAt([3, 2, 3])];
    await tab.button('Play').click();
    await tab.log.getByText('bulb 2.0').waitFor();
    await tab.select('lamp');
    assert.notDeepEqual(await tab.colorAt([3, 2, 3]), bare);
    await workbench.screenshot('spawned');
    await tab.button('Stop').click();
    await becomes(() => tab.outline(), outline);
    await becomes(() => tab.colorAt([3, 2, 3]), bare);
    assert.deepEqual([await tab.selectedNames(), await workbench.isDirty()], [[], false]);
  });

  longTest('are made, placed, overridden, followed live, applied, played, reviewed and unpacked', async () => {
    const { file, tab } = await opened({ 'yard.scene.json': yard });
    const { page } = workbench;
    const source = path.join(path.dirname(file), 'prefabs/cell.scene.json');
    await tab.select('Cell');
    await workbench.command('Scenewright: Make Prefab…');
    await becomes(() => workbench.quickInput.inputValue(), 'prefabs/cell.scene.json');
    await workbench.quickInput.press('Enter');
    await tab.button('Unpack').waitFor();
    assert.equal(nodeIn(jsonOf(source), 'Crate').userData.physics, 'body=dynamic;mass=5');

    await tab.frame.getByRole('tab', { name: 'Assets' }).click();
    await tab.frame.getByLabel('Filter assets').fill(`${path.basename(path.dirname(file))}/prefabs`);
    const tile = tab.frame.getByRole('option', { name: 'cell.scene.json' });
    await tile.locator('canvas').waitFor();
    await tile.dblclick();
    await tab.hasSelected('cell');
    await workbench.save();
    const git = gitIn(path.dirname(file));
    git.start({});

    const crates = tab.row('Crate');
    await tab.row('cell').locator('.twistie').click();
    await crates.click();
    await tab.type('Mass', '9');
    await tab.type('Position Y', '2');
    await tab.button('Physics › Mass is overridden. Revert or apply it').waitFor();
    await workbench.inBothThemes('prefab part', tab);
    await tab.select('cell');
    await workbench.inBothThemes('prefab instance', tab);
    await workbench.save();
    assert.deepEqual(Object.values(nodeIn(jsonOf(file), 'cell').threeppAsset.overrides), [
      { name: 'Crate', '/userData/physics/mass': '9', '/matrix/position': [0, 2, 0] },
    ]);
    await tab.button('Play').click();
    await tab.frame.getByRole('tab', { name: 'Console' }).click();
    await tab.log.getByText('cell weighs 9').waitFor();
    await tab.log.getByText('Cell weighs 5').waitFor();
    await tab.button('Stop').click();

    // The source opens beside the level with an unsaved edit, which the other instance follows.
    await crates.click();
    await tab.button('Apply Physics › Mass to prefabs/cell.scene.json').click();
    const sourceTab = await workbench.editor(1);
    await tab.button('Revert Physics › Mass').waitFor({ state: 'detached' });
    assert.equal(nodeIn(jsonOf(source), 'Crate').userData.physics, 'body=dynamic;mass=5');
    await sourceTab.select('Lamp');
    await sourceTab.type('Name', 'Lantern');
    await tab.row('Lantern').waitFor();
    await workbench.screenshot('prefab and source');
    await sourceTab.select('Crate');
    await sourceTab.shows('Mass', '9');
    await sourceTab.press('Delete');
    await workbench.command('View: Focus Problems (Errors, Warnings, Infos)');
    const problem = page.locator('.markers-panel .monaco-list-row', { hasText: '"cell" overrides "Crate"' });
    await problem.getByText('fix…').waitFor();
    await sourceTab.row('Lantern').click();
    await sourceTab.undo();
    await until('the problem to go', async () => !(await problem.count()));
    await workbench.command('View: Toggle Panel Visibility');
    await workbench.command('File: Save All Files');
    await becomes(() => nodeIn(jsonOf(source), 'Lantern')?.name, 'Lantern');
    await becomes(() => /mass/.test(textOf(file)), false);

    await workbench.command('View: Focus First Editor Group');
    await workbench.command('View: Close Editors in Other Groups');
    await tab.select('Cell');
    const linked = textOf(file);
    await workbench.command('Scenewright: Unpack Prefab Instance');
    await tab.button('Unpack').waitFor({ state: 'detached' });
    await workbench.save();
    assert.equal(nodeIn(jsonOf(file), 'Crate').userData.physics, 'body=dynamic;mass=9');
    await tab.undo();
    await workbench.save();
    assert.equal(textOf(file), linked);

    await workbench.command('Scenewright: Review Changes');
    const review = await workbench.editor(undefined, '.panes[aria-busy=false]');
    await review.frame.getByText('mass 5 → 9').first().waitFor();
    await workbench.screenshot('prefab review');
  });

  longTest("in a world keep their parts' names, physics and scripts, which an instance can override", async () => {
    const userData = { physics: 'body=dynamic;mass=5', script: '../weigh.py' };
    const { file, tab } = await opened({
      'assets/worlds/yard.world.json': world([entity('Crate', [0, 0.5, 0], { userData }), entity('Post', [2, 0.5, 0])]),
      'assets/weigh.py': WEIGH,
      'editor.project.json': { prefabsDir: 'kits' },
    });
    await tab.selectSeveral('Crate', 'Post');
    await tab.button('Make Prefab…').click();
    await workbench.quickInput.fill('Cell');
    await workbench.quickInput.press('Enter');
    await tab.shows('Prefab', 'cell');
    await tab.row('Cell').locator('.twistie').click();
    await tab.select('Crate');
    await tab.type('Mass', '9');
    await tab.button('Physics › Mass is overridden. Revert or apply it').waitFor();
    await workbench.inBothThemes('world prefab part', tab);
    await tab.button('Play').click();
    await tab.log.getByText('Cell weighs 9').waitFor();
    await tab.button('Stop').click();

    await tab.select('Crate');
    await tab.button('Apply Physics › Mass to ../../kits/cell.prefab.json').click();
    const sourceTab = await workbench.editor(1);
    await sourceTab.select('Post');
    await sourceTab.type('Name', 'Pole');
    await tab.row('Pole').waitFor();
    await workbench.command('File: Save All Files');
    const source = path.join(path.dirname(file), '../../kits/cell.prefab.json');
    await becomes(() => jsonOf(source).children[0].userData, {
      physics: 'body=dynamic;mass=9',
      script: '../assets/weigh.py',
    });
    await becomes(() => jsonOf(file).entities.map(({ name, userData }) => [name, userData]), [['Cell', {}]]);
  });
});
