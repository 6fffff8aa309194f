import assert from 'node:assert/strict';
import fs from 'node:fs';
import { longTest } from '../support/long';
import { starterFile, starterManifest } from '../support/packs';
import { entity, floor, mesh, scene, sun, world } from '../support/scenes';
import { becomes, eventually, until } from '../support/until';
import { assertNear } from '../unit/documents';
import { terrain } from '../unit/landscapes';
import { jsonOf, opened, press, textOf, workbench } from './shared';

const tile = (tab, name) => tab.frame.getByRole('option', { name, exact: true }).and(tab.frame.locator('.asset'));
const isBlue = ([red, , blue]) => blue > red + 30;
const positionIn = (tab) => Promise.all([...'XYZ'].map((axis) => tab.number(`Position ${axis}`)));

async function findInPacks(tab, name) {
  await tab.frame.getByRole('tab', { name: 'Packs' }).click();
  await tab.frame.getByPlaceholder(/search/i).fill(name);
  return tile(tab, name);
}

/** One meter a side, round its origin. */
const CUBE = [
  ...[0, 1, 2, 3, 4, 5, 6, 7].map((corner) => `v ${[1, 2, 4].map((bit) => (corner & bit ? 0.5 : -0.5)).join(' ')}`),
  ...['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'].map((face) => `f ${face}`),
].join('\n');

