import assert from 'node:assert/strict';
import { wideFloor } from '../support/bodies';
import { garage, HUBS, shell, tire } from '../support/cars';
import { longTest } from '../support/long';
import { floor, group, mesh, scene, sun } from '../support/scenes';
import { becomes, eventually } from '../support/until';
import { jsonOf, opened, workbench } from './shared';

const passes = (tab, label, test) => eventually(async () => assert.ok(test(await tab.number(label)), label));

suite('vehicles and soft bodies', () => {
  longTest('a car is authored with guessed and picked wheels, and driven with the keys', async () => {
    const wheels = Object.values(HUBS).map((at, i) => tire('Wheel', at, { uuid: `wheel-${i}` }));
    const ground = { ...wideFloor(), material: 'slate' };
    const { tab, file } = await opened({
      'scene.json': garage([sun(), ground, group('Car', [shell('Body'), ...wheels])]),
    });
    await tab.select('Car');
    await tab.addComponent('Vehicle');
    await tab.frame.getByText('It has no wheels yet.').first().waitFor();
    await tab.button('Front left').click();
    await workbench.choose('Wheel#2');
    await tab.button('Select Wheel#2').waitFor();
    await workbench.screenshot('vehicle-one-wheel');
    await tab.button('Guess Wheels').click();
    await tab.frame.getByText(/wheelbase 2\.8\sm, track 1\.6\sm/).waitFor();
    await workbench.screenshot('vehicle');
    await tab.button('Swap Front and Rear').click();
    await becomes(() => tab.button('Front right').innerText(), 'Wheel#4');
    await tab.field('Auto geometry').click();
    await tab.shows('Chassis length', '4.2');
    await workbench.save();
    const { userData } = jsonOf(file).object.children[2];
    assert.match(userData.vehicle, /^drive=direct;driven=awd;auto=0;chassiswidth=1.9;chassisheight=1.25;/);
    assert.equal(userData.vehicleWheelRL, 'Wheel');

    await tab.button('Play').click();
    await tab.log.getByText('Play reads the keyboard').waitFor();
    await tab.withKey('w', () => passes(tab, 'Position Z', (z) => z < -1));
    await tab.withKey('w', () => tab.withKey('a', () => passes(tab, 'Position X', (x) => x < -0.3)));
    await workbench.screenshot('vehicle-driven');
    await tab.button('Stop').click();
    await tab.shows('Position Z', '0');
    assert.equal(await workbench.isDirty(), false);
  });

  longTest('a soft body is drawn squashed while its twin is not, and Stop restores it', async () => {
    const { tab } = await opened({
      'scene.json': scene([sun(), floor(), mesh('Jelly', [0, 0.51, 0]), mesh('Twin', [2, 0.5, 0])]),
    });
    const [top, twinTop] = [0, 2].map((x) => [x - 0.4, 1, -0.4]);
    const isClay = async (point) => {
      const [red, , blue] = await tab.colorAt(point);
      return red > blue + 40;
    };
    await tab.select('Jelly');
    await tab.button('Add Physics').click();
    await tab.field('Body').selectOption('Soft');
    await tab.type('Stiffness', '2000');
    await tab.type('Mass', '150');
    await tab.type('Resolution', '4');
    await tab.shows('Resolution', '4');
    await workbench.screenshot('soft-body');
    await tab.button('Play').click();
    await passes(tab, 'Position Y', (y) => y < 0.42);
    await becomes(() => isClay(top), false);
    assert.ok(await isClay(twinTop));
    await workbench.screenshot('soft-body-played');
    await tab.button('Stop').click();
    await tab.shows('Position Y', '0.51');
    await becomes(() => isClay(top), true);
  });
});
