// `export` to a scene and to a compressed GLB, judged by stock three.js and the Khronos validator.
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { MeshoptDecoder } from 'meshoptimizer';
import { PNG } from 'pngjs';
import { Box3, DataUtils, Mesh, ObjectLoader, SphereGeometry, Texture, Vector3 } from 'three';
import { TextGeometry } from 'three/addons/geometries/TextGeometry.js';
import { Font } from 'three/addons/loaders/FontLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { findChromium, launchChromium } from '../../scripts/hosts/chromium.mjs';
import { differingShare, stockPicture } from '../e2e/stock-loader';
import { longTest } from '../support/long';
import { clip, tone } from '../support/media';
import { sample } from '../support/places';
import { floor, group, matrix, mesh, pretty, python, scene, sun, VIEWPOINT } from '../support/scenes';
import { assertNear, cornersOf, drawnIn, loadGlb, loadObject, validator } from '../unit/converting';
import { flag, glbOf, RED_PNG, TGA } from '../unit/model-files';
import { OLD_BLENDER_SCENE } from '../unit/samples';
import { assertExit, folderWith } from './shell';

const linking = (name, path, rest = {}, nodes = undefined) => ({
  ...group(name, [], rest),
  threeppAsset: { path, nodes },
});

/** Two pixels a side, each (96, 0.5, 1): a mantissa for each channel, and an exponent of 135 − 136. */
const HDR = Buffer.concat([
  Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 2\n'),
  Buffer.from(Array(4).fill([192, 1, 2, 135]).flat()),
]);

async function baked(folder, input = 'a.scene.json', ...flags) {
  const result = await folder.run('export', input, '-o', 'out/b.scene.json', ...flags);
  assertExit(result, 0);
  const json = folder.json('out/b.scene.json');
  return { json, root: loadObject(json), warnings: result.stderr };
}

const withOutput = (files) => folderWith({ ...files, 'out/.keep': '' });

