import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { floor, group, mesh, python, scene, sun } from '../support/scenes';
import { becomes, eventually, until } from '../support/until';
import { jsonOf, opened, press, workbench } from './shared';

const crateScene = (rest = {}) => ({ 'scene.json': scene([sun(), floor(), mesh('Crate', [0, 1, 0], rest)]) });

suite('Editing', () => {
  test('the rotate and scale gizmos each make one undo step, and Escape makes none', async () => {
    const { tab } = await opened(crateScene());
    await tab.clickAt([0, 1, 0]);
    await tab.shows('Name', 'Crate');

    await tab.dragFrom([0, 2, 0], [0, 3, 0]);
    await press('Escape');
    await tab.page.mouse.up();
    await tab.shows('Name', 'Crate');

    await tab.useTool('R', 'Scale');
    await tab.drag([0, 2, 0], [0, 3, 0]);
    await eventually(async () => assert.ok(Math.abs((await tab.number('Scale Y')) - 2) < 0.1));
    await tab.useTool('E', 'Rotate');
    const reach = tab.gizmoReach([0, 1, 0]);
    await tab.drag([reach * 0.8, 1, reach * 0.6], [reach * 1.2, 1, 0]);
    await eventually(async () => assert.ok((await tab.number('Rotation Y')) > 5));

    await press('Control+Z');
    await tab.shows('Rotation Y', '0');
    await press('Control+Z');
    await tab.shows('Scale Y', '1');
    await tab.shows('Position Y', '1');
    await until('the dirty dot to go', async () => !(await workbench.isDirty()));
  });

  test('a primitive is added and deleted, and the file is then as it was', async () => {
    const { file, tab, original } = await opened(crateScene());
    await tab.button('Add').click();
    await workbench.choose('Sphere');
    await tab.shows('Name', 'Sphere');
    await workbench.save();
    const saved = jsonOf(file);
    const { geometry } = saved.object.children.at(-1);
    assert.equal(saved.geometries.find(({ uuid }) => uuid === geometry).type, 'SphereGeometry');

    await tab.row('Sphere').click();
    await press('Delete');
    await tab.row('Sphere').waitFor({ state: 'detached' });
    await workbench.save();
    assert.deepEqual(workbench.read(file), original);
  });

  test('flags, physics and script fields are stored as threepp stores them', async () => {
    const scriptSource = python`
      class Spin:
          speed = 1.5
          def update(self, dt): pass
    `;
    const { file, tab } = await opened(crateScene({ userData: { scriptSource } }));
    await tab.select('Crate');
    await tab.field('Cast shadow').click();
    await tab.button('Add Physics').click();
    await tab.field('Shape').selectOption('sphere');
    await tab.type('Mass', 'heavy');
    await tab.frame.getByText('Mass must be a number of at least 0.001, not "heavy".').waitFor();
    await tab.type('Mass', '2.5');
    await tab.type('speed', '4');
    await workbench.screenshot('inspector');
    await workbench.save();
    const { castShadow, userData } = jsonOf(file).object.children[2];
    assert.equal(castShadow, true);
    assert.match(userData.physics, /^body=dynamic;shape=sphere;trigger=0;mass=2.5;/);
    assert.equal(userData.scriptFields, 'speed=4');
  });

  test('letters and Ctrl+Z in a field belong to its text', async () => {
    const { tab } = await opened(crateScene());
    await tab.select('Crate');
    await tab.type('Position X', '2');
    await tab.type('Name', 'were', null);
    await press('Delete');
    await tab.shows('Name', 'were');
    await press('Control+Z');
    await tab.shows('Name', 'Crate');
    await tab.shows('Position X', '2');
    assert.equal(await tab.button('Move').getAttribute('aria-pressed'), 'true');
  });

  longTest('nodes that share an id are reported, and are edited apart', async () => {
    const twins = [mesh('Left', [-1, 0, 0], { uuid: 'twin' }), mesh('Right', [1, 0, 0], { uuid: 'twin' })];
    const { file, tab } = await opened({ 'scene.json': scene([group('Twins', twins)]) });
    await tab.select('Twins');
    await press('ArrowRight');
    await tab.select('Right');
    await tab.type('Position Y', '7');
    await workbench.save();
    assert.deepEqual(
      jsonOf(file).object.children[0].children.map(({ matrix }) => matrix[13]),
      [0, 7],
    );

    await workbench.command('View: Focus Problems (Errors, Warnings, Infos)');
    const problem = tab.page.locator('.markers-panel .monaco-list-row', { hasText: '"Right" repeats the uuid "twin"' });
    const [, line] = /Ln (\d+)/.exec(await problem.textContent());
    await problem.getByText('show in text').click();
    await tab.page.locator('.statusbar-item', { hasText: `Ln ${line},` }).waitFor();
    await workbench.command('View: Toggle Panel Visibility');
  });

  test('text from a file stays text', async () => {
    const name = '<img src=x onerror=alert(1)> & "co"';
    const { tab } = await opened({ 'scene.json': scene([mesh(name, [0, 0, 0], { type: '<b>Odd</b>' })]) });
    await tab.select(name);
    await tab.log.getByText(`"${name}" has the unknown type <b>Odd</b>`).waitFor();
    await becomes(() => tab.frame.locator('img, b').count(), 0);
  });
});
