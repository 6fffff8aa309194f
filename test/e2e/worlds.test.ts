import { Document } from '@gltf-transform/core';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { ConeGeometry } from 'three';
import { longTest } from '../support/long';
import { entity, pretty, world } from '../support/scenes';
import { becomes, until } from '../support/until';
import { assertNear } from '../unit/documents';
import { glbOf } from '../unit/model-files';
import { jsonOf, opened, press, textOf, workbench } from './shared';

const LEVEL = 'maps/yard.world.json';
const PROJECT = { name: 'Orchard', gameId: 'orchard', modelsDir: 'art', prefabsDir: 'kits', worldsDir: 'maps' };
const floor = () => entity('Floor', [0, -0.5, 0], { userData: { kind: 'collider_box', halfExtents: '10, 0.5, 10' } });
const tile = (tab, name) => tab.frame.getByRole('option', { name, exact: true }).and(tab.frame.locator('.asset'));
const answer = (name) => workbench.dialog.getByRole('button', { name }).click();

/** Three meters tall, and standing on its origin. */
function cone(rgb) {
  const [gltf, { attributes }] = [new Document(), new ConeGeometry(1, 3, 12).translate(0, 1.5, 0).toNonIndexed()];
  const positions = gltf.createAccessor('', gltf.createBuffer()).setType('VEC3').setArray(attributes.position.array);
  const material = gltf
    .createMaterial()
    .setBaseColorFactor([...rgb, 1])
    .setMetallicFactor(0);
  const primitive = gltf.createPrimitive().setAttribute('POSITION', positions).setMaterial(material);
  gltf.createScene().addChild(gltf.createNode().setMesh(gltf.createMesh().addPrimitive(primitive)));
  return glbOf(gltf);
}

const channelOf = (rgb) => (Math.max(...rgb) - Math.min(...rgb) < 30 ? 'grey' : 'RGB'[rgb.indexOf(Math.max(...rgb))]);
const looks = (tab, point, channel) => becomes(async () => channelOf(await tab.colorAt(point)), channel);

/** The strongest channel of a tile's thumbnail, over all its pixels. */
function thumbnailIs(tab, name, channel) {
  const meanOf = (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const sum = (start) => data.reduce((total, value, i) => (i % 4 === start ? total + value : total), 0);
    return [0, 1, 2].map((start) => (255 * sum(start)) / (sum(3) || 1));
  };
  return becomes(async () => channelOf(await tile(tab, name).locator('canvas').evaluate(meanOf)), channel);
}

