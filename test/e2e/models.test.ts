import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { Box3, BufferGeometry, SphereGeometry, Vector3 } from 'three';
import { longTest } from '../support/long';
import { mesh, scene, sun } from '../support/scenes';
import { becomes, eventually, until } from '../support/until';
import { skinnedSquareFbx } from '../unit/binary-fbx';
import { assertNear, cornersOf, loadGlb, loadObject, validator } from '../unit/converting';
import { binaryStl, flag, glbOf, png, RED_PNG, STL, uriOf } from '../unit/model-files';
import { colorsIn, sofaGlb } from '../unit/gltf-choices';
import { jsonOf, opened, press, textOf, workbench } from './shared';
import { differingShare, stockPicture } from './stock-loader';

const GREEN_PNG = png([0, 200, 0, 255]);
const strongestOf = (rgb) => (Math.max(...rgb) - Math.min(...rgb) < 30 ? 'grey' : 'RGB'[rgb.indexOf(Math.max(...rgb))]);
const looks = (tab, point, channel) => becomes(async () => strongestOf(await tab.colorAt(point)), channel);
const tile = (tab, name) => tab.frame.getByRole('option', { name, exact: true });

async function showAssets(tab, filter) {
  await tab.frame.getByRole('tab', { name: 'Assets' }).click();
  await tab.field('Filter assets').fill(filter);
}

/** A square on the ground, from the origin to (size, 0, size). */
const slab = (size) => `v 0 0 0\nv 0 0 ${size}\nv ${size} 0 ${size}\nv ${size} 0 0\nf 1 2 3 4\n`;

/** A tenth of a second of silence. */
function wav() {
  const bytes = Buffer.alloc(44 + 800, 128);
  bytes.write(
    'RIFF\x44\x03\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\x20\x03\0\0',
    'latin1',
  );
  return bytes;
}

