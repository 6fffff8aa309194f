import assert from 'node:assert/strict';
import { DYNAMIC } from '../support/bodies';
import { longTest } from '../support/long';
import { floor, matrix, mesh, scene, sun } from '../support/scenes';
import { becomes, eventually } from '../support/until';
import { jsonOf, opened, press, workbench } from './shared';

suite('conveyors', () => {
  longTest(
    'a conveyor is added, bent with its handle and given a wall, and carries a crate round the bend',
    async () => {
      const crate = mesh('Crate', undefined, {
        matrix: matrix([-2.5, 0.95, 0], undefined, [0.3, 0.3, 0.3]),
        userData: { physics: DYNAMIC },
      });
      const { tab, file } = await opened({ 'scene.json': scene([sun(), floor(), crate]) });
      await tab.menu('Add', 'Conveyor');
      await tab.shows('Name', 'Conveyor');
      for (const axis of 'XYZ') await tab.type(`Position ${axis}`, '0');
      await tab.type('Speed', '1.5');
      await tab.button('Add Waypoint').click();
      await tab.shows('Name', 'Waypoint 4');
      await tab.type('Position X', '1.5');
      await tab.type('Position Z', '3');
      await tab.select('Waypoint');
      await tab.type('Position X', '-3');
      await tab.field('Surface').selectOption('Rollers');
      await tab.select('Waypoint 3');
      await tab.frame.getByText('A turn of 90°, with room for a radius of 1.42 m').waitFor();
      await tab.field('Surface').selectOption('Cleats');

      const { mouse } = workbench.page;
      await tab.button('Corner radius handle').hover();
      await mouse.down();
      await mouse.move(...(await tab.pixelOf([0.3, 0.75, 1.2])), { steps: 2 });
      await workbench.screenshot('conveyor-handle');
      await mouse.up();
      await tab.shows('Corner radius', '1.42');
      await tab.row('Waypoint 3').click();
      await press('Control+Z');
      await tab.shows('Corner radius', '0');
      await tab.type('Corner radius', '1.2');
      await tab.field('Surface').selectOption('Flat belt');

      await tab.select('Conveyor');
      await tab.button('Add Wall').click();
      await tab.shows('Height', '0.25');
      await workbench.save();
      const { children } = jsonOf(file).object.children[3];
      assert.equal(children[2].userData.conveyorWp, 'radius=1.2;seg=flat');
      const roles = children
        .find(({ name }) => name === 'Conveyor Parts')
        .children.map(({ userData }) => userData.conveyorRole);
      assert.deepEqual([...new Set(roles)].sort(), ['belt', 'drum', 'frame', 'roller', 'wall']);
      await workbench.screenshot('conveyor-wall');

      await tab.select('Crate');
      await tab.button('Play').click();
      await eventually(async () => assert.ok((await tab.number('Position Z')) > 1.5));
      await workbench.screenshot('conveyor-play');
      assert.ok(Math.abs((await tab.number('Position X')) - 1.5) < 0.3);
      const ribs = new Set();
      await eventually(async () => assert.ok(ribs.add(String(await tab.colorAt([1.65, 0.75, 1.5]))).size > 2));
      await tab.button('Stop').click();
      await tab.shows('Position X', '-2.5');
      await becomes(() => workbench.isDirty(), false);
    },
  );

  longTest('Timber Yard opens as an example, and its scripts start', async () => {
    await workbench.command('Scenewright: Open Example');
    await workbench.choose('Timber Yard');
    const tab = await workbench.editor();
    await tab.row('Conveyor').waitFor();
    await tab.button('Play').click();
    await tab.log.getByText('Play reads the keyboard').waitFor();
    await workbench.screenshot('timber-yard');
    await tab.button('Stop').click();
  });
});
