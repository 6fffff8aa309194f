import assert from 'node:assert/strict';
import fs from 'node:fs';
import { PNG } from 'pngjs';
import { longTest } from '../support/long';
import { entity, world } from '../support/scenes';
import { becomes, eventually, until } from '../support/until';
import { terrain } from '../unit/landscapes';
import { jsonOf, opened, press, workbench } from './shared';

const plainImage = (...rgb) => PNG.sync.write({ width: 1, height: 1, data: Buffer.from([...rgb, 255]) });

/** Works the mouse at fractions of the viewport. The tool's card covers its top left. */
function handOn(tab) {
  const { mouse } = workbench.page;
  async function pixel([x, y]) {
    const box = await tab.canvas.boundingBox();
    return [box.x + x * box.width, box.y + y * box.height];
  }
  async function hold(from, to = from) {
    await mouse.move(...(await pixel(from)));
    await mouse.down();
    await mouse.move(...(await pixel(to)), { steps: 3 });
  }
  return {
    hold,
    drag: (from, to) => hold(from, to).then(() => mouse.up()),
    click: async (at) => mouse.click(...(await pixel(at))),
    colorAt: async (at) => tab.frames().then(async () => tab.colorOfPixel(...(await pixel(at)))),
    async dragHandle(name, right, down) {
      await tab.button(name).hover();
      const { x, y } = await tab.button(name).boundingBox();
      await mouse.down();
      await mouse.move(x + right, y + down, { steps: 2 });
      await mouse.up();
    },
  };
}

