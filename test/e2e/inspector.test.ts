import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { longTest } from '../support/long';
import { floor, mesh, scene, sun } from '../support/scenes';
import { becomes, until } from '../support/until';
import { jsonOf, opened, press, workbench } from './shared';

/** A point on top of the crate. */
const LID = [0.2, 1.5, -0.2];

const crates = () => scene([sun(), floor(), mesh('Crate', [0, 1, 0]), mesh('Twin', [3, 0.5, 0])]);
const section = (tab, name) => tab.frame.getByRole('group', { name, exact: true });
const isClean = () => until('the dirty dot to go', async () => !(await workbench.isDirty()));
const strongestOf = (rgb) => 'RGB'[rgb.indexOf(Math.max(...rgb))];
const looks = (tab, point, channel) => becomes(async () => strongestOf(await tab.colorAt(point)), channel);

function png(top, bottom) {
  const image = new PNG({ width: 16, height: 16 });
  for (let i = 0; i < 256; i++) image.data.set([...(i < 128 ? top : bottom), 255], 4 * i);
  return PNG.sync.write(image);
}

/** Presses the middle of an element and moves from there. The button stays down. */
async function dragBy(tab, locator, right, down = 0) {
  await locator.hover();
  const { x, y, width, height } = await locator.boundingBox();
  await tab.page.mouse.down();
  await tab.page.mouse.move(x + width / 2 + right, y + height / 2 + down, { steps: 5 });
}

