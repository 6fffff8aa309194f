import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { PNG } from 'pngjs';
import { longTest } from '../support/long';
import { sample } from '../support/places';
import { group, matrix, mesh, scene, sun } from '../support/scenes';
import { becomes, eventually } from '../support/until';
import { opened, workbench } from './shared';

/** For each sample scene, what the console says about it. */
const SCENES = {
  'hover-arena.json': [],
  'timber-yard.json': [],
  'timber-yard-scripted.json': [],
  'threejs-editor/arkanoid.app.json': [],
  'threejs-editor/camera.app.json': [],
  'threejs/blender-scene-animation.json': [],
  'threejs/lightmap/lightmap.json': [],
  'threejs/quarks-prefab.json': ['unknown type QuarksPrefab', 'unknown type ParticleEmitter'],
};

const isMagenta = ([red, green, blue]) => red > 60 && Math.abs(red - blue) < 25 && green < red / 4;
const linesOf = (tab) => tab.log.locator('.line').allTextContents();

function pixelsWhere({ data }, test) {
  let count = 0;
  for (let at = 0; at < data.length; at += 4) if (test(data.subarray(at, at + 3))) count++;
  return count;
}

/** A square of side 2 that faces the viewpoint, with a green image inside the file. */
function greenSquareGltf() {
  const corners = [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0];
  const png = PNG.sync.write(Object.assign(new PNG({ width: 1, height: 1 }), { data: Buffer.from([0, 200, 0, 255]) }));
  const data = Buffer.concat([Buffer.from(new Float32Array(corners).buffer), png]);
  return {
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_materials_unlit'],
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0, mode: 5 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, extensions: { KHR_materials_unlit: {} } }],
    textures: [{ source: 0 }],
    images: [{ bufferView: 1, mimeType: 'image/png' }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 4, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] }],
    bufferViews: [
      { buffer: 0, byteLength: 48 },
      { buffer: 0, byteOffset: 48, byteLength: png.length },
    ],
    buffers: [{ byteLength: data.length, uri: `data:;base64,${data.toString('base64')}` }],
  };
}

suite('Scenes from other programs', () => {
  longTest('every sample scene draws, with placeholders only for its particle types', async function () {
    const folder = sample(this, 'scenes');
    const found = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.json'));
    assert.deepEqual(found.map((name) => name.replaceAll('\\', '/')).sort(), Object.keys(SCENES).sort());
    for (const [name, expected] of Object.entries(SCENES)) {
      const [file, stem] = [path.join(folder, name), path.basename(name, '.json')];
      const images = fs.readdirSync(path.dirname(file)).filter((other) => other.endsWith('.png'));
      const beside = images.map((image) => [image, fs.readFileSync(path.join(path.dirname(file), image))]);
      const { tab } = await opened({ [`${stem}.scene.json`]: fs.readFileSync(file), ...Object.fromEntries(beside) });
      await workbench.screenshot(`sample ${stem}`);
      await eventually(async () => {
        assert.deepEqual(
          (await linesOf(tab)).map((line) => /unknown type \w+/.exec(line)?.[0] ?? line),
          expected,
        );
      });
      if (!expected.length) {
        await tab.button('Grid and Helpers').click();
        const picture = await tab.picture();
        const [backdrop, area] = [picture.data.subarray(0, 3), picture.width * picture.height];
        assert.ok(pixelsWhere(picture, (pixel) => !pixel.equals(backdrop)) > area / 50, `${name} is nearly blank`);
        assert.equal(pixelsWhere(picture, isMagenta), 0, `${name} has a placeholder`);
        await tab.button('Grid and Helpers').click();
      }
      await workbench.reset();
    }
  });

  longTest(
    'an .hdr sky is upright, and lights a linked fox that has its texture and can be clicked',
    async function () {
      const [sky, fox] = ['venice_sunset_1k.hdr', 'Fox.glb'].map((name) =>
        fs.readFileSync(sample(this, `packs/assets/${name}`)),
      );
      const link = { matrix: matrix([0, 0, 0], [0, 90, 0], [0.03, 0.03, 0.03]), threeppAsset: { path: 'Fox.glb' } };
      const value = scene([group('Fox', [], link), mesh('Ball', [2.5, 0, 2], { geometry: 'ball' })], {
        textures: [{ uuid: 'sky', image: 'venice' }],
        images: [{ uuid: 'venice', url: 'venice%20sunset.hdr' }],
      });
      Object.assign(value.object, { background: 'sky', environment: 'sky', userData: { editorView: '0,1,9@0,1,0' } });
      const { tab } = await opened({ 'scene.json': value, 'venice sunset.hdr': sky, 'Fox.glb': fox });
      tab.viewpoint = { eye: [0, 1, 9], target: [0, 1, 0] };
      await workbench.screenshot('sample hdr');
      const [above, below, fur] = [
        await tab.colorAt([0, 4.8, 0]),
        await tab.colorAt([0.3, -2.8, 0]),
        await tab.colorAt([-0.3, 1.4, 0.3]),
      ];
      assert.ok(above[2] > below[2] + 40, `The sky is ${above} and the ground ${below}`);
      assert.ok(fur[0] > 60 && fur[0] > 1.5 * fur[2], `The fur is ${fur}`);
      await tab.clickAt([-0.3, 1.4, 0.3]);
      await tab.shows('Name', 'Fox');
      assert.deepEqual(await linesOf(tab), []);
    },
  );

  test('a linked model shows the image inside it, and a mesh whose image is missing shows a checker', async () => {
    const sign = group('Sign', [], { matrix: matrix([-2, 2, 0]), threeppAsset: { path: 'sign.gltf' } });
    const value = scene([sun(), sign, mesh('Crate', [2, 1, 0], { matrix: matrix([2, 1, 0], [0, 0, 0], [2, 2, 2]) })], {
      materials: [{ uuid: 'clay', type: 'MeshBasicMaterial', map: 'grain' }],
      textures: [{ uuid: 'grain', image: 'oak' }],
      images: [{ uuid: 'oak', url: 'oak.png' }],
    });
    const { tab } = await opened({ 'scene.json': value, 'sign.gltf': greenSquareGltf() });
    await workbench.screenshot('missing image');
    await becomes(() => tab.colorAt([-2, 2.3, 0]), [0, 200, 0]);
    const squares = [await tab.colorAt([2.125, 1.125, 1]), await tab.colorAt([2.375, 1.125, 1])];
    assert.deepEqual(squares.map(isMagenta).sort(), [false, true]);
    assert.deepEqual(await linesOf(tab), []);
  });
});
