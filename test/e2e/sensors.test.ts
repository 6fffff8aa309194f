import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { body } from '../support/bodies';
import { longTest } from '../support/long';
import { floor, group, matrix, scene, sun } from '../support/scenes';
import { eventually } from '../support/until';
import { opened, textOf, workbench } from './shared';

const mount = (name, sensor, pose) => group(name, [], { matrix: pose, userData: { sensor } });

/** Pixels of the clouds' teal, which nothing in the scene is near. */
async function cloudPixels(tab) {
  const { data } = await tab.picture();
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (data[at] < 70 && data[at + 1] > 150 && data[at + 2] > 130) count++;
  return count;
}

suite('Sensors', () => {
  longTest('a sensor is added, says what it lacks, and is plotted, drawn and recorded during Play', async () => {
    const { tab, file, original } = await opened({
      'scene.json': scene([
        sun(),
        floor(),
        body('Crate', [0, 2, 0], undefined, { userData: { sensor: 'type=imu;rate=0' } }),
        mount('Eye', 'type=depth;rate=5;far=6;width=64;height=48', matrix([0, 2, 3], [-30, 0, 0])),
        mount('Stray', 'type=contact', matrix([3, 1, 0])),
        group('Mast', [], { matrix: matrix([-2, 0.6, 1]) }),
      ]),
    });
    const row = (name) => tab.frame.getByRole('group', { name: 'Sensor readings' }).getByRole('group', { name });
    await tab.select('Mast');
    await tab.addComponent('Sensor');
    await tab.frame.getByText('It has no rigid body to measure').waitFor();
    await tab.field('Type').selectOption('Lidar');
    await tab.frame.getByText('Sweeps round its Y axis').waitFor();
    await tab.type('Far', '4');
    await tab.type('Rate', '5');
    await tab.shows('Rate', '5');
    await tab.frame.getByRole('tab', { name: 'Sensors' }).click();
    await workbench.screenshot('sensor being edited');

    await tab.button('Record').click();
    await workbench.command('Scenewright: Play');
    await row('Crate')
      .getByRole('figure', { name: 'Accel.' })
      .getByText(/^y (9|10)\.\d/)
      .waitFor();
    await row('Eye').getByRole('img', { name: 'Depth image' }).waitFor();
    await row('Mast')
      .getByText(/^\d,\d+ points/)
      .waitFor();
    await row('Stray').getByText('It has no rigid body to measure').waitFor();
    await eventually(async () => assert.ok((await cloudPixels(tab)) > 200));
    await row('Mast').getByRole('img', { name: 'Range image' }).scrollIntoViewIfNeeded();
    await workbench.screenshot('sensors playing');
    await tab.button('Point Clouds').click();
    await eventually(async () => assert.equal(await cloudPixels(tab), 0));
    await tab.button('Point Clouds').click();
    await workbench.command('Scenewright: Stop');
    await row('Eye').getByRole('button', { name: 'Eye' }).click();
    await tab.shows('Field of view', '60');

    const recordings = path.join(path.dirname(file), 'recordings');
    await eventually(() => {
      const [folder, ...others] = fs.readdirSync(recordings).map((name) => path.join(recordings, name));
      const names = fs.readdirSync(folder).map((name) => name.replace(/_id-[a-z]+/i, ''));
      assert.deepEqual([others, names], [[], ['Crate.csv', 'Eye.csv', 'Eye_cloud.csv', 'Mast.csv', 'Mast_cloud.csv']]);
      assert.match(textOf(path.join(folder, 'Crate_id-Crate.csv')), /^t,gyro_x,.*\n0.0166666667,.*\n(.+\n)+$/);
    });
    assert.deepEqual(fs.readFileSync(file), original);
  });
});