suite('The inspector', () => {
  test('a number scrubs, steps and calculates, and a drag of a number or a color is one undo step', async () => {
    const { tab } = await opened({ 'scene.json': crates() });
    await tab.select('Crate');
    await tab.button('Make Unique Material').click();
    await tab.button('Make Unique Material').waitFor({ state: 'detached' });
    await workbench.save();

    const strip = tab.frame.getByTitle('Position X').locator('label');
    await looks(tab, LID, 'R');
    await dragBy(tab, strip, -150);
    await tab.shows('Position X', '-3');
    await looks(tab, LID, 'B');
    await press('Escape');
    await tab.page.mouse.up();
    await looks(tab, LID, 'R');
    await tab.shows('Position X', '0');
    assert.equal(await workbench.isDirty(), false);

    await tab.page.keyboard.down('Shift');
    await dragBy(tab, tab.frame.getByText('Roughness', { exact: true }), -50);
    await tab.page.mouse.up();
    await tab.page.keyboard.up('Shift');
    await tab.shows('Roughness', '0.95');

    await tab.button('Pick Color').click();
    await dragBy(tab, tab.frame.getByTitle('Hue', { exact: true }), 0, -17);
    await looks(tab, LID, 'G');
    await tab.edited(() => tab.page.mouse.up());
    await workbench.screenshot('inspector color');
    await tab.undo();
    await tab.shows('Color', '#d08b52');
    await tab.shows('Roughness', '0.95');
    await press('Control+Z');
    await tab.shows('Roughness', '1');
    await isClean();

    await tab.type('Position Y', '2*(0,5+1)');
    await tab.shows('Position Y', '3');
    for (const key of ['ArrowUp', 'ArrowUp', 'ArrowUp', 'Shift+ArrowDown']) await tab.page.keyboard.press(key);
    await tab.shows('Position Y', '3.29');
    await tab.type('Color', 'mauve');
    await tab.frame.getByText('Color must be a hex color such as #ff8800, not "mauve".').waitFor();
  });

  test('an image is chosen, drawn, tiled and cleared, and a damaged one changes nothing', async () => {
    const image = png([20, 220, 20], [20, 20, 220]);
    const files = { 'scene.json': crates(), 'grass & sky.png': image, 'cut.png': image.subarray(0, 20) };
    const { file, tab, original } = await opened(files);
    const choose = async (name) => {
      await tab.button('Choose Color map').click();
      await workbench.answerFileDialog(file.replace('scene.json', name));
    };
    await tab.select('Crate');
    await section(tab, 'Material').getByText('Shared by 2 nodes').waitFor();
    await choose('cut.png');
    await tab.frame.getByRole('alert').getByText('cut.png was not used').waitFor();
    assert.equal(await workbench.isDirty(), false);

    await choose('grass & sky.png');
    await looks(tab, [0.3, 1.35, 0.5], 'G');
    await looks(tab, [0.3, 0.65, 0.5], 'B');
    await tab.button('Color map settings').click();
    await tab.frame.getByText('16 × 16 px').waitFor();
    const preview = tab.frame.getByRole('img', { name: 'Color map preview' });
    await becomes(() => preview.evaluate((canvas) => canvas.getContext('2d').getImageData(0, 0, 1, 1).data[1]), 220);
    await tab.type('Color map Repeat X', '4');
    await tab.field('Color map Flip Y').click();
    await looks(tab, [0.3, 1.35, 0.5], 'B');
    await workbench.screenshot('inspector texture');
    await workbench.save();
    const { textures, images } = jsonOf(file);
    assert.deepEqual(textures[0].repeat, [4, 1]);
    assert.deepEqual(
      images.map(({ url }) => url),
      [`data:image/png;base64,${image.toString('base64')}`],
    );

    await tab.button('Clear Color map').click();
    await tab.button('Choose Color map').waitFor();
    await workbench.save();
    assert.deepEqual(workbench.read(file), original);
  });

  test("the scene's surroundings, rendering and user data are edited, and are read-only during Play", async () => {
    const content = crates();
    Object.assign(content.object.userData, { render: 'clouds=1', notes: 'two\nlines' });
    const { file, tab } = await opened({ 'scene.json': content });
    await tab.select('Scene');
    await tab.field('Background').selectOption('Environment');
    await workbench.notification('This scene has no environment yet').waitFor();
    await tab.shows('Background', 'none');
    await tab.field('Background').selectOption('Color');
    await tab.type('Background color', '06f');
    await looks(tab, [-8, 3, -8], 'B');
    await tab.field('Fog').selectOption('Exponential');
    await tab.type('Exposure', '3/2');
    await section(tab, 'Kept, not drawn').getByText('clouds').waitFor();
    await tab.shows('userData.notes', '"two\\nlines"');
    assert.equal(await tab.field('userData.render').count(), 0);
    await tab.button('Remove userData.notes').click();
    await tab.button('Add Entry').click();
    await tab.field('New entry type').selectOption('JSON');
    await tab.type('New entry name', 'spawn');
    await tab.type('userData.spawn', '[1, 2');
    await tab.frame.getByText('This must be JSON').waitFor();
    await tab.type('userData.spawn', '[1, 2]');
    await tab.shows('userData.spawn', '[1,2]');
    await workbench.screenshot('inspector scene');
    await workbench.save();
    const { background, fog, userData } = jsonOf(file).object;
    assert.deepEqual([background, fog], [0x0066ff, { type: 'FogExp2', color: 0x0066ff, density: 0.03 }]);
    assert.deepEqual([userData.render, userData.spawn, userData.notes], ['exposure=1.5;clouds=1', [1, 2], undefined]);

    await tab.button('Play').click();
    await becomes(() => tab.field('Fog').isDisabled(), true);
    await dragBy(tab, tab.frame.getByText('Fog density'), 50);
    await tab.page.mouse.up();
    await tab.field('Fog density').press('ArrowUp');
    await tab.shows('Fog density', '0.03');
    await tab.button('Stop').click();
    await becomes(() => tab.field('Fog').isDisabled(), false);
    assert.equal(await workbench.isDirty(), false);
  });

  longTest('a selection shows what it has in common, and an edit of it is one undo step', async () => {
    const content = crates();
    content.object.children[2].castShadow = true;
    const { file, tab } = await opened({ 'scene.json': content });
    await tab.select('Crate');
    await tab.row('Floor').click({ modifiers: ['Control'] });
    await tab.frame.getByText('2 nodes', { exact: true }).waitFor();
    await tab.shows('Position X', '0');
    await tab.shows('Position Y', '');
    assert.equal(await tab.field('Color').getAttribute('placeholder'), 'Mixed');
    assert.equal(await tab.field('Cast shadow').evaluate((box) => box.indeterminate), true);
    await workbench.screenshot('inspector selection');

    await tab.button('Add Physics').click();
    await tab.field('Body').selectOption('Kinematic');
    await dragBy(tab, tab.frame.getByTitle('Position Y').locator('label'), 50);
    await tab.page.mouse.up();
    await tab.field('Material type').selectOption('Phong');
    await tab.type('Shininess', '2*40');
    await tab.shows('Shininess', '80');
    await press('Control+Z');
    await tab.shows('Shininess', '30');
    await workbench.save();
    const { object, materials } = jsonOf(file);
    assert.deepEqual(
      object.children.slice(1).map(({ matrix, userData }) => [matrix[13], userData?.physics.split(';')[0]]),
      [
        [0.5, 'body=kinematic'],
        [2, 'body=kinematic'],
        [0.5, undefined],
      ],
    );
    for (const { type, shininess } of materials) assert.deepEqual([type, shininess], ['MeshPhongMaterial', undefined]);

    await tab.row('Sun').click({ modifiers: ['Control'] });
    await section(tab, 'Material').waitFor({ state: 'detached' });
    await section(tab, 'Transform').waitFor();
  });
});
