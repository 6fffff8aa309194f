import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { importModel } from '../../core/node/converter';
import { longTest } from '../support/long';
import { sample } from '../support/places';
import { group, matrix, mesh, pretty, scene } from '../support/scenes';
import {
  assertNear,
  bytesOfUri,
  cornersOf,
  drawnIn,
  imported,
  loadObject,
  optionsBeside,
  pixelsOf,
  saved,
} from './converting';
import { binaryStl, COLLADA, FBX, MTL, OBJ, ply, RED_PNG, STL, TGA, uriOf } from './model-files';
import { OLD_BLENDER_SCENE } from './samples';

const TILE = { 'tile.obj': OBJ, 'tile.mtl': MTL, 'red glaze.png': RED_PNG };
const cornersIn = async (files) => cornersOf(loadObject((await imported(files)).content));

/** Clean text, as other systems and programs save it. */
const SAVED_AS = {
  'a BOM and CRLF': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'a BOM and CR': (text) => `\ufeff${text.replaceAll('\n', '\r')}`,
  tabs: (text) => text.replace(/(?<=^\s*(v|f|Kd|vertex|newmtl|usemtl|property)) /gm, '\t'),
  'decimal commas': (text) => text.replace(/(?<=\s-?\d)\.(?=\d+\s)/g, ','),
};

const NOT_UTF8 = {
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'UTF-16 without a BOM': (text) => Buffer.from(text.replace(/\P{ASCII}/gu, 'e'), 'utf16le'),
  'Windows-1252': (text) => Buffer.from(text.replace('\n', ' é\n'), 'latin1'),
};

