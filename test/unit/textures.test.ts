import assert from 'node:assert/strict';
import { EquirectangularReflectionMapping, MirroredRepeatWrapping, RepeatWrapping } from 'three';
import { readDataUri } from '../../core/model/files/data-uri';
import { imageFile } from '../../core/model/files/image-file';
import { mesh, scene } from '../support/scenes';
import { assertRefused, assetsOf, check, open, savedText, savedValue } from './documents';
import { act, get, set, stock, THREEPP } from './inspecting';

const png = (content) => imageFile(`art/${content}.png`, Buffer.from(`\x89PNG${content}`, 'latin1'));
const [WOOD, STONE] = [png('wood'), png('stone')];
const SKY = imageFile('skies/dusk.hdr', Buffer.from('#?RADIANCE'));

const yard = (rest = {}) =>
  open(scene([mesh('Crate'), mesh('Twin'), mesh('Slab', [0, 0, 0], { material: 'slate' })], rest));
const put = (file, names, property, image, rest = {}) =>
  act(file, names, { kind: 'image', propertyGroup: 'material', property, file: image, ...rest });
const surround = (file, property, image) => put(file, 'Scene', property, image, { propertyGroup: 'environment' });
const tile = (file, name, property, value) => set(file, name, 'material', property, value, { texture: 'map' });
const counts = (file) => ['textures', 'images'].map((table) => savedValue(file)[table]?.length);

