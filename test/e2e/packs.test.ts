import assert from 'node:assert/strict';
import fs from 'node:fs';
import { EFFECTS } from '../../features/sound/model/effects';
import { longTest } from '../support/long';
import { kitFiles, repositoryFiles, serve, starterFile, zipOf } from '../support/packs';
import { entity, floor, scene, sun, VIEWPOINT, world } from '../support/scenes';
import { becomes, until } from '../support/until';
import { assertNear } from '../unit/documents';
import { jsonOf, opened, press, textOf, workbench } from './shared';
import { differingShare, stockPicture } from './stock-loader';

const [WALL_AT, DOOR_AT] = [
  [-2, 0, 0],
  [2, 0, 0],
];
const ON_THE_DOOR = [2.22, 1.55, 0.04];
const sky = {
  uuid: 'id-sky',
  type: 'HemisphereLight',
  name: 'Sky',
  color: 0xffffff,
  groundColor: 0x888888,
  intensity: 1.5,
};

const tile = (tab, name) => tab.frame.getByRole('option', { name, exact: true }).and(tab.frame.locator('.asset'));
const details = (tab, name) => tab.frame.getByRole('region', { name: `About ${name}` });
const isTeal = ([red, green, blue]) => green > red + 25 && Math.abs(green - blue) < 20;
const showsDoor = (tab) => until('the door', async () => isTeal(await tab.colorAt(ON_THE_DOOR)));

function hasPicture(tab, name) {
  const isDrawn = (canvas) =>
    canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  return until(`the picture of ${name}`, () => tile(tab, name).locator('canvas').evaluate(isDrawn));
}

async function step(tab, keys, outline) {
  await press(keys);
  await becomes(async () => (await tab.outline()).filter((name) => /^(Wall|Door)$/.test(name)), outline);
}

/** The starter pack opens by itself while it is the only one. */
async function showPacks(tab) {
  await tab.frame.getByRole('tab', { name: 'Packs' }).click();
  await tab.frame.locator('.packs .tile-grid').waitFor();
  if (await tab.button('All Packs').isVisible()) await tab.button('All Packs').click();
}

/** The wall by a click and the door by a drag. Undo takes both away, and Redo brings them back. */
async function furnish(tab) {
  await tile(tab, 'Door').click();
  await tab.page.mouse.move(...(await tab.pixelOf(DOOR_AT)), { steps: 2 });
  await showsDoor(tab);
  assert.equal(await workbench.isDirty(), false);
  await tile(tab, 'Wall').click();
  await tab.withKey('Shift', () => tab.clickAt(WALL_AT));
  await tab.hasSelected('Wall');
  await tab.button('Put Tool Down').click();
  await tile(tab, 'Door').hover();
  await tab.page.mouse.down();
  await tab.withKey('Shift', async () => {
    await tab.page.mouse.move(...(await tab.pixelOf(DOOR_AT.with(0, DOOR_AT[0] + 0.1))), { steps: 4 });
    await tab.page.mouse.up();
  });
  await tab.hasSelected('Door');
  await tab.shows('Position X', `${DOOR_AT[0]}`);
  await tab.canvas.focus();
  await step(tab, 'Control+Z', ['Wall']);
  await step(tab, 'Control+Z', []);
  await becomes(() => workbench.isDirty(), false);
  await step(tab, 'Control+Y', ['Wall']);
  await step(tab, 'Control+Y', ['Wall', 'Door']);
  await showsDoor(tab);
  await workbench.save();
}

/** From the start, which faces the door: the shut door stops the walker, and a click lets it through. */
async function walkThrough(tab, start, kind) {
  const depth = () => tab.number('Position Z');
  await tab.frame.evaluate(() => {
    const { start: sound } = AudioBufferSourceNode.prototype;
    window.heard = [];
    AudioBufferSourceNode.prototype.start = function (...args) {
      window.heard.push(this.buffer.duration);
      sound.apply(this, args);
    };
  });
  await tab.select(start);
  await tab.button('Play').click();
  await tab.frame.getByText(/^Walking/).waitFor();
  await workbench.screenshot(`packs door shut in a ${kind}`);
  await tab.withKey('w', async () => {
    await until('the door', async () => (await depth()) < 0.6);
    await tab.frames(20);
    assertNear([await depth()], [0.44], 0.08);
    await tab.canvas.click();
    await until('the far side', async () => (await depth()) < -1);
  });
  assertNear(await tab.frame.evaluate(() => window.heard), [EFFECTS.door.seconds], 0.01);
  await tab.button('Stop').click();
  await tab.shows('Position Z', '3');
  await showsDoor(tab);
  assert.equal(await workbench.isDirty(), false);
}