suite('importing other formats', () => {
  test('an OBJ comes with its materials and textures', async () => {
    const { content, warnings } = await imported(TILE);
    const model = loadObject(content);
    assertNear(cornersOf(model), cornersOf(new OBJLoader().parse(OBJ)));
    const [glaze, grout] = model.getObjectByName('Tilé').material;
    assert.deepEqual(
      [glaze.color.getHex(), glaze.shininess, grout.opacity, grout.transparent],
      [0xff8040, 40, 0.5, true],
    );
    const { image, repeat, flipY, colorSpace } = glaze.map;
    assert.deepEqual(
      [image, ...repeat, flipY, colorSpace, content.images[0].flipY],
      [uriOf(RED_PNG), 2, 3, true, 'srgb', true],
    );
    assert.deepEqual(warnings, []);
  });

  test("a texture is found from its library's folder, past unknown options, and by name when its path is the author's", async () => {
    const withMap = (map) => MTL.replace(/map_Kd.*/, `map_Kd ${map}`);
    for (const files of [
      {
        'tile.obj': OBJ.replace('tile.mtl', 'the parts\\a b.mtl'),
        'the parts/a b.mtl': withMap('-clamp on -s 2 3 red.png'),
        'the parts/red.png': RED_PNG,
      },
      { 'tile.obj': OBJ, 'tile.mtl': withMap('C:\\Users\\Ann\\Red.PNG'), 'Textures/red.png': RED_PNG },
      { 'kitchen.obj': OBJ, 'kitchen.mtl': withMap('"red%20glaze.png"'), 'red glaze.png': RED_PNG },
    ]) {
      const { content, warnings } = await imported(files);
      assert.deepEqual([warnings, content.images[0].url], [[], uriOf(RED_PNG)]);
    }
  });

  test('a missing library or texture is a warning, and nothing is fetched', async () => {
    for (const [files, warning] of [
      [{ 'tile.obj': OBJ }, 'tile.mtl was not found, so its materials are plain white.'],
      [{ 'tile.obj': OBJ, 'tile.mtl': MTL }, 'red glaze.png was not found, so that texture is left out.'],
      [
        { 'tile.obj': OBJ, 'tile.mtl': MTL.replace('red glaze', 'https://example.invalid/a') },
        'https://example.invalid/a.png is on the network, and only local files are read, so that texture is left out.',
      ],
    ]) {
      const { content, warnings } = await imported(files);
      assert.deepEqual([warnings, content.textures, cornersOf(loadObject(content)).length], [[warning], undefined, 18]);
    }
  });

  test("an OBJ's loose edges do not turn its faces into lines, and vertices alone are points", async () => {
    const drawn = async (text) =>
      drawnIn(loadObject((await imported({ ...TILE, 'tile.obj': text })).content)).map(({ type, geometry }) => [
        type,
        geometry.attributes.position.count,
      ]);
    assert.deepEqual(await drawn(`${OBJ}l 1 2 \\\n 3 # rim\n`), [
      ['Mesh', 4],
      ['LineSegments', 4],
    ]);
    assert.deepEqual(await drawn('v 0 0 0\nv 1 1 1\n'), [['Points', 2]]);
  });

  test('text and binary STL give one mesh, whatever the file has for normals', async () => {
    const { geometries } = (await imported({ 'wedge.stl': STL })).content;
    assert.deepEqual(geometries[0].data.attributes.position.array, [0, 0, 0, 1.5, 0, 0, 0, 0.1, 0]);
    const padded = Buffer.concat([binaryStl('solid wedge'), Buffer.alloc(2)]);
    for (const bytes of [
      binaryStl(),
      padded,
      STL.toUpperCase(),
      STL.replace('0 0 1', '0 0 0'),
      STL.replaceAll('\n', ' '),
    ]) {
      assert.deepEqual((await imported({ 'wedge.STL': bytes })).content.geometries, geometries);
    }
  });

  test('a PLY keeps its colors and its polygons, and without faces it is points', async () => {
    for (const [corners, triangles] of [
      [3, 1],
      [5, 3],
    ]) {
      const { geometries, materials } = (await imported({ 'scan.ply': ply(corners) })).content;
      const { index, attributes } = geometries[0].data;
      assert.deepEqual(
        [index.array.length / 3, attributes.color.array.slice(0, 3), materials[0].vertexColors],
        [triangles, [255, 0, 0], true],
      );
      for (const format of ['binary_little_endian', 'binary_big_endian']) {
        assert.deepEqual((await imported({ 'scan.ply': ply(corners, format) })).content.geometries, geometries);
      }
    }
    const [cloud] = drawnIn(
      loadObject((await imported({ 'scan.ply': ply(0).replace('2 1 0', 'nan nan nan') })).content),
    );
    assert.deepEqual([cloud.type, cloud.geometry.attributes.position.count], ['Points', 4]);
  });

  test('a Collada model is turned Y-up and into meters inside its group, with its clip and its TGA as PNG', async () => {
    const { content, warnings } = await imported({ 'boat.dae': COLLADA, 'paint.tga': TGA });
    const model = loadObject(content);
    assert.deepEqual([content.object.matrix, warnings], [matrix(), []]);
    assertNear(cornersOf(model), [0, 1, 0, 0.015, 1, 0, 0, 3, 0]);
    assertNear(cornersOf(model, model.animations[0].name, 0.5).slice(0, 3), [1.5, 0, 0]);
    assert.equal(content.animations[0].tracks[0].name, 'Main sail.001.position');
    assert.deepEqual(pixelsOf(bytesOfUri(content.images[0].url)), [255, 0, 0, 255, 0, 0, 255, 255]);
  });

  test('a real Collada mesh keeps its color map and warns of the normal map that it lacks', async function () {
    const file = sample(this, 'packs/assets/urdf_tutorial/meshes/l_finger.dae');
    const { content, warnings } = await imported(file);
    assert.equal(
      drawnIn(loadObject(content))[0].material.map.image,
      uriOf(fs.readFileSync(file.replace('.dae', '_color.png'))),
    );
    assert.deepEqual(warnings, ['l_finger_normals.png was not found, so that texture is left out.']);
  });

  test('an FBX keeps its poses, colors, camera and embedded texture', async () => {
    const model = loadObject((await imported({ 'fish.fbx': FBX })).content);
    assertNear(cornersOf(model), [1, 2, 3, 1 + 0.75 * Math.sqrt(3), 2, 2.25, 1, 4, 3]);
    const { color, map } = model.getObjectByName('Fin').material;
    assert.deepEqual(
      [color.getHex(), map.image, model.getObjectByName('Eye').aspect],
      [0x0080ff, uriOf(RED_PNG), 16 / 9],
    );
  });

  for (const [way, save] of Object.entries(SAVED_AS)) {
    longTest(`text models saved with ${way} read like clean ones`, async () => {
      for (const files of [TILE, { 'a.stl': STL }, { 'a.ply': ply() }, { 'a.dae': COLLADA }, { 'a.fbx': FBX }]) {
        const resaved = Object.entries(files).map(([name, text]) => [
          name,
          typeof text === 'string' ? save(text) : text,
        ]);
        const [clean, other] = await Promise.all([imported(files), imported(Object.fromEntries(resaved))]);
        for (const table of ['geometries', 'materials']) assert.deepEqual(other.content[table], clean.content[table]);
        assert.deepEqual(other.warnings, clean.warnings);
      }
    });
  }

  for (const [encoding, save] of Object.entries(NOT_UTF8)) {
    test(`a text model in ${encoding} is refused by name, with the remedy`, async () => {
      const models = { 'a.obj': OBJ, 'a.stl': STL, 'a.ply': ply(), 'a.dae': COLLADA, 'a.fbx': FBX, 'a.gltf': '{\n}' };
      for (const [name, text] of Object.entries(models)) {
        const message = `${name} was not imported. It is not UTF-8 text. Save it as UTF-8.`;
        await assert.rejects(imported({ [name]: save(text) }), { message });
      }
      const { warnings } = await imported({ ...TILE, 'tile.mtl': save(MTL) });
      assert.match(warnings.join(), /^tile\.mtl could not be read.* Save it as UTF-8\.$/);
    });
  }

  test('Object JSON gets its images embedded and its clips on the group, and keeps keys that three.js does not know', async () => {
    const lid = mesh('Lid', [0, 1, 0], { material: 'painted', animations: ['lift'], hinge: { side: 'left' } });
    const file = scene([group('Box', [lid])], {
      materials: [{ uuid: 'painted', type: 'MeshStandardMaterial', map: 'paint', normalMap: 'bumps', envMap: null }],
      textures: [
        { uuid: 'paint', image: 'red', encoding: 3001 },
        { uuid: 'bumps', image: 'gone' },
      ],
      images: [
        { uuid: 'red', url: 'maps/red.png' },
        { uuid: 'gone', url: 'gone.png' },
      ],
      animations: [
        {
          uuid: 'lift',
          name: 'Lift',
          duration: 1,
          tracks: [{ name: '.position', type: 'vector', times: [0, 1], values: [0, 1, 0, 0, 3, 0] }],
        },
      ],
    });
    const { content, warnings } = await imported({ 'chest.scene.json': pretty(file), 'maps/red.png': RED_PNG });
    const model = loadObject(content);
    assert.deepEqual([model.type, model.name, model.userData, content.geometries.length], ['Group', 'chest', {}, 1]);
    assert.deepEqual(content.object.children[0].children[0].hinge, { side: 'left' });
    const { map, normalMap } = drawnIn(model)[0].material;
    assert.deepEqual([map.image, map.colorSpace, normalMap], [uriOf(RED_PNG), 'srgb', null]);
    assertNear(cornersOf(model, 'Lift', 0.5).slice(0, 3), [0.5, 2.5, 0.5]);
    assert.deepEqual(warnings, ['gone.png was not found, so that texture is left out.']);
  });

  test('real scenes import as models that stock ObjectLoader reads', async function () {
    for (const name of ['timber-yard', 'threejs/lightmap/lightmap', 'threejs-editor/arkanoid.app']) {
      const file = sample(this, `scenes/${name}.json`);
      const json = JSON.parse(fs.readFileSync(file, 'utf8'));
      assertNear(await cornersIn(file), cornersOf(loadObject(json.scene ?? json)));
    }
  });

  test('a legacy scene becomes one that stock ObjectLoader reads, with its clip', async function () {
    const model = loadObject((await imported(sample(this, OLD_BLENDER_SCENE))).content);
    const [{ name, duration }] = model.animations;
    assert.notDeepEqual(cornersOf(model, name, duration / 3), cornersOf(model, name, duration / 2));
  });

  test("an unpacked threepp archive's vertices are embedded", async () => {
    const position = { itemSize: 3, type: 'Float32Array', url: 'buffers/a.bin', byteOffset: 4, byteLength: 36 };
    const file = scene([mesh('Sail')], {
      geometries: [{ uuid: 'cube', type: 'BufferGeometry', data: { attributes: { position } } }],
    });
    const array = [0, 0, 0, 0.1, 0, 0, 0, 1, 0];
    const { content } = await imported({ 'scene.json': pretty(file), 'buffers/a.bin': Float32Array.of(9, ...array) });
    assert.deepEqual(content.geometries[0].data.attributes.position, { itemSize: 3, type: 'Float32Array', array });
  });

  test('the caller hears of progress, reads the files itself, and can cancel', async () => {
    const file = saved(TILE);
    const options = await optionsBeside(file);
    const [heard, read] = [[], []];
    const assets = { ...options.assets, read: (name) => (read.push(path.basename(name)), options.assets.read(name)) };
    await importModel(file, { ...options, assets, onProgress: (text) => heard.push(text) });
    assert.deepEqual(heard, ['Reading tile.obj', 'Converting tile.obj', 'Embedding red glaze.png']);
    assert.deepEqual(read, Object.keys(TILE));

    const controller = new AbortController();
    const stalled = { ...assets, read: () => (controller.abort(), new Promise(() => {})) };
    for (const moment of ['during', 'before']) {
      await assert.rejects(
        importModel('tile.obj', { ...options, assets: stalled, signal: controller.signal }),
        { name: 'AbortError' },
        moment,
      );
    }
  });
});