suite('Worlds and their projects', () => {
  longTest(
    'models are placed, scattered, edited and made into a prefab, and Undo gives the first bytes back',
    async () => {
      const spawner = entity('Spawner', [-7, 0.5, 7], { userData: { kind: 'enemy_spawner', waves: '[{"n":1.0}]' } });
      const { file, tab, original } = await opened({
        [LEVEL]: pretty(world([floor(), spawner])).replaceAll('\n', '\r\n'),
        'editor.project.json': PROJECT,
        'art/tree_fir.glb': await cone([0, 0.5, 0]),
      });
      await tab.frameOn('Floor', [0, -0.5, 0], Math.hypot(10, 0.5, 10));
      await tab.frame.getByRole('tab', { name: 'Assets' }).click();
      await thumbnailIs(tab, 'tree_fir', 'G');
      fs.writeFileSync(workbench.latest('art/rock_spire.glb'), await cone([0, 0, 0.8]));
      await thumbnailIs(tab, 'rock_spire', 'B');
      await tab.field('Category').selectOption('tree');
      await tile(tab, 'rock_spire').waitFor({ state: 'detached' });
      await tab.field('Category').selectOption('All');

      await tile(tab, 'rock_spire').click();
      await tab.page.mouse.move(...(await tab.pixelOf([7, 0, 0])), { steps: 2 });
      await looks(tab, [7, 1, 0], 'B');
      assert.equal(await workbench.isDirty(), false);
      await press(']');
      await tab.clickAt([7, 0, 0]);
      await tab.shows('Rotation Y', '-15');
      await press('Shift+BracketLeft');
      await tab.clickAt([7, 0, 4]);
      await tab.shows('Name', 'rock_spire 2');
      await tab.shows('Rotation Y', '75');

      await tab.button('Scatter Brush').click();
      await tile(tab, 'tree_fir').click();
      await tab.type('Radius', '3');
      await tab.dragFrom([0, 0, 5], [1, 0, -5]);
      await workbench.screenshot('scatter');
      await tab.page.mouse.up();
      await until('the trees', async () => (await tab.selectedNames()).length > 4);
      await tab.type('Add tag', 'wood, tall');
      await tab.button('Remove tag tall').click();
      await tab.button('Put Tool Down').click();
      await tab.field('Filter nodes').fill('kind:enemy');
      await becomes(() => tab.outline(), ['Spawner']);

      await tab.select('Spawner');
      await tab.field('Filter nodes').fill('');
      await tab.field('Tinted').click();
      await tab.type('Tint', '#00ff00');
      await tab.shows('Tint red', '0');
      await tab.button('Edit userData.waves as JSON').click();
      await workbench.page.locator('.view-line').filter({ hasText: '"n": 1.0' }).click();
      await workbench.page.locator('.statusbar-item').getByText('JSON', { exact: true }).waitFor();
      await press('End');
      await workbench.page.keyboard.type('5');
      await workbench.save();
      await tab.shows('userData.waves', '[{"n":1.05}]');
      await workbench.screenshot('json tab');
      await workbench.command('View: Close Editor');

      await tab.selectSeveral('rock_spire', 'rock_spire 2');
      await tab.button('Make Prefab…').click();
      await workbench.quickInput.fill('Twin Spires');
      await press('Enter');
      await tab.shows('Prefab', 'twin_spires');
      await thumbnailIs(tab, 'Twin Spires', 'B');
      await tab.button('Open Prefab').click();
      await workbench.activeTab.getByText('twin_spires.prefab.json').waitFor();
      const inner = await workbench.editor();
      await inner.frame.getByRole('tab', { name: 'Assets' }).click();
      await tile(inner, 'Twin Spires').press('Enter');
      await workbench
        .notification('cannot contain itself, so nothing was changed: twin_spires → twin_spires')
        .waitFor();
      await workbench.command('Notifications: Clear All Notifications');
      await inner.selectSeveral(...(await inner.outline()));
      await inner.button('Choose Model or Prefab').click();
      await workbench.choose('tree_fir');
      await inner.shows('Model', 'art/tree_fir.glb');
      await inner.type('Scale Y', '2');
      await workbench.save();
      const prefabFile = workbench.latest('kits/twin_spires.prefab.json');
      await becomes(() => jsonOf(prefabFile).bounds.max[1], 6);
      await workbench.command('View: Close Editor');

      await looks(tab, [7, 4, 0], 'G');
      await thumbnailIs(tab, 'Twin Spires', 'G');
      await workbench.screenshot('world');
      await tab.button('Unpack').click();
      await becomes(async () => (await tab.selectedNames()).length, 2);
      await tab.select('Yard');
      await tab.type('Bounds max Y', '25');
      await tab.shows('Bounds max Y', '25');
      await workbench.save();

      const { entities, bounds } = jsonOf(file);
      const trees = entities.filter(({ tags }) => tags.join() === 'wood').map(({ transform }) => transform);
      assert.equal(entities.length, trees.length + 4);
      assert.equal(new Set(entities.map(({ id }) => id)).size, entities.length);
      assert.ok(trees.every(({ position, scale }) => position[1] === 0 && scale[0] >= 0.8 && scale[0] <= 1.2));
      assert.ok(new Set(trees.map(({ rotation }) => rotation[1])).size > 2);
      assertNear(
        [...entities[2].transform.position, entities[2].transform.scale[1], bounds.max[1]],
        [7, 0, 0, 2, 25],
        0.2,
      );

      // Two clicks, one stroke, two tag edits, two tint edits, the JSON, the prefab, its unpacking and the bounds.
      await tab.canvas.focus();
      for (let step = 0; step < 11; step++) await tab.undo();
      await becomes(() => tab.outline(), ['Floor', 'Spawner']);
      await workbench.save();
      assert.equal(textOf(file), String(original));
    },
  );

  longTest(
    'an old world is upgraded, a broken one repaired, a newer one left alone, and the game gets unsaved work',
    async () => {
      const lamp = entity('Lamp', [0, 3, 0], { tags: ['porch'], userData: { kind: 'point_light', range: '8' } });
      const { file, tab, original } = await opened({
        [LEVEL]: world([floor(), lamp], { schemaVersion: 1, lights: undefined }),
        'maps/broken.world.json': world([floor(), floor()]),
        'maps/future.world.json': world([floor()], { schemaVersion: 3 }),
        'editor.project.json': { ...PROJECT, defaultWorld: 'yard.world.json', playCommand: './my game' },
        'my game': '#!/bin/sh\ncp "$2" loaded.json && echo "$@" > started.txt\n',
        'art/tree_fir.glb': await cone([0, 0.5, 0]),
      });
      fs.chmodSync(workbench.latest('my game'), 0o755);
      await tab.select('Lamp');
      await tab.shows('Range', '8');
      await tab.button('Upgrade').click();
      await workbench.dialog.getByText('Lamp: the tag "porch"').waitFor();
      await workbench.screenshot('upgrade');
      await answer('Upgrade');
      await tab.button('Upgrade').waitFor({ state: 'detached' });

      await tab.button('Play in Game').click();
      await becomes(() => textOf(workbench.latest('started.txt')), '--world maps/__playtest.world.json\n');
      assert.equal(jsonOf(workbench.latest('loaded.json')).lights[0].range, 8);
      assert.deepEqual([textOf(file), await workbench.isDirty()], [String(original), true]);
      await workbench.command('View: Toggle Panel Visibility');
      await tab.select('Floor');
      await press('Control+Z');
      await tab.button('Upgrade').waitFor();

      const switchTo = async (name) => {
        await workbench.page.locator('.statusbar-item').getByText('Orchard (orchard)').click();
        await workbench.choose(name);
        await workbench.activeTab.getByText(name === 'New World' ? 'Untitled' : name).waitFor();
        return workbench.editor();
      };
      const broken = await switchTo('broken.world.json');
      await broken.button('Repair…').click();
      await answer('Repair');
      await workbench.save();
      assert.equal(jsonOf(workbench.latest('maps/broken.world.json')).entities[1].id, 'id-Floor_2');

      const future = await switchTo('future.world.json');
      await future.frame.getByText('Version 3 is newer than this editor').waitFor();
      assert.ok(await future.button('Place Tool').isDisabled());

      const fresh = await switchTo('New World');
      await fresh.menu('Add', 'Model or Prefab…');
      await workbench.choose('tree_fir');
      await fresh.shows('Model', 'art/tree_fir.glb');
    },
  );
});