suite('Models and other files', () => {
  longTest(
    'a lit, textured scene with a rigged model is built from New Scene, and stock three.js loads it alike',
    async () => {
      const glb = await glbOf(flag().gltf);
      const model = workbench.write({ 'banner.glb': glb, 'turf.png': GREEN_PNG });
      const file = path.join(path.dirname(model), 'built.scene.json');
      await workbench.command('Scenewright: New Scene');
      let tab = await workbench.editor();
      tab.viewpoint = { eye: [6, 5, 8], target: [0, 0.5, 0] };

      await tab.menu('Add', 'Point Light');
      await tab.shows('Name', 'Point Light');
      await tab.type('Position X', '2*(1+0,5)');
      await tab.select('Box');
      await tab.type('Color', '#3366cc');
      await showAssets(tab, 'turf');
      await tile(tab, 'turf.png').hover();
      await tab.page.mouse.down();
      await tab.page.mouse.move(...(await tab.pixelOf([3, 0, 3])), { steps: 4 });
      await tab.page.mouse.up();
      await looks(tab, [3.5, 0, 2.5], 'G');

      await workbench.command('Scenewright: Import Model');
      await workbench.answerFileDialog(model);
      await tab.shows('Name', 'banner');
      for (const [label, text] of Object.entries({ 'Position X': '-2', 'Position Z': '1', 'Rotation Y': '90' }))
        await tab.type(label, text);
      await tab.shows('Rotation Y', '90');
      await workbench.screenshot('built');
      await press('Control+S');
      await workbench.answerFileDialog(file);
      await workbench.activeTab.getByText('built.scene.json').waitFor();

      const stock = loadObject(jsonOf(file));
      stock.updateMatrixWorld(true);
      assert.equal(stock.getObjectByName('Point Light').getWorldPosition(new Vector3()).x, 3);
      assert.equal(stock.getObjectByName('Box').material.color.getHex(), 0x3366cc);
      const { map } = stock.getObjectByName('Ground').material;
      assert.deepEqual([map.image.split(',')[1], map.colorSpace], [GREEN_PNG.toString('base64'), 'srgb']);
      const original = await loadGlb(glb);
      original.position.set(-2, 0, 1);
      original.rotation.y = Math.PI / 2;
      assertNear(cornersOf(stock.getObjectByName('banner'), 'Wave', 0.5), cornersOf(original, 'Wave', 0.5), 1e-3);

      const { viewpoint } = tab;
      tab = await workbench.editor();
      await tab.button('Grid and Helpers').click();
      const picture = await stockPicture(workbench.browser, jsonOf(file), viewpoint, await tab.picture());
      await eventually(async () => assert.ok(differingShare(await tab.picture(), picture, 3) < 0.001));
    },
  );

  longTest('Import Model asks for the scene and the material variant of a glTF file that has several', async () => {
    const { file, tab } = await opened({ 'scene.json': scene([]), 'sofa.glb': await sofaGlb() });
    await workbench.command('Scenewright: Import Model');
    await workbench.answerFileDialog(workbench.latest('sofa.glb'));
    await workbench.choose('Stool');
    await workbench.choose('Blue');
    await tab.shows('Name', 'sofa');
    await press('Control+S');
    await becomes(() => colorsIn(loadObject(jsonOf(file))), { Top: '0000ff' });
  });

  longTest('Extract and Embed keep the picture, and each is one undo step', async () => {
    const ball = { ...new BufferGeometry().copy(new SphereGeometry(1.5)).toJSON(), uuid: 'ball' };
    const content = scene([sun(), mesh('Ball', [0, 1, 0], { geometry: 'ball' })], {
      geometries: [ball],
      materials: [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 'paint' }],
      textures: [{ uuid: 'paint', image: 'file' }],
      images: [{ uuid: 'file', url: uriOf(GREEN_PNG) }],
    });
    const { file, tab } = await opened({ 'scene.json': content });
    const [first, ballSide] = [textOf(file), [0.9, 2.1, 0.5]];
    const savedAs = async (pattern) => {
      await workbench.command('File: Save');
      await until('the save', () => pattern.test(textOf(file)));
    };
    await workbench.command('Scenewright: Extract Images and Vertices…');
    await workbench.choose('Images and vertices');
    await workbench.notification('Moved 1 image and 1 geometry to scene-assets/').waitFor();
    await workbench.screenshot('extracted');
    await savedAs(/"byteOffset"/);
    await looks(tab, ballSide, 'G');
    fs.writeFileSync(path.join(path.dirname(file), jsonOf(file).images[0].url), RED_PNG);
    await looks(tab, ballSide, 'R');

    await workbench.command('Scenewright: Embed Images and Vertices');
    await workbench.notification('Embedded 1 image and 1 geometry').waitFor();
    await savedAs(/data:image/);
    assert.equal(jsonOf(file).images[0].url, uriOf(RED_PNG));
    await tab.select('Ball');
    await press('Control+Z');
    await press('Control+Z');
    await looks(tab, ballSide, 'G');
    await press('Control+S');
    await becomes(() => textOf(file), first);
  });

  longTest('a large import offers a link', async () => {
    const { gltf } = flag(Buffer.concat([RED_PNG, Buffer.alloc(8e6)]));
    const { file, tab } = await opened({ 'scene.json': scene([]), 'bulky.glb': await glbOf(gltf) });
    await workbench.command('Scenewright: Import Model');
    await workbench.answerFileDialog(workbench.latest('bulky.glb'));
    await workbench.choose('Link');
    await tab.shows('Name', 'bulky');
    await press('Control+S');
    await becomes(() => jsonOf(file).object.children[0]?.threeppAsset.path, 'bulky.glb');
  });

  longTest('a corrupt model changes nothing and says why, and an import can be cancelled', async () => {
    const glb = await glbOf(flag().gltf);
    const heavy = slab(1) + 'f 1 2 3 4\n'.repeat(2e6);
    const { tab } = await opened({
      'scene.json': scene([]),
      'torn.glb': glb.subarray(0, 300),
      'torn heavy.obj': heavy,
    });
    await workbench.command('Scenewright: Import Model');
    await workbench.answerFileDialog(workbench.latest('torn.glb'));
    await workbench.notification(/torn\.glb.*cut off/).waitFor();

    await workbench.command('Scenewright: Import Model');
    await workbench.answerFileDialog(workbench.latest('torn heavy.obj'));
    const progress = workbench.notification('Importing torn heavy.obj');
    await progress.waitFor();
    await tab.select('Scene');
    await progress.getByRole('button', { name: 'Cancel' }).click();
    await progress.waitFor({ state: 'detached' });
    await tab.menu('Add', 'Group');
    await becomes(() => tab.outline(), ['Group']);
  });

  longTest('a linked model and a missing image follow their files', async () => {
    const content = scene([sun(), mesh('Sign', [-3, 0.5, 0], { material: 'painted' })], {
      materials: [{ uuid: 'painted', type: 'MeshStandardMaterial', map: 'paint' }],
      textures: [{ uuid: 'paint', image: 'file' }],
      images: [{ uuid: 'file', url: 'paint.png' }],
    });
    const { file, tab } = await opened({ 'scene.json': content, 'patio.obj': slab(1) });
    const isLit = async (point) => Math.min(...(await tab.colorAt(point))) > 120;
    await showAssets(tab, 'patio');
    await tile(tab, 'patio.obj').dblclick({ modifiers: ['Shift'] });
    await tab.shows('Name', 'patio');
    for (const axis of 'XZ') await tab.type(`Position ${axis}`, '0');
    await tab.button('Grid and Helpers').click();
    await until('the model', () => isLit([0.8, 0, 0.8]));
    assert.equal(await isLit([2.5, 0, 2.5]), false);

    await tab.type('Part Position X', '-3');
    await until('the moved part', () => isLit([-2.2, 0, 0.9]));
    await workbench.screenshot('linked');

    fs.writeFileSync(workbench.latest('patio.obj'), slab(3));
    fs.writeFileSync(workbench.latest('paint.png'), GREEN_PNG);
    await until('the larger model', () => isLit([-0.5, 0, 2.5]));
    assert.equal(await isLit([2.5, 0, 2.5]), false);
    await looks(tab, [-3, 1, 0], 'G');
    await workbench.save();
    const { path: link, nodes } = jsonOf(file).object.children[2].threeppAsset;
    assert.deepEqual([link, nodes.map(({ i, matrix }) => [i, matrix[12]])], ['patio.obj', [[0, -3]]]);
  });

  longTest('a linked FBX in centimeters comes in at its size in meters', async () => {
    const { file, tab } = await opened({
      'scene.json': scene([sun()]),
      'sign.fbx': skinnedSquareFbx({ centimeters: 1 }),
    });
    await showAssets(tab, 'sign');
    await tile(tab, 'sign.fbx').dblclick({ modifiers: ['Shift'] });
    await tab.shows('Name', 'sign');
    for (const axis of 'XYZ') await tab.shows(`Scale ${axis}`, '0.01');
    await workbench.save();
    const [x, y, z] = jsonOf(file).object.children[1].matrix.slice(12);
    await workbench.command('Scenewright: Export Selection');
    await workbench.answerFileDialog(workbench.latest('sign.glb'));
    await workbench.notification('Exported sign.glb').waitFor();
    const corners = cornersOf(await loadGlb(workbench.read(workbench.latest('sign.glb'))));
    const { min, max } = new Box3().setFromArray(corners);
    assertNear([...min, ...max], [x, y + 1, z, x + 2, y + 3, z]);
  });

  test('the Assets panel shows each kind of file, and uses it', async () => {
    const files = {
      'kit/wedge.STL': STL,
      'kit/red.png': RED_PNG,
      'kit/hum.wav': wav(),
      'kit/spin.py': 'class Spin:\n    rate = 2\n',
      'kit/bad.glb': 'no',
    };
    const { file, tab } = await opened({ 'scene.json': scene([sun(), mesh('Crate', [0, 1, 0])]), ...files });
    await showAssets(tab, 'kit/');
    for (const name of ['wedge.STL', 'red.png', 'hum.wav']) await tile(tab, name).locator('canvas[width]').waitFor();
    await tile(tab, 'bad.glb').locator('.codicon-warning').waitFor();
    await workbench.screenshot('assets');

    await tile(tab, 'spin.py').dblclick();
    await tab.frame.getByText('Select a node first.').waitFor();
    await tab.select('Crate');
    await tile(tab, 'spin.py').dblclick();
    await tab.shows('rate', '2');
    await tile(tab, 'wedge.STL').click();
    await press('Enter');
    await tab.shows('Name', 'wedge');
    await workbench.save();
    const [, crate, wedge] = jsonOf(file).object.children;
    assert.deepEqual([crate.userData.script, wedge.userData.assetSource], ['kit/spin.py', 'kit/wedge.STL']);
  });

  test('files are dropped from the Explorer and from outside', async () => {
    const { tab } = await opened({ 'scene.json': scene([sun(), mesh('Crate', [0, 1, 0])]), 'moss.png': GREEN_PNG });
    const outside = path.join(workbench.server.workspace, '../block.stl');
    fs.writeFileSync(outside, binaryStl());
    const [x, y] = await tab.pixelOf([2, 0, 2]);
    const session = await tab.page.context().newCDPSession(tab.page);
    const drop = { x, y, modifiers: 8, data: { items: [], files: [outside], dragOperationsMask: 1 } };
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', { type, ...drop });
    await tab.shows('Name', 'block');
    assertNear([await tab.number('Position X'), await tab.number('Position Z')], [2, 2], 0.03);

    await workbench.command('View: Show Explorer');
    try {
      await tab.page.locator('.explorer-viewlet').getByText('moss.png').hover();
      await tab.page.mouse.down();
      await tab.page.mouse.move(200, 400, { steps: 4 });
      await tab.withKey('Shift', async () => {
        await tab.page.mouse.move(...(await tab.pixelOf([0, 1.2, 0])), { steps: 8 });
        await tab.page.mouse.move(...(await tab.pixelOf([0, 1, 0])), { steps: 4 });
        await tab.page.mouse.up();
      });
      await looks(tab, [0, 1.5, 0], 'G');
    } finally {
      await workbench.command('View: Toggle Primary Side Bar Visibility');
    }
  });

  test('the selection is exported as a valid GLB, and the view as a PNG without the editing marks', async () => {
    const content = scene([sun(), mesh('Crate', [0, 1, 0]), mesh('Other', [3, 0, 0])]);
    const { tab } = await opened({ 'scene.json': content });
    await tab.select('Crate');
    await workbench.command('Scenewright: Export Selection');
    await workbench.answerFileDialog(workbench.latest('crate.glb'));
    await workbench.notification('Exported crate.glb').waitFor();
    const glb = workbench.read(workbench.latest('crate.glb'));
    assert.equal((await validator.validateBytes(new Uint8Array(glb))).issues.numErrors, 0);
    assert.deepEqual(
      (await loadGlb(glb)).children.map(({ name }) => name),
      ['Crate'],
    );

    await workbench.command('Scenewright: Export View as PNG');
    await workbench.answerFileDialog(workbench.latest('view.png'));
    await workbench.notification('Exported view.png').waitFor();
    const image = PNG.sync.read(workbench.read(workbench.latest('view.png')));
    assert.ok(differingShare(image, await stockPicture(workbench.browser, content, tab.viewpoint, image), 3) < 0.001);
    assert.equal(await workbench.isDirty(), false);
  });

  longTest('an export replaces neither an image that the scene uses nor a file of another kind', async () => {
    const wood = PNG.sync.write(new PNG({ width: 1, height: 1 }));
    const content = scene([mesh('Crate')], { images: [{ uuid: 'wood', url: 'wood.png' }] });
    await opened({ 'scene.json': content, 'wood.png': wood, 'notes.png': 'my notes' });
    for (const [name, refusal] of Object.entries({ 'wood.png': 'uses it', 'notes.png': 'is not a PNG' })) {
      const before = workbench.read(workbench.latest(name));
      await workbench.command('Scenewright: Export View as PNG');
      await workbench.answerFileDialog(workbench.latest(name));
      await workbench.notification(refusal).waitFor();
      assert.deepEqual(workbench.read(workbench.latest(name)), before);
    }
  });
});
