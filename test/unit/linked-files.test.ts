import assert from 'node:assert/strict';
import * as THREE from 'three';
import { EXRExporter } from 'three/addons/exporters/EXRExporter.js';
import { CHECKER } from '../../core/scene/objects/checker';
import { group, mesh, pretty, scene } from '../support/scenes';
import { assertNear, assetsOf, check, open, savedText } from './documents';
import { build } from './pictures';

const pictured = (url, texture = {}) =>
  scene([mesh('Crate')], {
    materials: [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 'grain' }],
    textures: [{ uuid: 'grain', image: 'picture', ...texture }],
    images: [{ uuid: 'picture', url }],
  });

function sky(url, texture = {}) {
  const value = pictured(url, texture);
  Object.assign(value.object, { background: 'grain', environment: 'grain' });
  return value;
}

/** One pixel wide: a red sky of brightness 4 above green ground. */
const HIGH_RANGE = {
  hdr: async () =>
    Buffer.concat([
      Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n'),
      Buffer.from([255, 0, 0, 130, 0, 255, 0, 128]),
    ]),
  exr() {
    const bottomFirst = new Float32Array([0, 1, 0, 1, 4, 0, 0, 1]);
    return new EXRExporter().parse(new THREE.DataTexture(bottomFirst, 1, 2, THREE.RGBAFormat, THREE.FloatType));
  },
};

suite('the images of a scene', () => {
  for (const [ending, make] of Object.entries(HIGH_RANGE)) {
    test(`an .${ending} sky is half-float, equirectangular and upright, by path or embedded, whatever its texture says`, async () => {
      const bytes = Buffer.from(await make());
      const misleading = { mapping: 300, flipY: ending === 'exr', type: 1009, colorSpace: 'srgb', minFilter: 1008 };
      for (const url of [`sky.${ending}`, `data:application/octet-stream;base64,${bytes.toString('base64')}`]) {
        const { graph, warnings } = await build(sky(url, misleading), {
          assets: assetsOf({ [`sky.${ending}`]: bytes }),
        });
        const { type, mapping, colorSpace, minFilter, flipY, image } = graph.scene.environment;
        assert.deepEqual(
          [type, mapping, colorSpace, minFilter, warnings],
          [THREE.HalfFloatType, THREE.EquirectangularReflectionMapping, 'srgb-linear', THREE.LinearFilter, []],
        );
        const top = [...image.data].slice(flipY ? 0 : 4).slice(0, 3);
        assertNear(top.map(THREE.DataUtils.fromHalfFloat), [4, 0, 0]);
        assert.ok(graph.scene.background === graph.scene.environment);
      }
    });
  }

  test('a damaged .hdr leaves the sky empty, and says why', async () => {
    const { graph, warnings } = await build(sky('sky.hdr'), { assets: assetsOf({ 'sky.hdr': '#?RADIANCE\n' }) });
    assert.equal(graph.scene.environment, null);
    assert.match(warnings[0], /^sky\.hdr is not drawn, and is kept as it is\. It cannot be read as Radiance HDR/);
  });

  test('a path is found as it is written, or as a browser reads it', async () => {
    const assets = assetsOf({ 'old oak é.png': 'oak', '100%.png': 'all', 'a%20b.png': 'literal' });
    const urls = {
      'old%20oak%20%C3%A9.png': 'oak',
      'old oak é.png?v=2': 'oak',
      '100%.png': 'all',
      'a%20b.png': 'literal',
    };
    for (const [url, content] of Object.entries(urls)) {
      assert.deepEqual((await build(pictured(url), { assets })).object('Crate').material.map.image, { content });
      assert.deepEqual(await check(open(pictured(url)), assets), []);
    }
  });

  test('an image follows its file as that comes, changes and goes', async () => {
    const files = {};
    const { graph, object } = await build(pictured('./maps/old%20oak.png'), { assets: assetsOf(files) });
    assert.ok(graph.linkedPaths().includes('maps/old oak.png'));
    for (const content of ['first', 'second', undefined]) {
      if (content) files['./maps/old oak.png'] = content;
      else delete files['./maps/old oak.png'];
      graph.reloadAsset('maps\\old oak.png');
      await graph.settled();
      assert.deepEqual(object('Crate').material.map.image, content ? { content } : CHECKER.image);
    }
  });

  test('an image whose url is edited shows the other file', async () => {
    const file = open(pictured('a.png'));
    const picture = await build(pictured('a.png'), { assets: assetsOf({ 'a.png': 'oak', 'b.png': 'ash' }) });
    picture.follow(
      file.document.edit('Relink', (draft) => draft.set(file.format.entries('images')[0], ['url'], 'b.png')),
    );
    await picture.graph.settled();
    assert.deepEqual(picture.object('Crate').material.map.image, { content: 'ash' });
  });
});

suite('what comes from a threepp archive or an asset pack', () => {
  const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  const bin = Buffer.concat(
    [new Uint32Array([2, 1, 0]), new Float32Array(corners)].map(({ buffer }) => Buffer.from(buffer)),
  );
  const url = 'buffers/cube.bin';
  const data = {
    attributes: { position: { itemSize: 3, type: 'Float32Array', url, byteOffset: 12, byteLength: 36 } },
    index: { type: 'Uint32Array', url, byteOffset: 0, byteLength: 12 },
  };
  const unzipped = scene([mesh('Crate')], { geometries: [{ uuid: 'cube', type: 'BufferGeometry', data }] });

  test('an unzipped scene reads its vertices from the files beside it, in a player too', async () => {
    const assets = assetsOf({ [url]: bin });
    const { geometry } = (await build(unzipped, { assets, draws: false })).object('Crate');
    assert.deepEqual([[...geometry.attributes.position.array], [...geometry.index.array]], [corners, [2, 1, 0]]);
    assert.deepEqual(await check(open(unzipped), assets), []);
  });

  test('vertices that are missing or cut off are a box and a message', async () => {
    for (const [files, message] of [
      [{}, /cube\.bin was not found/],
      [{ [url]: bin.subarray(0, 20) }, /cube\.bin does not hold the numbers/],
    ]) {
      const picture = await build(unzipped, { assets: assetsOf(files) });
      assert.equal(picture.meshes('Crate')[0].geometry.type, 'BoxGeometry');
      assert.match(picture.warnings[0], message);
    }
    const problems = await check(open(unzipped));
    assert.match(
      problems.map(({ message }) => message).join('\n'),
      /^The scene uses buffers\/cube\.bin, which was not found.*$/,
    );
  });

  test('a pack stub is a box, says what it is, and is kept', async () => {
    const keys = { userData: { packStub: true, packRef: { pack: 'kit', item: 'door' } } };
    const value = scene([group('It', [], keys)]);
    const [file, picture] = [open(value), await build(value)];
    const problems = await check(file);
    assert.deepEqual([problems.map(({ severity }) => severity), picture.graph.linkedPaths()], [['warning'], []]);
    assert.match(problems[0].message, /"It" is a pack stub: it stands for "door" of the asset pack "kit"/);
    assert.equal(picture.meshes('It')[0].geometry.type, 'BoxGeometry');
    assert.equal(savedText(file), pretty(value));
  });
});
