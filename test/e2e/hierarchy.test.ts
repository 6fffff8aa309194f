import assert from 'node:assert/strict';
import path from 'node:path';
import { entity, group, matrix, mesh, scene, sun, world } from '../support/scenes';
import { becomes } from '../support/until';
import { jsonOf, opened, press, workbench } from './shared';

async function dragRow(tab, name, onto, share = 0.5) {
  const [from, to] = [await tab.row(name).boundingBox(), await tab.row(onto).boundingBox()];
  await tab.page.mouse.move(from.x + 60, from.y + 11);
  await tab.page.mouse.down();
  await tab.page.mouse.move(to.x + 70, to.y + to.height * share, { steps: 4 });
  await tab.frame.locator('[data-drop]').waitFor();
}

suite('The hierarchy', () => {
  test('a drag reparents or reorders, keeps the place in the world, and warns of a skew', async () => {
    const shelf = group('Shelf', [mesh('Jar')], { matrix: matrix([1, 2, 0], [0, 0, 0], [2, 1, 1]) });
    const nodes = [
      shelf,
      mesh('Crate', [5, 2, 0]),
      mesh('Tilted', [0, 0, 0], { matrix: matrix([0, 0, 3], [0, 0, 30]) }),
    ];
    const { file, tab, original } = await opened({ 'scene.json': scene(nodes) });
    await dragRow(tab, 'Crate', 'Shelf');
    await tab.page.mouse.up();
    await becomes(() => tab.outline(), ['Shelf', ' Jar', ' Crate', 'Tilted']);
    await tab.shows('Position X', '2');
    await tab.shows('Scale X', '0.5');

    await dragRow(tab, 'Tilted', 'Shelf', 0.1);
    await press('Escape');
    await tab.page.mouse.up();
    await dragRow(tab, 'Tilted', 'Jar', 0.9);
    await workbench.screenshot('reparent');
    await tab.page.mouse.up();
    await becomes(() => tab.outline(), ['Shelf', ' Jar', ' Tilted', ' Crate']);
    await workbench.notification('"Tilted" is now skewed').waitFor();
    await workbench.save();
    await press('Control+Z');
    await becomes(() => tab.outline(), ['Shelf', ' Jar', ' Crate', 'Tilted']);
    await press('Control+Z');
    await becomes(() => tab.outline(), ['Shelf', ' Jar', 'Crate', 'Tilted']);
    await workbench.save();
    assert.deepEqual(workbench.read(file), original);
  });

  test('the keyboard alone selects, renames, reorders, groups and duplicates', async () => {
    const { tab } = await opened({ 'scene.json': scene(['A', 'B', 'C'].map((name) => mesh(name))) });
    await tab.select('A');
    await press('Enter');
    await tab.field('New name').waitFor();
    await tab.page.keyboard.type('while');
    await press('Enter');
    await becomes(() => tab.outline(), ['while', 'B', 'C']);
    await press('Alt+ArrowDown');
    await becomes(() => tab.outline(), ['B', 'while', 'C']);
    await press('Shift+ArrowDown');
    await tab.hasSelected('while', 'C');
    await press('Control+G');
    await tab.hasSelected('Group');
    await press('Control+D');
    await tab.hasSelected('Group 2');
    await press('Control+Shift+G');
    await becomes(() => tab.outline(), ['B', 'Group', 'while', 'C']);
    await tab.select('while');
    await press('Delete');
    await tab.row('while').waitFor({ state: 'detached' });
    await press('ArrowDown');
    await tab.hasSelected('C');

    // Letters typed in the palette, or with Ctrl held, are no shortcuts.
    await press('F1');
    await workbench.quickInput.pressSequentially('her');
    assert.equal(await workbench.quickInput.inputValue(), '>her');
    await press('Escape');
    await tab.row('B').click();
    await press('Control+Alt+R');
    await press('l');
    await tab.row('B').getByTitle('Unlock (L)').waitFor();
    assert.equal(await tab.button('Move').getAttribute('aria-pressed'), 'true');
  });

  test('its menu adds a child and copies a name', async () => {
    const { tab } = await opened({
      'scene.json': scene([sun(), group('Räume $(x)', [], { matrix: matrix([4, 0, 0]) })]),
    });
    await tab.row('Räume $(x)').click({ button: 'right' });
    await workbench.screenshot('context-menu');
    await workbench.menuItem('Copy Name');
    await becomes(() => tab.page.evaluate(() => navigator.clipboard.readText()), 'Räume $(x)');
    await tab.row('Räume $(x)').click();
    await press('Shift+F10');
    await workbench.menuItem('Add Child…');
    await workbench.choose('Point Light');
    await becomes(() => tab.outline(), ['Sun', 'Räume $(x)', ' Point Light']);
    await tab.shows('Position X', '0');
  });

  test('nodes are pasted into another document with what they use, and their links still lead there', async () => {
    const crate = mesh('Crate', [1, 0, 0], { userData: { script: 'spin.py' } });
    const { file, tab } = await opened({
      'scene.json': scene([group('Shelf', [crate], { matrix: matrix([0, 2, 0]) })]),
      'spin.py': 'class Spin: pass',
      'levels/b.scene.json': scene([], { geometries: undefined, materials: undefined }),
      'a.world.json': world([entity('Rock')]),
    });
    await tab.clickAt([1, 2, 0]);
    await tab.clickAt([1, 2.3, 0.5]);
    await tab.hasSelected('Crate');
    await press('Control+C');
    await tab.frame.getByText('Copied 1 node.').waitFor();

    const other = path.join(path.dirname(file), 'levels/b.scene.json');
    const second = await workbench.open(other);
    await second.canvas.click();
    await press('Control+V');
    await second.hasSelected('Crate');
    await workbench.save();
    const { object, geometries, materials } = jsonOf(other);
    assert.deepEqual(object.children[0].matrix.slice(12, 15), [1, 2, 0]);
    assert.equal(object.children[0].userData.script, '../spin.py');
    assert.deepEqual(
      [...geometries, ...materials].map(({ uuid }) => uuid),
      ['cube', 'clay'],
    );

    await workbench.open(path.join(path.dirname(file), 'a.world.json'));
    await workbench.command('Scenewright: Paste');
    await workbench.notification('A world can take only the nodes of a world or a prefab').waitFor();
  });
});