suite('export to a scene', () => {
  test('linked models become nodes that stand, bend and play as their files and overrides say', async () => {
    const glb = await glbOf(flag().gltf);
    const hidden = [{ i: 0, name: 'Flag', visible: false, userData: { physics: 'body=dynamic' } }];
    const folder = withOutput({
      'flag.glb': glb,
      'a.scene.json': scene([
        linking('Left', 'flag.glb', { matrix: matrix([-3, 0, 0]) }),
        linking('Right', 'flag.glb', { matrix: matrix([3, 0, 0]) }),
        linking('Furled', 'flag.glb', {}, hidden),
        mesh('Flag', [0, 9, 0], { visible: false }),
      ]),
    });
    const { json, root, warnings } = await baked(folder);
    for (const name of ['Left', 'Right']) {
      const original = await loadGlb(glb);
      original.position.x = name === 'Left' ? -3 : 3;
      assertNear(cornersOf(root.getObjectByName(name), 'Wave', 0.5), cornersOf(original, 'Wave', 0.5), 1e-3);
    }
    assert.equal(drawnIn(root).length, 2);
    assert.equal(root.getObjectByName('Flag').position.y, 9, "The name still finds the scene's own node");
    assert.deepEqual([json.geometries.length, json.images.length], [5, 1], 'The copies share their data');
    assert.equal(root.getObjectByName('Furled').getObjectByName('Flag_1').userData.physics, undefined);
    assert.match(warnings, /Components inside a linked model do not play.*flag\.glb/);
    assert.doesNotMatch(folder.text('out/b.scene.json'), /threeppAsset|flag\.glb/);
    assertExit(await folder.run('check', 'out/b.scene.json'), 0);

    const first = folder.bytes('out/b.scene.json');
    await baked(folder);
    assert.deepEqual(folder.bytes('out/b.scene.json'), first);
    fs.writeFileSync(folder.at('mine.scene.json'), pretty(scene([])));
    const before = folder.fingerprint();
    assert.match((await folder.run('export', 'a.scene.json', '-o', 'mine.scene.json')).stderr, /not an earlier export/);
    assert.match((await folder.run('export', 'a.scene.json', '-o', 'a.scene.json')).stderr, /input file/);
    assert.deepEqual(folder.fingerprint(), before);
  });

  test('images, an HDR, buffers and text come inside, and whatever is dropped is named', async () => {
    const glyphs = { I: { ha: 500, o: 'm 0 0 l 200 0 l 200 1000 l 0 1000' } };
    const font = new Font({ glyphs, resolution: 1000, boundingBox: { yMin: 0, yMax: 1000 }, underlineThickness: 0 });
    const text = new Mesh(new TextGeometry('II', { font, size: 2, depth: 0.5 })).toJSON();
    const position = { itemSize: 3, type: 'Float32Array', url: 'points.bin', byteOffset: 4 };
    const urls = { sky: 'sky.hdr', red: 'red%20one.png', tga: 'old.tga', gone: 'gone.png', far: 'https://a.invalid/b' };
    const file = scene(
      [
        mesh('Text', [0, 0, 0], { geometry: text.geometries[0].uuid }),
        mesh('Triangle', [0, 0, 0], { geometry: 'linked', userData: { steamId: 'BIG' } }),
        mesh('Odd', [0, 0, 0], { geometry: 'odd', material: 'nowhere' }),
        mesh('Flat', [0, 0, 0], { matrix: matrix([0, 0, 0], [0, 0, 0], [1, 0, 1]) }),
        { uuid: 'sparks', type: 'ParticleEmitter', name: 'Sparks', ps: { rate: 3 } },
      ],
      {
        shapes: text.shapes,
        images: Object.entries(urls).map(([uuid, url]) => ({ uuid, url })),
        textures: Object.keys(urls).map((image) => ({ uuid: `${image} texture`, image })),
      },
    );
    file.geometries.push(
      text.geometries[0],
      { uuid: 'linked', type: 'BufferGeometry', data: { attributes: { position } } },
      { uuid: 'odd', type: 'TeapotGeometry' },
    );
    Object.assign(file.materials[0], { map: 'red texture', aoMap: 'tga texture', bumpMap: 'gone texture' });
    file.object.environment = 'sky texture';
    const folder = withOutput({
      'a.scene.json': pretty(file).replace('"BIG"', '76561198000000001'),
      'sky.hdr': HDR,
      'red one.png': RED_PNG,
      'old.tga': TGA,
      'points.bin': new Uint8Array(new Float32Array([9, 0, 0, 0, 1, 0, 0, 0, 0.1, 0]).buffer),
    });
    const { json, root, warnings } = await baked(folder);
    const sizeOf = (name) => new Box3().setFromObject(root.getObjectByName(name)).getSize(new Vector3()).toArray();
    assertNear([...sizeOf('Text'), ...sizeOf('Triangle'), ...sizeOf('Flat')], [1.4, 2, 0.5, 1, 0.1, 0, 1, 0, 1]);
    const { map, aoMap, bumpMap } = root.getObjectByName('Text').material;
    assert.equal(map.image, `data:image/png;base64,${Buffer.from(RED_PNG).toString('base64')}`);
    assert.deepEqual([aoMap.image.slice(0, 14), bumpMap], ['data:image/png', null]);
    const sky = new ObjectLoader().parseTextures(
      [json.textures[0]],
      await new ObjectLoader().parseImagesAsync([json.images[0]]),
    );
    assertNear([...sky['sky texture'].image.data.slice(0, 3)].map(DataUtils.fromHalfFloat), [96, 0.5, 1], 0.01);
    assert.match(folder.text('out/b.scene.json'), /"steamId": 76561198000000001\b/);
    assert.deepEqual(json.object.children.at(-1).ps, { rate: 3 });
    for (const named of ['gone.png', 'https://a.invalid/b', 'TeapotGeometry', '"Odd"', '"Sparks"'])
      assert.ok(warnings.includes(named), `${named} is not in:\n${warnings}`);

    const only = await baked(folder, 'a.scene.json', '--node', 'Flat');
    assert.deepEqual([drawnIn(only.root).map(({ name }) => name), only.json.geometries.length], [['Flat'], 1]);
  });

  test('nodes that shared an id get their own, and each keeps its clip', async () => {
    const lift = (name) => group(name, [mesh('Cabin')], { uuid: 'same', animations: ['Rise'] });
    const animations = [clip('Rise', 'id-Cabin.position', [0, 0, 0], [0, 4, 0])];
    const folder = withOutput({ 'a.scene.json': scene([lift('A'), lift('B')], { animations }) });
    const { root } = await baked(folder);
    const heightOf = (name) => Math.max(...cornersOf(root.getObjectByName(name), 'Rise', 0.5));
    assert.deepEqual([heightOf('A'), heightOf('B')], [2.5, 2.5]);
    const ids = [];
    root.traverse(({ uuid }) => ids.push(uuid));
    assert.equal(new Set(ids).size, 5);
  });

  longTest('it plays as its source does, from another folder', async () => {
    const report = python`
      class Report:
          def start(self, obj):
              self.obj = obj
          def stop(self):
              print(f"{self.obj.position.x:.6f} {self.obj.position.y:.6f} {self.obj.position.z:.6f}")
    `;
    const userData = { physics: 'body=dynamic;shape=convex', script: 'code/report.py', soundFile: 'hum.wav' };
    const folder = withOutput({
      'rock.obj': 'v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n',
      'code/report.py': report,
      'hum.wav': tone(),
      'a.scene.json': scene([
        floor(),
        linking('Rock', 'rock.obj', { userData, matrix: matrix([0, 3, 0], [20, 0, 50]) }),
      ]),
    });
    const { json } = await baked(folder);
    assert.equal(json.object.children[1].userData.soundFile, '../hum.wav');
    const [source, copy] = await Promise.all(
      ['a.scene.json', 'out/b.scene.json'].map((file) => folder.run('play', file, '--seconds', '2')),
    );
    assertExit(copy, 0);
    const placeIn = ({ stdout }) => /(-?\d+\.\d{6} ?){3}/.exec(stdout)[0];
    assert.equal(placeIn(copy), placeIn(source));
    assert.ok(Number(placeIn(copy).split(' ')[1]) < 1.5, 'It has fallen');
  });

  test('an old Blender export, a threepp scene and a project of the three.js editor load', async function () {
    const folder = withOutput({});
    for (const name of [OLD_BLENDER_SCENE, 'scenes/timber-yard.json', 'scenes/threejs-editor/camera.app.json']) {
      const { root, json, warnings } = await baked(folder, sample(this, name));
      assert.ok(drawnIn(root).length > 1);
      if (name === OLD_BLENDER_SCENE) assert.ok(root.animations[0].tracks.length);
      if (name.includes('timber')) assert.match(json.object.userData.render, /tonemap=aces/);
      if (name.includes('.app.')) assert.match(warnings, /three\.js editor project.*"camera"/);
    }
  });

  longTest('stock three.js draws it as the editor draws its source', async function () {
    const assets = (name) => fs.readFileSync(sample(this, `packs/assets/${name}`));
    const file = scene(
      [
        sun(),
        floor(),
        linking('Fox', 'fox.glb', { matrix: matrix([2, 0, 0], [0, 30, 0], [0.03, 0.03, 0.03]) }),
        linking('Robot', 'robot.glb', { matrix: matrix([-2, 0, 0]) }),
      ],
      { images: [{ uuid: 'image', url: 'sky.hdr' }], textures: [{ uuid: 'sky', image: 'image' }] },
    );
    Object.assign(file.object, { background: 'sky', environment: 'sky' });
    const folder = withOutput({
      'a.scene.json': file,
      'fox.glb': assets('Fox.glb'),
      'robot.glb': assets('RobotExpressive.glb'),
      'sky.hdr': assets('venice_sunset_1k.hdr'),
    });
    const { json } = await baked(folder);
    const flags = ['-o', 'editor.png', '--size=320x240', `--browser=${findChromium()}`];
    assertExit(await folder.run('screenshot', 'a.scene.json', ...flags), 0);
    const editor = PNG.sync.read(folder.bytes('editor.png'));
    const browser = await launchChromium();
    try {
      const stock = await stockPicture(browser, JSON.stringify(json), VIEWPOINT, editor);
      assert.ok(new Set(new Uint32Array(stock.data.buffer)).size > 2000, 'The stock picture is nearly blank');
      // The editor smooths edges before it encodes colors, and a plain page after.
      assert.ok(differingShare(editor, stock, 3) < 0.005, `${differingShare(editor, stock, 3)} of the pixels differ`);
    } finally {
      await browser.close();
    }
  });
});