suite('a world', () => {
  longTest(
    'is built from nothing with each tool, is the same on reopening, and undoes to its first bytes',
    async () => {
      const file = workbench.write({
        'assets/worlds/isle.world.json': '',
        'assets/textures/clay.png': plainImage(255, 0, 0),
        'editor.project.json': {},
      });
      let tab = await workbench.open(file);
      await tab.button('Start a New World').click();
      await tab.row('Floor').waitFor();
      await workbench.save();
      const original = fs.readFileSync(file);
      const hand = handOn(tab);
      const saved = () => workbench.save().then(() => jsonOf(file));
      await tab.select('Floor');
      await press('Delete');
      await tab.row('Floor').waitFor({ state: 'detached' });

      // The brush makes no terrain by itself.
      await tab.useTool('T', 'Terrain Brush');
      await hand.click([0.7, 0.6]);
      await tab.frame.getByText('Choose Create Terrain first.').waitFor();
      await tab.type('Width', '33');
      await tab.type('Depth', '33');
      await tab.button('Create Terrain').click();
      await tab.row('Terrain').waitFor();
      await tab.type('Strength', '0.05');
      const flat = await saved();

      // Escape drops a stroke, and one undo takes back a whole one.
      await hand.hold([0.6, 0.5], [0.5, 0.6]);
      await press('Escape');
      await workbench.page.mouse.up();
      await hand.drag([0.62, 0.45], [0.68, 0.5]);
      assert.ok(Math.max(...(await saved()).terrain.heights) > 0);
      await press('Control+Z');
      assert.deepEqual(await saved(), flat);
      await press('Control+Y');
      await workbench.save();
      for (const mode of ['Lower', 'Smooth', 'Flatten']) {
        const before = jsonOf(file);
        await tab.button(mode).click();
        await hand.drag([0.62, 0.5], [0.55, 0.55]);
        assert.notDeepEqual((await saved()).terrain.heights, before.terrain.heights, mode);
      }

      await tab.button('Paint').click();
      await tab.button('Add Layer…').click();
      await workbench.choose('clay.png');
      await tab.button('clay').waitFor();
      await tab.type('Strength', '2');
      const isRed = async () => (([red, green]) => red > 2 * green)(await hand.colorAt([0.51, 0.62]));
      await hand.hold([0.5, 0.62]);
      await until('the paint', isRed);
      await workbench.page.mouse.up();
      await workbench.screenshot('terrain-brush');
      await tab.field('Show coverage').click();
      await becomes(isRed, false);
      await tab.field('Show coverage').click();
      const cover = async () => (await saved()).terrain.layers[0].weights.reduce((sum, weight) => sum + weight);
      const painted = await cover();
      await tab.withKey('Shift', () => hand.click([0.5, 0.62]));
      assert.ok((await cover()) < painted);

      await tab.useTool('U', 'Water Tool');
      await tab.type('Opacity', '0.75');
      await hand.drag([0.62, 0.55], [0.62, 0.7]);
      await tab.hasSelected('Water');
      await press('Escape');
      const width = await tab.number('Size X');
      await hand.dragHandle('Water corner 2', 40, 20);
      await eventually(async () => assert.ok((await tab.number('Size X')) > width));

      await tab.useTool('Y', 'River Tool');
      for (const at of [
        [0.35, 0.55],
        [0.45, 0.7],
        [0.5, 0.5],
        [0.55, 0.8],
      ])
        await hand.click(at);
      await press('Backspace');
      await press('Enter');
      await tab.hasSelected('River');
      await press('Escape');
      await tab.button('Add a point between 2 and 3').click();
      await tab.button('River point 4').waitFor();
      await hand.dragHandle('Right bank at point 2', -30, 30);
      await eventually(async () => assert.ok((await tab.number('Point 2 Width')) > 2));
      const x = await tab.number('Point 4 Position X');
      await hand.dragHandle('River point 4', 40, 0);
      await eventually(async () => assert.ok((await tab.number('Point 4 Position X')) > x));
      await workbench.screenshot('river-handles');
      await tab.button('River point 3').click();
      await press('Delete');
      await tab.button('River point 4').waitFor({ state: 'detached' });
      await tab.button('Carve Riverbed').click();

      await tab.useTool('O', 'Light Tool');
      await tab.type('Range', '7');
      await hand.click([0.6, 0.5]);
      await tab.hasSelected('Light');
      await press('Escape');

      await tab.frame.getByRole('tab', { name: 'Assets' }).click();
      await tab.frame.getByRole('option', { name: 'Box', exact: true }).click();
      await hand.click([0.6, 0.45]);
      await tab.hasSelected('Box');
      await tab.button('Scatter Brush').click();
      await hand.drag([0.45, 0.45], [0.5, 0.42]);
      await tab.row('Box 3').waitFor();
      await tab.button('Put Tool Down').click();

      await tab.select('isle');
      await tab.type('Sky color', '#0000ff');
      await eventually(async () => assert.ok((await hand.colorAt([0.5, 0.02]))[0] < 60));

      await tab.row('Terrain').click();
      await tab.button('Heightmap').click();
      await tab.button('Export PNG…').click();
      await workbench.answerFileDialog(workbench.latest('heights.png'));
      await workbench.notification('Exported heights.png').waitFor();
      const { heights } = (await saved()).terrain;
      await tab.button('Resize').click();
      await tab.type('New width', '17');
      await tab.shows('New depth', '17');
      await tab.button('Resample').click();
      await tab.shows('Cell size', '2');
      await workbench.screenshot('terrain-inspector');
      await tab.button('Import PNG…').click();
      await workbench.answerFileDialog(workbench.latest('heights.png'));
      await workbench.choose('Resize the Terrain');
      await until('the range', async () => / to /.test(await workbench.quickInput.inputValue()));
      await workbench.quickInput.press('Enter');
      await tab.shows('Cell size', '1');

      const built = await saved();
      assert.ok(built.terrain.heights.every((height, i) => Math.abs(height - heights[i]) < 1e-3));
      const { lights, water, rivers } = built;
      assert.deepEqual([lights[0].range, water[0].color[3], rivers[0].controlPoints.length], [7, 0.75, 3]);
      const [bytes, outline] = [fs.readFileSync(file), await tab.outline()];
      const overview = async () => {
        await tab.select('isle');
        await tab.button('Frame Selection').click();
        await tab.frames(10);
        return (await tab.picture()).data;
      };
      const picture = await overview();

      await tab.canvas.focus();
      while (!(await tab.row('Floor').count())) await tab.undo();
      await workbench.save();
      assert.ok(fs.readFileSync(file).equals(original));

      await workbench.reset();
      fs.writeFileSync(file, bytes);
      tab = await workbench.open(file);
      assert.deepEqual(await tab.outline(), outline);
      const reopened = await overview();
      assert.ok(reopened.filter((byte, i) => Math.abs(byte - picture[i]) > 24).length < picture.length / 50);
    },
  );

  longTest('is walked and flown through in Play, which gives the camera back', async () => {
    const start = entity('Start', [4, 0, 7], { userData: { kind: 'player_spawn' } });
    const { tab } = await opened({ 'walk.world.json': world([start], { terrain: terrain(9, 9, () => 2) }) });
    const heading = await tab.axisOnScreen('Front View');
    await tab.select('Start');
    await tab.button('Play').click();
    await tab.frame.getByText(/^Walking/).waitFor();
    const reaches = (key, label, test) =>
      tab.withKey(key, () => until(label, async () => test(await tab.number(label))));
    await reaches('w', 'Position Z', (z) => z < 6.8);
    await press('g');
    await tab.frame.getByText(/^Flying/).waitFor();
    await reaches('e', 'Position Y', (y) => y > 3);
    await tab.button('Watch from Outside').click();
    await tab.button('Step Back In').click();
    await tab.button('Stop').click();
    await tab.shows('Position Z', '7');
    await becomes(() => tab.axisOnScreen('Front View'), heading);
    assert.ok(!(await workbench.isDirty()));
  });
});
