import { EXTMeshoptCompression, KHRDracoMeshCompression, KHRTextureBasisu } from '@gltf-transform/extensions';
import fc from 'fast-check';
import { decode as decodePng, encode as encodePng } from 'fast-png';
import { decode as decodeJpeg, encode as encodeJpeg } from 'jpeg-js';
import decodeWebp, { init as startWebp } from '@jsquash/webp/decode';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { TorusKnotGeometry } from 'three';
import { presentFile } from '../../core/model/formats/open';
import { assetsBeside } from '../../core/node/disk-assets';
import { buildLevel } from '../../core/node/level/build-level';
import { packDocument } from '../../core/node/level/pack-document';
import { PathAllowlist } from '../../core/node/path-allowlist';
import { manifestIn, openBuiltLevel } from '../../core/scene/built-level';
import { loadModel } from '../../core/scene/models/load-model';
import { unpackArrays } from '../../core/scene/packed/unpack-arrays';
import { builtLinkOf } from '../../features/lod/model/group';
import { lodGroupOf, readLevelFiles } from '../../features/packs/model/lod';
import { withStarterPack } from '../../features/packs/node/starter-assets';
import { largeScene } from '../support/large-scene';
import { built, drawnFrom, opened, publishedText, sourceOf } from '../support/levels';
import { longTest } from '../support/long';
import { tone } from '../support/media';
import { starterManifest } from '../support/packs';
import { fromRoot, sample } from '../support/places';
import { entity, group, mesh, pretty, scene, world } from '../support/scenes';
import { optionsBeside, saved, validator } from './converting';
import { COLLADA, flag, glbOf, gltfFilesOf, KTX2, MTL, OBJ, png, RED_PNG, STL, TGA, uriOf } from './model-files';
import { CLEAN_SAMPLES, MEADOW, OLD_BLENDER_SCENE } from './samples';

const distOf = async () => (await optionsBeside('scene.json')).dist;
const build = async (file, options = {}) => built(file, { dist: await distOf(), ...options });
const savedScene = (file, others = {}) => saved({ 'a.scene.json': pretty(file), ...others });
const linked = (link, rest = {}) => group(path.basename(link), [], { threeppAsset: { path: link }, ...rest });
const filesOf = ({ files }, wanted) => [...files].filter(([, { part }]) => part === wanted);

/** A crate whose material has each of these images in the slot of its key. */
function textured(urls, children = []) {
  const slots = Object.keys(urls);
  return scene([mesh('Crate'), ...children], {
    images: slots.map((slot) => ({ uuid: `${slot} image`, url: urls[slot] })),
    textures: slots.map((slot) => ({
      uuid: slot,
      image: `${slot} image`,
      colorSpace: /^(map|emissiveMap)$/.test(slot) ? 'srgb' : '',
    })),
    materials: [
      { uuid: 'clay', type: 'MeshStandardMaterial', ...Object.fromEntries(slots.map((slot) => [slot, slot])) },
    ],
  });
}

async function assertDrawnAlike(file) {
  const level = await build(file);
  assert.deepEqual(await drawnFrom(await opened(level)), await drawnFrom(await sourceOf(file, await distOf())));
  return level;
}

function repacked(file) {
  const [text, ...packs] = packDocument(structuredClone(file));
  const packed = JSON.parse(Buffer.from(text).toString());
  unpackArrays(packed, packs);
  return packed[0];
}

