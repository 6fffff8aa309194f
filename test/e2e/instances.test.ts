import assert from 'node:assert/strict';
import path from 'node:path';
import { assertExit, CLI, launch } from '../cli/shell';
import { gitIn } from '../support/git';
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

  longTest(
    'make a town of three levels, which takes a change to its door, a folder move and a merge, and then plays and builds',
    async () => {
      const leaf = mesh('Leaf', [0, 0.5, 0], { userData: { physics: 'body=dynamic;mass=5', scriptSource: WEIGH } });
      const names = ['north', 'east', 'west'].map((name) => `${name}.scene.json`);
      const { tab } = await opened({
        [names[0]]: scene([sun(), floor(), group('House', [mesh('Wall', [0, 0.5, -2]), group('Door', [leaf])])]),
        ...Object.fromEntries(names.slice(1).map((name) => [name, scene([sun(), floor()])])),
      });
      const at = (name) => workbench.latest(name);
      const find = async (editor, name) => {
        await editor.frame.getByPlaceholder('Filter').first().fill(name);
        await editor.select(name);
      };
      const saveAll = async (name, text) => {
        await workbench.command('File: Save All Files');
        await until(`${text} in ${name}`, () => textOf(at(name)).includes(text));
      };
      for (const name of ['Door', 'House']) {
        await find(tab, name);
        await workbench.command('Scenewright: Make Prefab…');
        await becomes(() => workbench.quickInput.inputValue(), `prefabs/${name.toLowerCase()}.scene.json`);
        await workbench.quickInput.press('Enter');
        await tab.button('Unpack').waitFor();
      }
      await saveAll(names[0], 'prefabs/house');
      for (const name of names.slice(1)) {
        const level = await workbench.open(at(name));
        await level.select('Floor');
        await workbench.command('Scenewright: Add Prefab…');
        await workbench.answerFileDialog(at('prefabs/house.scene.json'));
        await level.hasSelected('house');
        await saveAll(name, 'prefabs/house');
      }
      await workbench.reset();
      const [cwd, git] = [at(''), gitIn(at(''))];
      const run = async (...args) => {
        const result = await launch(process.execPath, [CLI, ...args], { cwd, env: git.env }).ended;
        assertExit(result, 0);
        return result.stdout;
      };
      git.start({});
      await run('git-setup', '--yes');
      git.commit({}, 'Set up');
      git('checkout', '-b', 'heavy');
      await run('set', names[1], 'house/Leaf', 'physics.mass=9');
      git.commit({}, 'A heavy door');
      git('checkout', 'main');

      const door = await workbench.open(at('prefabs/door.scene.json'));
      await door.select('Leaf');
      await door.type('Mass', '6');
      const east = await workbench.open(at(names[1]));
      await find(east, 'Leaf');
      await east.shows('Mass', '6');
      await east.type('Friction', '0.25');
      await saveAll(names[1], 'friction');
      await until('the door to be saved', () => textOf(at('prefabs/door.scene.json')).includes('mass=6'));
      await workbench.renameInExplorer('prefabs', 'kits');
      await workbench.notification('Updated the links in').waitFor();
      git.commit({}, 'A rough door, and a new folder');
      git('merge', 'heavy', '--no-edit');

      const [overrides] = Object.values(nodeIn(jsonOf(at(names[1])), 'house').threeppAsset.overrides);
      assert.deepEqual(overrides, {
        name: 'Door/Leaf',
        '/userData/physics/friction': '0.25',
        '/userData/physics/mass': '9',
      });
      const [, ...played] = await Promise.all([
        run('build', ...names, '-o', 'site'),
        ...names.map((name) => run('play', name, '--frames=1')),
      ]);
      assert.deepEqual(
        played.map((text) => /Door weighs (\d+)/.exec(text)[1]),
        ['6', '9', '6'],
      );
      assert.match(textOf(at('site/index.html')), /north/);
    },
  );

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