suite('export --compress', () => {
  /** @returns The compressed model, once it has passed the validator and matched the plain one. */
  async function compressed(files, tolerance) {
    const folder = folderWith(files);
    assertExit(await folder.run('export', 'a.scene.json', '-o', 'plain.glb'), 0);
    assertExit(await folder.run('export', 'a.scene.json', '-o', 'small.glb', '--compress'), 0);
    const [plain, small] = ['plain.glb', 'small.glb'].map((name) => new Uint8Array(folder.bytes(name)));
    assert.ok(small.length < 0.6 * plain.length, `${small.length} of ${plain.length} bytes`);

    // The validator does not decode meshopt, so it also gets the file unpacked.
    const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
    const unpacked = await io.registerDependencies({ 'meshopt.decoder': MeshoptDecoder }).readBinary(small.slice());
    unpacked.disposeExtension('EXT_meshopt_compression');
    for (const bytes of [small, await io.writeBinary(unpacked)]) {
      const { messages } = (await validator.validateBytes(bytes, { maxIssues: 0 })).issues;
      assert.deepEqual(
        messages.filter(({ severity }) => severity === 0),
        [],
      );
    }

    const loader = new GLTFLoader().setMeshoptDecoder(MeshoptDecoder).register((parser) => {
      parser.loadImageSource = async () => new Texture();
      return { name: 'blank-images' };
    });
    const { scene: model, animations } = await loader.parseAsync(small.buffer, '');
    const original = await loadGlb(plain);
    // Triangles may change their order, and start at another corner. So their centers are compared, sorted.
    const centers = (root, { name, duration }) => {
      const corners = cornersOf(root, name, 0.4 * duration);
      const sums = corners.flatMap((_, i) => (i % 9 < 3 ? corners[i] + corners[i + 3] + corners[i + 6] : []));
      return [0, 1, 2].flatMap((axis) => sums.filter((_, i) => i % 3 === axis).sort((a, b) => a - b));
    };
    assert.ok(animations.length);
    Object.assign(model, { animations });
    for (const each of original.animations) assertNear(centers(model, each), centers(original, each), tolerance);
    return model;
  }

  test('the GLB is valid and smaller, with the same shapes, skins, morphs and clips', async () => {
    const file = scene([
      linking('Banner', 'flag.glb'),
      mesh('Globe', [0, 0, 0], { geometry: 'globe' }),
      mesh('Die', [5, 0, 0], { material: ['clay', 'slate', 'clay', 'slate', 'clay', 'slate'] }),
      mesh('Crate', [7, 0, 0]),
    ]);
    file.geometries.push({ ...new SphereGeometry(3, 64, 48).toJSON(), uuid: 'globe' });
    const model = await compressed({ 'flag.glb': await glbOf(flag().gltf), 'a.scene.json': file }, 2e-4);
    const { position, normal } = model.getObjectByName('Globe').geometry.attributes;
    const at = (attribute, i) => new Vector3().fromBufferAttribute(attribute, i);
    for (let i = 0; i < position.count; i++) assert.ok(at(normal, i).angleTo(at(position, i)) < 0.01);
    assertExit(await folderWith().run('export', 'a.scene.json', '-o', 'b.scene.json', '--compress'), 2);
  });

  longTest('real rigs move as they did in every clip', async function () {
    const [fox, robot] = ['Fox', 'RobotExpressive'].map((name) =>
      fs.readFileSync(sample(this, `packs/assets/${name}.glb`)),
    );
    const small = { matrix: matrix([0, 0, 0], [0, 0, 0], [0.02, 0.02, 0.02]) };
    const file = scene([linking('Fox', 'fox.glb', small), linking('Robot', 'robot.glb')]);
    await compressed({ 'fox.glb': fox, 'robot.glb': robot, 'a.scene.json': file }, 2e-3);
  });
});