suite('building a level', () => {
  test('gives back every number and every corner exactly, in order', () => {
    const numbers = (length) =>
      fc.oneof(
        ...[
          fc.float({ noNaN: true }),
          fc.double({ noNaN: true }),
          fc.integer(),
          fc.nat(9).map((n) => n / 10),
          fc.constantFrom(0, -0, 1, 2 ** 32),
        ].map((each) => fc.array(each, { minLength: length, maxLength: length })),
      );
    const meshes = fc.integer({ min: 1, max: 40 }).chain((count) =>
      fc.record({
        points: numbers(3 * count),
        other: numbers(2 * count),
        corners: fc.array(fc.tuple(...Array(3).fill(fc.nat(count - 1))), { maxLength: 120, size: 'max' }),
      }),
    );
    fc.assert(
      fc.property(meshes, ({ points, other, corners }) => {
        const position = { itemSize: 3, type: 'Float32Array', array: points.map(Math.fround) };
        const attributes = { position, other: { itemSize: 2, type: 'Float64Array', array: other } };
        const file = { geometries: [{ data: { attributes, index: { array: corners.flat() } } }], heights: [...points] };
        assert.deepEqual(repacked(file), file);
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test('gives back every node of a large scene, however odd', () => {
    const file = largeScene(1200);
    const odd = JSON.parse(
      '{"__proto__": {"a": 1}, "matrix": [1, null], "children": [3], "geometry": 7, "type": [-0.0]}',
    );
    const long = { material: ['a', 'b'], matrix: Array(16).fill(-0), userData: { path: Array(40).fill(0.1) } };
    file.object.children.splice(1, 0, odd, { children: [long, {}], name: 'Last key' });
    assert.deepEqual(repacked(file), file);
    assert.ok(packDocument(structuredClone(file))[0].length < JSON.stringify(file).length / 3);
  });

  test('draws linked models of every kind as the source does', async () => {
    const variant = async (change, ...image) => {
      const made = flag(...image);
      change(made.gltf);
      return glbOf(made.gltf);
    };
    const files = {
      'plain.glb': await glbOf(flag().gltf),
      'draco.glb': await variant((gltf) => gltf.createExtension(KHRDracoMeshCompression).setRequired(true)),
      'meshopt.glb': await variant((gltf) => gltf.createExtension(EXTMeshoptCompression).setRequired(true)),
      'ktx2.glb': await variant(
        (gltf) => gltf.createExtension(KHRTextureBasisu).setRequired(true),
        KTX2.ETC1S,
        'image/ktx2',
      ),
      ...(await gltfFilesOf(flag(png([0, 255, 0, 255])).gltf)),
      ...{
        'tile.obj': OBJ,
        'tile.mtl': MTL,
        'red glaze.png': RED_PNG,
        'wedge.stl': STL,
        'post.dae': COLLADA,
        'paint.tga': TGA,
      },
    };
    const models = Object.keys(files).filter((name) => /\.(glb|gltf|obj|stl|dae)$/.test(name));
    const file = savedScene(scene(models.map((name) => linked(name))), files);
    const level = await assertDrawnAlike(file);
    assert.deepEqual([...level.needs].sort(), ['gltf', 'meshopt', 'play']);
    assert.doesNotMatch(publishedText(level), /data:image|filesRead|glTF-Transform|"array":\[/);
    assert.ok(level.inputs.includes(path.join(path.dirname(file), 'tile.mtl')));

    const { assets } = await opened(level);
    const { issues } = await validator.validateBytes(await assets.read('flag.gltf'), {
      externalResourceFunction: assets.read,
    });
    assert.equal(issues.numErrors, 0, JSON.stringify(issues.messages));
    // A player has no image decoder, and so reads this one without the converter.
    assert.ok((await loadModel('ktx2.glb', { assets, warn: assert.fail })).getObjectByName('Flag').isMesh);
  });

  longTest('draws real scenes and worlds as the source does', async function () {
    for (const name of [...CLEAN_SAMPLES, OLD_BLENDER_SCENE].filter((each) => !each.includes('prefab.json')))
      await assertDrawnAlike(sample(this, name));
    await assert.rejects(build(sample(this, MEADOW)), /missing_statue\.glb was not found/);
    const assets = ['Fox.glb', 'RobotExpressive.glb', 'venice_sunset_1k.hdr'].map((name) =>
      sample(this, `packs/assets/${name}`),
    );
    const level = await assertDrawnAlike(
      savedScene(
        textured(
          { envMap: assets[2] },
          assets.slice(0, 2).map((each) => linked(each)),
        ),
      ),
    );
    assert.ok(level.needs.has('hdr'));
  });

  test('keeps images and sounds in their own bytes, and shares them and meshes between scenes', async () => {
    const { data } = new TorusKnotGeometry(1, 0.3, 128, 16).toNonIndexed().toJSON();
    const speaker = group('Bell', [], { userData: { sound: '', soundFile: 'bell.wav' } });
    const levels = [];
    for (const [url, children] of [
      [uriOf(RED_PNG), []],
      ['red%20one.png', [speaker]],
    ]) {
      const file = {
        ...textured({ map: url }, children),
        geometries: [{ uuid: 'cube', type: 'BufferGeometry', data }],
      };
      levels.push(await assertDrawnAlike(savedScene(file, { 'red one.png': RED_PNG, 'bell.wav': tone() })));
    }
    for (const part of ['textures', 'geometry']) assert.deepEqual(filesOf(levels[0], part), filesOf(levels[1], part));
    const [[imageName, image], [soundName, sound]] = ['textures', 'sounds'].map((part) => filesOf(levels[1], part)[0]);
    assert.match(`${imageName} ${soundName}`, /^[\da-f]{16}\.png [\da-f]{16}\.wav$/);
    assert.deepEqual([image.bytes, sound.bytes], [new Uint8Array(RED_PNG), new Uint8Array(tone())]);
    assert.deepEqual([...levels[1].needs].sort(), ['play', 'sound']);
  });

  test('keeps the way that threepp turns an embedded image, and the sign of a zero', async () => {
    const file = {
      ...textured({ map: uriOf(RED_PNG), emissiveMap: 'red.png' }),
      metadata: { version: 4.5, type: 'Object', generator: 'threepp 1.0' },
    };
    await assertDrawnAlike(
      saved({ 'a.json': JSON.stringify(file).replaceAll('[1,0,0,0', '[1,-0.0,0,0'), 'red.png': RED_PNG }),
    );
  });

  test('bundles many small files', async () => {
    const images = Object.fromEntries(Array.from({ length: 100 }, (_, i) => [`slot${i}`, uriOf(png([i, 0, 0, 255]))]));
    const level = await assertDrawnAlike(savedScene(textured(images)));
    assert.equal(level.files.size, 2);
  });

  test('ships nothing unused and no path of the disk, and gives the same bytes from any folder', async () => {
    const levels = [];
    for (const home of ['alice', 'deep/down/bob']) {
      const outside = path.dirname(
        saved({ [`${home}/red.png`]: RED_PNG, [`${home}/bell.wav`]: tone(), [`${home}/a.py`]: 'X = 1' }),
      );
      const userData = { assetSource: `${outside}/old.fbx`, note: 'C:\\Users\\alice\\note.txt', route: '/api/scores' };
      const file = textured({ map: `${outside}/red.png` }, [
        linked(`../${home}/wedge.stl`, { userData }),
        group('Bell', [], { userData: { sound: '', soundFile: `${outside}/bell.wav`, script: `${outside}/a.py` } }),
      ]);
      file.images.push({ uuid: 'UNUSED image', url: 'missing.png' });
      file.materials.push({ uuid: 'UNUSED material', type: 'MeshBasicMaterial' });
      Object.assign(file.metadata, { generator: 'UNUSED stamp', sourceFile: 'UNUSED.blend' });
      levels.push(await build(saved({ 'game/a.scene.json': pretty(file), [`${home}/wedge.stl`]: STL })));
    }
    assert.deepEqual(levels[0].files, levels[1].files);
    assert.equal(levels[0].manifest, levels[1].manifest);
    assert.doesNotMatch(publishedText(levels[0]), /UNUSED|alice|scenewright t|\.\.\/|SphereGeometry/);
    assert.match(publishedText(levels[0]), /"note":"note.txt","route":"\/api\/scores"/);
    assert.match(levels[0].warnings.join(), /"note" is a path of this disk/);
    assert.deepEqual((await drawnFrom(await opened(levels[0]))).warnings, []);
  });

  test("ships a world's used prefabs and its colors, and not the rest of its project", async () => {
    const prefab = (id, child) => pretty({ schemaVersion: 2, id, name: id, children: [child] });
    const file = saved({
      'levels/a.world.json': pretty(
        world([
          entity('Pen', [0, 0, 0], { prefabRef: 'pen' }),
          entity('Box', [1, 0, 0], { userData: { kind: 'trap' } }),
        ]),
      ),
      'editor.project.json': pretty({ prefabsDir: 'kit', playCommand: 'UNUSED', kindColors: { trap: '255, 0, 0' } }),
      'kit/pen.prefab.json': prefab('pen', entity('Post', [0, 1, 0], { prefabRef: 'post' })),
      'kit/post.prefab.json': prefab('post', entity('Wedge', [0, 0, 1], { modelRef: 'models/wedge.stl' })),
      'kit/other.prefab.json': prefab('UNUSED', entity('Lost', [0, 0, 0], { modelRef: 'models/lost.glb' })),
      'models/wedge.stl': STL,
    });
    assert.doesNotMatch(publishedText(await assertDrawnAlike(file)), /UNUSED/);
  });

  test('fails with the name of a file that is missing, broken or not allowed', async () => {
    const speaker = (soundFile) => group('Bell', [], { userData: { sound: '', soundFile } });
    const { 'flag.gltf': gltf, 'flag.bin': buffer } = await gltfFilesOf(flag().gltf);
    const others = {
      'cut.png': RED_PNG.subarray(0, 40),
      'bad.glb': 'glTF',
      'bad.wav': 'text',
      'tile.obj': OBJ,
      'tile.mtl': MTL,
      'flag.gltf': gltf,
      'flag.bin': buffer,
    };
    for (const [file, message] of [
      [scene([linked('lost.glb')]), /lost\.glb was not found/],
      [textured({ map: 'lost.png' }, [linked('lost.glb')]), /lost\.glb was not found.* missing too: lost\.png\.$/],
      [scene([linked('bad.glb')]), /bad\.glb could not be loaded/],
      [scene([linked('flag.gltf')]), /baseColor.*\.png was not found/],
      [scene([linked('tile.obj')]), /tile\.obj names red glaze\.png, which was not found/],
      [textured({ map: 'cut.png' }), /cut\.png cannot be shipped. It is damaged/],
      [textured({ map: 'https://example.com/a.png' }), /a\.png is on the network/],
      [scene([speaker('bad.wav')]), /bad\.wav is damaged/],
      [scene([group('Host', [], { userData: { script: 'lost.py' } })]), /lost\.py was not found/],
      [world([entity('Pen', [0, 0, 0], { prefabRef: 'lost' })]), /"Pen" would be a box. The prefab "lost"/],
    ])
      await assert.rejects(build(savedScene(file, others)), message);

    const file = saved({ 'game/a.scene.json': pretty(textured({ map: '../private.png' })), 'private.png': RED_PNG });
    const allowlist = new PathAllowlist([path.dirname(file)], () => false);
    await assert.rejects(
      allowlist.around(build(file, { allowlist }), (refused) => `Refused ${refused}`),
      /Refused .*private\.png/,
    );
  });

  test('builds an unsaved document from any source of assets, with the levels of detail and credits of its packs', async () => {
    const { gltf } = flag();
    gltf.getRoot().getAsset().copyright = '© Ada';
    const lod = {
      levels: [{ source: 'self' }, { source: 'pack', ref: 'far.glb' }, { source: 'pack', ref: 'gone/far.glb' }],
    };
    const packRef = { pack: 'kit', item: 'flag', path: 'kit/flag/near.glb', license: 'CC0-1.0', author: 'Grace' };
    const glb = await glbOf(gltf);
    const assets = assetsBeside(saved({ 'near.glb': glb, '(packs)/kit/flag/far.glb': glb }));
    const format = presentFile(scene([linked('near.glb', { userData: { lod, packRef } })]));
    const level = await buildLevel(format, '', { assets, dist: await distOf() });
    assert.deepEqual(
      level.credits.map(({ author }) => author),
      ['Grace', '© Ada'],
    );
    assert.match(level.warnings.join(), /^The level of detail gone\/far\.glb is in no pack/);
    const far = await loadModel(builtLinkOf('kit/flag/far.glb'), {
      assets: (await opened(level)).assets,
      warn: assert.fail,
    });
    assert.equal(far.getObjectByName('Flag').geometry.index.count, 6);
  });

  test("finds the starter pack's levels of detail without a library", async () => {
    const { file, lods } = starterManifest().items.find((item) => item.lods);
    const lod = lodGroupOf('starter', readLevelFiles(lods, file));
    const assets = withStarterPack(assetsBeside(savedScene({})), fromRoot('dist'));
    const format = presentFile(scene([mesh('Wall', [0, 0, 0], { userData: { lod } })]));
    const level = await buildLevel(format, '', { assets, dist: await distOf() });
    assert.deepEqual([level.warnings, filesOf(level, 'models').length], [[], lods.length]);
  });

  test('packs the grid of a Draco model about as small as Draco does, and keeps its every bit', async () => {
    const { attributes, index } = new TorusKnotGeometry(1, 0.3, 256, 32);
    const { gltf, data, primitive, node } = flag();
    for (const name of primitive.listSemantics()) primitive.getAttribute(name).dispose();
    for (const each of [...primitive.listTargets(), ...gltf.getRoot().listAnimations(), node.getSkin()]) each.dispose();
    node.getMesh().setWeights([]);
    primitive.setIndices(data('SCALAR', index.array, Uint16Array));
    primitive.setAttribute('POSITION', data('VEC3', attributes.position.array));
    primitive.setAttribute('NORMAL', data('VEC3', attributes.normal.array));
    gltf.createExtension(KHRDracoMeshCompression).setRequired(true);
    const glb = await glbOf(gltf);
    const { files } = await assertDrawnAlike(savedScene(scene([linked('knot.glb')]), { 'knot.glb': glb }));
    assert.ok([...files.values()].reduce((sum, { bytes }) => sum + bytes.length, 0) < 1.5 * glb.length);
  });

  test('refuses a newer format, and a file that is not the one that was built', async () => {
    const { manifest, files } = await build(savedScene(scene([])));
    const json = JSON.parse(manifest);
    assert.deepEqual(
      [json, scene([])].map((each) => manifestIn(Buffer.from(pretty(each)))),
      [json, undefined],
    );
    await assert.rejects(openBuiltLevel({ scenewrightLevel: 2 }, assert.fail), /format 2.*Update Scenewright/);
    const page = async () => Buffer.from('<!doctype html>');
    await assert.rejects(
      openBuiltLevel(json, page),
      new RegExp(`${[...files.keys()][0]} is not the file that was built`),
    );
  });

  suite('with options for textures', () => {
    const SIDE = 32;
    const pixels = (at) => ({
      width: SIDE,
      height: SIDE / 2,
      data: Uint8Array.from(
        { length: 2 * SIDE * SIDE },
        (_, i) => at((i >> 2) % SIDE, Math.floor(i / 4 / SIDE))[i % 4],
      ),
    });
    const stripes = pixels((x) => [...Array(3).fill(x % 2 ? 255 : 0), 255]);
    const bumps = pixels((x, y) => [(x * 97 + y * 13) % 256, (x * y * 31) % 256, 255, 255]);
    const glass = pixels((x) => [200, 100, 50, 8 * x]);
    const urlOf = (image) => uriOf(encodePng(image));

    async function imagesOf(file, options, others = {}) {
      const { file: document, assets } = await opened(await build(savedScene(file, others), options));
      const inModel =
        others['flag.glb'] &&
        JSON.parse(
          /\{.*\}(?= *...\0BIN)/s.exec(
            Buffer.from(await assets.read('flag.glb'))
              .toString('latin1')
              .slice(20),
          )[0],
        ).images;
      await startWebp(
        await WebAssembly.compile(fs.readFileSync(fromRoot('node_modules/@jsquash/webp/codec/dec/webp_dec.wasm'))),
      );
      const decoders = { png: decodePng, jpg: decodeJpeg, webp: (bytes) => decodeWebp(bytes.buffer) };
      const urls = [...document.images.map(({ url }) => url), ...(inModel ?? []).map(({ uri }) => uri)];
      return Promise.all(
        urls.map(async (url) => ({
          kind: url.split('.')[1],
          ...(await decoders[url.split('.')[1]](await assets.read(url))),
        })),
      );
    }

    test('scales color in linear light, and data as it is, inside a GLB too', async () => {
      const file = textured({ map: urlOf(stripes), roughnessMap: urlOf(stripes) }, [linked('flag.glb')]);
      const images = await imagesOf(
        file,
        { textureSize: 8 },
        { 'flag.glb': await glbOf(flag(encodePng(stripes)).gltf) },
      );
      assert.deepEqual(
        images.map(({ kind, width, height }) => [kind, width, height]),
        Array(3).fill(['png', 8, 4]),
      );
      // Half of white is 188 in sRGB.
      [188, 128, 188].forEach((grey, i) =>
        assert.ok(Math.abs(images[i].data[4 * 12] - grey) <= 1, `${images[i].data[4 * 12]}`),
      );
    });

    test('keeps alpha and normals exact in WebP, and out of JPEG', async () => {
      const file = textured({ map: urlOf(glass), normalMap: urlOf(bumps), emissiveMap: urlOf(stripes) });
      const alphaOf = ({ data }) => [...data].filter((_, i) => i % 4 === 3);
      for (const [textureFormat, kinds] of [
        ['webp', 'webp webp webp'],
        ['jpeg', 'png png jpg'],
      ]) {
        const images = await imagesOf(file, { textureFormat });
        assert.equal(images.map(({ kind }) => kind).join(' '), kinds);
        assert.deepEqual(alphaOf(images[0]), alphaOf(glass));
        [200, 100, 50].forEach((value, i) => assert.ok(Math.abs(images[0].data[i] - value) <= 3));
        assert.deepEqual([...images[1].data], [...bumps.data]);
      }
    });

    test('turns a photograph as its Exif data says', async () => {
      const exifBuffer = Buffer.from('4578696600004d4d002a00000008000101120003000000010006000000000000', 'hex');
      const halves = { ...pixels((x) => [x < SIDE / 2 ? 255 : 0, 0, 0, 255]), exifBuffer };
      const [{ width, height, data }] = await imagesOf(textured({ map: uriOf(encodeJpeg(halves, 95).data) }), {
        textureFormat: 'png',
      });
      // Orientation 6 is a quarter turn clockwise, which brings the left half to the top.
      assert.deepEqual([width, height, data[0] > 240, data.at(-4) < 16], [SIDE / 2, SIDE, true, true]);
    });
  });
});