async function remove(tab, name, button) {
  await details(tab, name).getByRole('button', { name: button, exact: true }).click();
  await workbench.dialog.getByRole('button', { name: 'Remove' }).click();
  await details(tab, name).waitFor({ state: 'detached' });
}

suite('Object packs', () => {
  longTest(
    'a zip is imported, its wall and door furnish a scene and a world, the door works, and neither needs the pack',
    async () => {
      const ground = entity('Floor', [0, -0.5, 0], { userData: { kind: 'collider_box', halfExtents: '10, 0.5, 10' } });
      const start = entity('Start', [2, 0, 3], { userData: { kind: 'player_spawn' } });
      const { file, tab } = await opened({
        'room.scene.json': scene([floor(), sun(), sky]),
        'maps/room.world.json': world([ground, start]),
        'editor.project.json': { modelsDir: 'art', worldsDir: 'maps' },
        'kit.zip': zipOf(kitFiles()),
      });
      await showPacks(tab);
      await tab.button('Import Pack…').click();
      await workbench.answerFileDialog(workbench.latest('kit.zip'));
      await details(tab, 'Cottage Kit').waitFor();
      for (const name of ['Wall', 'Door']) await hasPicture(tab, name);
      await tile(tab, 'Door')
        .getByRole('img', { name: 'Animated. Opens and closes in Play, when you click it.' })
        .waitFor();
      await furnish(tab);
      await details(tab, 'Door').getByText('Creative Commons Attribution 4.0 · The Joinery').waitFor();
      await workbench.screenshot('packs scene');
      const [wall, door] = jsonOf(file).object.children.slice(-2);
      assert.deepEqual(wall.matrix.slice(12, 15), WALL_AT);
      assertNear(door.matrix.slice(12, 15), DOOR_AT, 0.05);
      assert.deepEqual(
        [wall.userData.lod.levels[1].ref, door.userData.behavior.clip],
        ['kit/assets/wall/wall-2.lod1.glb', 'open'],
      );

      await until('the preview', async () => {
        if (await tab.button('Preview Behavior').isVisible()) await tab.button('Preview Behavior').click();
        return !isTeal(await tab.colorAt(ON_THE_DOOR));
      });
      await tab.button('Preview Behavior').waitFor();
      await showsDoor(tab);
      assert.equal(await workbench.isDirty(), false);
      await tab.field('Closes with').selectOption({ label: 'Its reverse' });
      await tab.menu('Add', 'Player Start');
      await tab.hasSelected('Player Start');
      for (const [axis, value] of Object.entries({ X: '2', Y: '0', Z: '3' })) await tab.type(`Position ${axis}`, value);
      await workbench.save();
      const { closeClip, ...unchanged } = door.userData.behavior;
      assert.deepEqual([closeClip, jsonOf(file).object.children.at(-2).userData.behavior], ['close', unchanged]);
      await walkThrough(tab, 'Player Start', 'scene');

      const level = await workbench.open(workbench.latest('maps/room.world.json'));
      await showPacks(level);
      await level.frameOn('Floor', [0, -0.5, 0], Math.hypot(10, 0.5, 10));
      await tile(level, 'Cottage Kit').click();
      await furnish(level);
      const placed = jsonOf(workbench.latest('maps/room.world.json')).entities.slice(2);
      assert.deepEqual(
        placed.map(({ modelRef }) => modelRef),
        ['art/kit_wall.glb', 'art/kit_door.glb'],
      );
      assert.equal(JSON.parse(placed[1].userData.behavior).type, 'door');
      assert.deepEqual(fs.readFileSync(workbench.latest('art/kit_door.glb')), starterFile('assets/door/door.glb'));

      await level.button('All Packs').click();
      await tile(level, 'Cottage Kit').click();
      await remove(level, 'Cottage Kit', 'Remove');
      await walkThrough(level, 'Start', 'world');
      await workbench.command('Scenewright: Write Credits');
      await until('the credits', () =>
        /Door \| The Joinery \| .*CC-BY-4.0[^]*Wall \| .*CC0-1.0/.test(textOf(workbench.latest('CREDITS.md'))),
      );

      const size = { width: 160, height: 120 };
      const stock = (json) => stockPicture(workbench.browser, json, VIEWPOINT, size);
      assert.doesNotMatch(textOf(file), /\(packs\)/);
      assert.ok(differingShare(await stock(jsonOf(file)), await stock(scene([floor(), sun(), sky])), 12) > 0.05);
    },
  );

  test('a remote index is fetched on request, and a material, a texture and music go into the scene', async () => {
    const server = await serve(repositoryFiles());
    try {
      const { file, tab } = await opened({ 'yard.scene.json': scene([floor(), sun(), sky]) });
      await showPacks(tab);
      await tile(tab, 'Starter').click();
      await hasPicture(tab, 'Wall');
      await workbench.screenshot('packs starter');
      await tab.button('Add Pack Source…').click();
      await workbench.quickInput.fill(`${server.base}index.json`);
      await press('Enter');
      await hasPicture(tab, 'Yard Props');
      assert.deepEqual(server.asked, ['index.json', 'yard/cover.png']);
      await workbench.screenshot('packs covers');
      await tile(tab, 'Yard Props').click();
      await hasPicture(tab, 'Oak cask');
      await details(tab, 'Yard Props').getByText('Attribution', { exact: true }).click();
      assert.equal(
        await tab.frame.locator('.attribution').evaluate(({ innerHTML }) => innerHTML),
        'Yard\nBy the coopers (https://example.com/coopers)',
      );
      await tile(tab, 'Oak cask').press('Enter');
      await tab.hasSelected('Oak cask');

      await tab.button('All Packs').click();
      await tab.field('Search packs').fill('door');
      await tile(tab, 'Door').last().click();
      await tab.button('Put Tool Down').click();
      await tab.field('Search packs').fill('metal bra');
      await tile(tab, 'Brass').dblclick();
      await tab.select('Floor');
      await tab.field('Search packs').fill('tiles');
      await tile(tab, 'Tiles').dblclick();
      await tab.field('Search packs').fill('music');
      await tile(tab, 'Music Box').click();
      await tab.button('Use as Music').click();
      await tab.hasSelected('Music');
      await until('all three', async () => {
        if (await workbench.isDirty()) await workbench.save();
        const { materials, textures = [] } = jsonOf(file);
        return (
          [...materials, ...textures].flatMap(({ userData }) => userData?.packRef?.title ?? []).join() === 'Brass,Tiles'
        );
      });
      const { sound, soundFile } = jsonOf(file).object.children.at(-1).userData;
      assert.match(sound, /positional=(false|0)/);
      assert.deepEqual(fs.readFileSync(workbench.latest(soundFile)), starterFile('assets/music-box/music-box.wav'));
      await workbench.screenshot('packs applied');

      await tab.field('Search packs').fill('');
      await tile(tab, 'Yard Props').click();
      await remove(tab, 'Yard Props', 'Remove Source');
    } finally {
      await server.stop();
    }
  });

  longTest(
    'a pack of the same id is replaced only on request, and its corrected credits reach CREDITS.md',
    async () => {
      const kitBy = (author) => {
        const files = kitFiles();
        files['manifest.json'].items[1].author = author;
        return zipOf(files);
      };
      const { tab } = await opened({ 'a.world.json': world([]), 'old.zip': kitBy('Ann'), 'new.zip': kitBy('Béa Ж') });
      const credits = workbench.latest('CREDITS.md');
      const importPack = async (name, answer) => {
        await tab.button('Import Pack…').click();
        await workbench.answerFileDialog(workbench.latest(name));
        if (!answer) return;
        await workbench.dialog.getByText('You have a pack with the id "kit" already').waitFor();
        await workbench.screenshot('packs same id');
        await workbench.dialog.getByRole('button', { name: answer }).click();
      };
      const placeDoor = async (author, name) => {
        await tile(tab, 'Door').focus();
        await details(tab, 'Door').getByText(author).waitFor();
        await tile(tab, 'Door').press('Enter');
        await tab.hasSelected(name);
      };
      const writeCredits = async (expected) => {
        await workbench.command('Scenewright: Write Credits');
        await until('the credits', () => expected.test(fs.readFileSync(credits, 'latin1')));
        await workbench.page.locator('.tab', { hasText: 'CREDITS.md' }).click({ button: 'middle' });
        await workbench.page.locator('.tab', { hasText: 'CREDITS.md' }).waitFor({ state: 'detached' });
      };
      await showPacks(tab);
      await importPack('old.zip');
      await importPack('new.zip', 'Cancel');
      await placeDoor('Ann', 'Door');
      await writeCredits(/Door \| Ann/);
      fs.rmSync(credits);
      await writeCredits(/Door \| Ann/);

      // In a code page, which must come back as it is.
      fs.appendFileSync(credits, 'Merci \xe0 tous.\n', 'latin1');
      await importPack('new.zip', 'Replace');
      await until('the new pack', async () => {
        await tile(tab, 'Door').focus();
        return details(tab, 'Door').getByText('Béa').isVisible();
      });
      await placeDoor('Béa', 'Door 2');
      await writeCredits(/Door \| B&#233;a &#1046; [^]*Merci \xe0 tous/);
      assert.doesNotMatch(textOf(credits), /Ann/);
      await tab.button('All Packs').click();
      await tile(tab, 'Cottage Kit').click();
      await remove(tab, 'Cottage Kit', 'Remove');
    },
  );
});