suite('Designing a level', () => {
  longTest("a new world in an empty folder is painted with the starter pack's grounds, and shows a river", async () => {
    const file = workbench.write({ 'isle.world.json': '' });
    const tab = await workbench.open(file);
    await tab.button('Start a New World').click();
    await tab.row('Floor').waitFor();
    await tab.useTool('T', 'Terrain Brush');
    for (const side of ['Width', 'Depth']) await tab.type(side, '33');
    await tab.button('Create Terrain').click();
    await becomes(() => tab.outline(), ['Terrain']);
    await workbench.command('Notifications: Clear All Notifications');
    await tab.button('Paint').click();
    await tab.button('Add Layer…').first().click();
    await workbench.choose('Grass');
    await tab.button('starter_grass').waitFor();
    await tab.frameOn('Terrain', [0, 0, 0], Math.hypot(16, 16));
    await tab.type('Strength', '2');
    await tab.type('Radius', '30');
    const paints = async (at, hasColor) => {
      await tab.dragFrom(at, at);
      await until('the paint', async () => hasColor(await tab.colorAt(at.with(0, at[0] + 0.7))));
      await workbench.page.mouse.up();
    };
    await paints([2.5, 0, 2.5], ([, green, blue]) => green > 2 * blue);
    await (await findInPacks(tab, 'Dirt')).dblclick();
    await tab.button('starter_dirt').and(tab.frame.locator('[aria-pressed=true]')).waitFor();
    await tab.type('Radius', '7');
    await paints([8, 0, 6], ([red, green]) => red > 1.15 * green);
    await workbench.save();
    const painted = jsonOf(file);
    for (const [i, id] of ['grass', 'dirt'].entries()) {
      assert.equal(painted.terrain.layers[i].textureRef, `assets/textures/starter_${id}.jpg`);
      assert.deepEqual(
        fs.readFileSync(workbench.latest(`assets/textures/starter_${id}.jpg`)),
        starterFile(`assets/${id}/${id}.jpg`),
      );
    }

    await tab.useTool('Y', 'River Tool');
    for (const at of [
      [-4, 0, 12],
      [1, 0, 0],
      [13, 0, -9],
    ])
      await tab.clickAt(at);
    await press('Enter');
    await tab.hasSelected('River');
    await tab.button('Put Tool Down').click();
    await tab.select('isle');
    await until('the river', async () => isBlue(await tab.colorAt([1, -0.15, 0])));
    await workbench.inBothThemes('painted ground and river', tab);
    await workbench.save();
    await tab.canvas.focus();
    await tab.undo();
    await workbench.save();
    assert.deepEqual(jsonOf(file), painted);
    await workbench.command('Scenewright: Write Credits');
    await until('the credits', () =>
      /Dirt \| Scenewright \| .*MIT[^]*Grass/.test(textOf(workbench.latest('CREDITS.md'))),
    );
    await until('their tab', async () => (await workbench.tabs()).includes('CREDITS.md'));
  });

  test('water that is dragged over a hollow is a pond, and a river runs down a hill', async () => {
    const hill = (x, z) => 5 * Math.exp(-((x - 30) ** 2 + (z - 6) ** 2) / 50);
    const hollow = (x, z) => 2.5 * Math.min(0, Math.hypot(x - 18, (z - 27) * 1.2) / 7 - 1);
    const rocky = (x, z) => Math.round(Math.min(1, hill(x, z) / 3) * 100) / 100;
    const land = terrain(
      41,
      41,
      (x, z) => Math.round(100 * (hill(x, z) + hollow(x, z))) / 100,
      (x, z) => 1 - rocky(x, z),
      rocky,
    );
    const layers = land.layers.map((layer, i) => ({ ...layer, textureRef: i ? 'rock.jpg' : 'grass.jpg' }));
    const { file, tab } = await opened({
      'vale.world.json': world([], { terrain: { ...land, layers } }),
      'grass.jpg': starterFile('assets/grass/grass.jpg'),
      'rock.jpg': starterFile('assets/rock/rock.jpg'),
    });
    await tab.frameOn('Terrain', [20, 1.25, 20], Math.hypot(20, 3.75, 20));
    await tab.useTool('U', 'Water Tool');
    await tab.drag([28, 0, 36], [12, 0, 22]);
    await tab.hasSelected('Water');
    await tab.useTool('Y', 'River Tool');
    for (const [x, z] of [
      [30, 7],
      [33, 20],
      [29, 38],
    ])
      await tab.clickAt([x, hill(x, z), z]);
    await press('Enter');
    await tab.hasSelected('River');
    await tab.button('Put Tool Down').click();
    await workbench.save();
    assertNear([jsonOf(file).water[0].surfaceHeight], [-0.05], 0.02);
    await tab.select('Yard');
    await until('the pond', async () => isBlue(await tab.colorAt([18, 0, 27])));
    assert.ok(!isBlue(await tab.colorAt([24, 0, 32.2])), "a corner of the water's box");
    await workbench.inBothThemes('pond and river', tab);
  });

  longTest('a model that is clicked, dropped, added or imported at a wall stands before it', async () => {
    const wall = mesh('Wall', [0, 2, -0.5]);
    wall.matrix = wall.matrix.with(0, 30).with(5, 4);
    const { tab } = await opened({
      'room.scene.json': scene([floor(), sun(), wall]),
      'cube.obj': CUBE,
    });
    const crate = await findInPacks(tab, 'Crate');
    const half = starterManifest().items.find(({ id }) => id === 'crate').box[5];
    await crate.click();
    await tab.clickAt([2, 0, 0.1]);
    await tab.hasSelected('Crate');
    assertNear(await positionIn(tab), [2, 0, half], 0.05);
    await tab.button('Put Tool Down').click();
    await tab.select('Wall');
    await crate.hover();
    await tab.page.mouse.down();
    await tab.page.mouse.move(...(await tab.pixelOf([2, 2, 0])), { steps: 4 });
    await tab.page.mouse.up();
    await tab.hasSelectedLike(/^Crate/);
    assertNear(await positionIn(tab), [2, 2, half], 0.05);

    await tab.menu('Add', 'Sphere');
    await tab.hasSelected('Sphere');
    const sphere = await positionIn(tab);
    assert.ok(sphere[2] > 0.495 && sphere[1] === 0.5, String(sphere));
    await workbench.command('Scenewright: Import Model');
    await workbench.answerFileDialog(workbench.latest('cube.obj'));
    await tab.hasSelected('cube');
    const cube = await positionIn(tab);
    assert.ok(cube[2] > 0.495 && cube[1] === 0.5, String(cube));
    assert.ok(
      [0, 2].some((axis) => Math.abs(cube[axis] - sphere[axis]) > 0.99),
      String([cube, sphere]),
    );
  });

  longTest("the starter pack's walls snap into a corner in a world, and a crate stays out of it", async () => {
    const ground = entity('Floor', [0, -0.5, 0], { userData: { kind: 'collider_box', halfExtents: '4, 0.5, 4' } });
    const { tab } = await opened({ 'yard.world.json': world([ground]) });
    const wall = await findInPacks(tab, 'Wall');
    await wall.waitFor();
    await tab.frameOn('Floor', [0, -0.5, 0], Math.hypot(4, 0.5, 4));
    async function snap(at) {
      await tab.edited(() => tab.withKey('Shift', () => tab.clickAt(at)));
      await eventually(async () => assertNear(await positionIn(tab), at));
    }
    await wall.click();
    for (const x of [-1, 1]) await snap([x, 0, -2]);
    await tab.type('Yaw', '90');
    await snap([-2, 0, -1]);
    await tile(tab, 'Window Wall').click();
    await snap([-2, 0, 1]);
    await (await findInPacks(tab, 'Crate')).click();
    await tab.clickAt([-1.7, 0, -1.7]);
    await tab.hasSelected('Crate');
    const [x, y, z] = await positionIn(tab);
    assert.ok(y === 0 && [x, z].every((value) => value > -1.5 && value < -1.2), String([x, y, z]));
    await tab.button('Put Tool Down').click();
    await workbench.inBothThemes('walls', tab);
  });
});