suite('textures', () => {
  test('an image is embedded with its own bytes, whatever its name says', () => {
    const bytes = Buffer.from(Array.from({ length: 40_001 }, (_, i) => [0xff, 0xd8, 0xff][i] ?? i % 251));
    const { name, url } = imageFile('..\\art/photo é.png', bytes);
    assert.deepEqual([name, readDataUri(url).type], ['photo é.png', 'image/jpeg']);
    assert.ok(bytes.equals(readDataUri(url).bytes));
    assert.throws(() => imageFile('a.png', Buffer.from('<html>')), /a\.png is not a PNG.*Convert it/);
    assert.throws(() => imageFile('a.EXR', bytes), /a\.EXR is not the HDR image/);
    assert.equal(imageFile('a.exr', Buffer.from([0x76, 0x2f, 0x31, 1])).url, 'a.exr');
  });

  for (const [dialect, rest] of [
    ['three.js', {}],
    ['threepp', THREEPP],
  ]) {
    test(`in a ${dialect} file, equal images are shared, only color is sRGB, and both programs see one row order`, async () => {
      const file = yard(rest);
      const before = savedText(file);
      put(file, ['Crate', 'Twin', 'Slab'], 'map', WOOD);
      put(file, 'Crate', 'normalMap', WOOD);
      assert.deepEqual(put(file, 'Crate', 'map', WOOD).changes, []);
      const { textures, images } = savedValue(file);
      assert.deepEqual(images, [{ uuid: images[0].uuid, url: WOOD.url, flipY: true }]);
      assert.deepEqual(
        textures.map(({ encoding, flipY }) => [encoding, flipY]),
        [
          [3001, true],
          [3001, true],
          [3000, true],
        ],
      );
      const { map, normalMap } = stock(file, 'Crate').material;
      assert.deepEqual([map.colorSpace, normalMap.colorSpace, map.wrapS], ['srgb', '', RepeatWrapping]);
      assert.deepEqual(await check(file), []);

      put(file, ['Crate', 'Slab'], 'map', undefined);
      assert.deepEqual(counts(file), [1, 1]);
      put(file, 'Crate', 'normalMap', undefined);
      assert.equal(savedText(file), before);
    });
  }

  test('tiling loads in stock three.js, and outlasts a change of image', () => {
    const file = yard();
    assertRefused(file, () => tile(file, 'Crate', 'repeatX', 2), /"Crate" has no such texture/);
    put(file, 'Crate', 'map', WOOD);
    for (const [property, value] of Object.entries({ repeatX: 4, offsetY: 0.5, rotation: 90, wrapY: '1002' }))
      tile(file, 'Crate', property, value);
    put(file, 'Crate', 'map', STONE);
    const { repeat, offset, rotation, wrapS, wrapT, image } = stock(file, 'Crate').material.map;
    assert.deepEqual([...repeat, ...offset, rotation], [4, 1, 0, 0.5, Math.PI / 2]);
    assert.deepEqual([wrapS, wrapT, image.url], [RepeatWrapping, MirroredRepeatWrapping, STONE.url]);
    assert.deepEqual(counts(file), [1, 1]);
  });

  test('a new map on a model from glTF is the same way up as its others, and turns no other texture', () => {
    const file = yard();
    put(file, ['Crate', 'Slab'], 'map', WOOD);
    put(file, 'Crate', 'map', WOOD, { flipY: false });
    put(file, 'Crate', 'aoMap', STONE);
    const { textures, images } = savedValue(file);
    assert.deepEqual(
      textures.map(({ flipY }) => flipY),
      [true, false, false],
    );
    for (const { image, flipY } of textures) assert.equal(images.find(({ uuid }) => uuid === image).flipY, flipY);
  });

  test('a texture that an unknown key names is kept when its slot is cleared', () => {
    const materials = [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 't', threeppDetailMap: 't' }];
    const file = yard({ materials, textures: [{ uuid: 't', image: 'i' }], images: [{ uuid: 'i', url: WOOD.url }] });
    put(file, 'Crate', 'map', undefined);
    assert.deepEqual(counts(file), [1, 1]);
  });

  test('an HDR environment stays a link, and a background that shows it follows it', async () => {
    const file = yard();
    const before = savedText(file);
    assertRefused(file, () => put(file, 'Crate', 'map', SKY), /dusk\.hdr can only be a panorama/);
    surround(file, 'environment', SKY);
    set(file, 'Scene', 'environment', 'background', 'environment');
    set(file, 'Scene', 'environment', 'environmentIntensity', 2);
    const { environment, environmentIntensity } = stock(file, 'Scene');
    assert.deepEqual(
      [environment.image.url, environment.mapping],
      ['skies/dusk.hdr', EquirectangularReflectionMapping],
    );
    assert.deepEqual([environment.colorSpace, environmentIntensity], ['srgb-linear', 2]);
    const [problem, ...others] = await check(file, assetsOf({ 'skies/dusk.hdr': '#?' }));
    assert.deepEqual([problem.message.split(',')[0], others], ['skies/dusk.hdr is an HDR image', []]);

    surround(file, 'environment', WOOD);
    assert.equal(stock(file, 'Scene').background.image.url, WOOD.url);
    surround(file, 'backgroundImage', STONE);
    assert.deepEqual([get(file, 'Scene', 'environment', 'background'), ...counts(file)], ['image', 2, 2]);
    set(file, 'Scene', 'environment', 'background', 'none');
    surround(file, 'environment', undefined);
    assert.deepEqual(savedValue(file), {
      ...JSON.parse(before),
      object: { ...JSON.parse(before).object, environmentIntensity: 2 },
    });
  });

  test('Make Unique parts a material, its tiling and a geometry from the other nodes, and copies no image', () => {
    const file = yard();
    const unique = (names, propertyGroup) => act(file, names, { kind: 'makeUnique', propertyGroup });
    put(file, 'Crate', 'map', WOOD);
    assert.deepEqual(unique('Slab', 'material').changes, []);
    assert.equal(unique('Crate', 'material').label, 'Make the Material Unique to Crate');
    unique(['Crate', 'Twin', 'Slab'], 'geometry');
    set(file, 'Crate', 'material', 'roughness', 0.5);
    set(file, 'Crate', 'geometry', 'width', 7);
    tile(file, 'Crate', 'repeatX', 3);
    const looks = ({ material, geometry }) => [material.roughness, material.map.repeat.x, geometry.parameters.width];
    assert.deepEqual(
      [looks(stock(file, 'Crate')), looks(stock(file, 'Twin'))],
      [
        [0.5, 3, 7],
        [1, 1, 1],
      ],
    );
    assert.deepEqual([savedValue(file).geometries.length, ...counts(file)], [6, 2, 1]);
  });
});
