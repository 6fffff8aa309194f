import { encode as encodePng } from 'fast-png';
import { encode as encodeJpeg } from 'jpeg-js';
import assert from 'node:assert/strict';
import { Vector2 } from 'three';
import { decodePixels } from '../../core/io/export/pixels';
import { mesh, scene } from '../support/scenes';
import { assertNear, drawnIn, exported, loadObject, pixelsOf } from './converting';
import { png, RED_PNG, uriOf, WEBP } from './model-files';

/** One cube for each material. A texture is named after its image, and `settings` apply to all. */
function cubes(materials, images = {}, settings = {}) {
  return scene(
    materials.map((_, i) => mesh(`Cube ${i}`, [i, 0, 0], { material: `material ${i}` })),
    {
      materials: materials.map((material, i) => ({ uuid: `material ${i}`, type: 'MeshStandardMaterial', ...material })),
      textures: Object.keys(images).map((name) => ({ uuid: name, image: name, ...settings })),
      images: Object.entries(images).map(([uuid, bytes]) => ({ uuid, url: uriOf(bytes) })),
    },
  );
}

/** For each vertex, the point of the image that it shows, from the top left. */
function imagePoints(root) {
  const [{ geometry, material }] = drawnIn(root);
  const { uv } = geometry.attributes;
  if (material.map.matrixAutoUpdate) material.map.updateMatrix();
  return [...Array(uv.count).keys()].flatMap((i) => {
    const { x, y } = new Vector2().fromBufferAttribute(uv, i).applyMatrix3(material.map.matrix);
    return [x, material.map.flipY ? 1 - y : y];
  });
}

suite('exporting materials', () => {
  test('every layer of a physical material comes back', async () => {
    const numbers = {
      roughness: 0.3,
      metalness: 0.6,
      opacity: 0.5,
      clearcoat: 0.7,
      clearcoatRoughness: 0.2,
      sheen: 1,
      sheenRoughness: 0.4,
      transmission: 0.8,
      thickness: 2,
      attenuationDistance: 3,
      dispersion: 0.1,
      iridescence: 0.9,
      iridescenceIOR: 1.8,
      anisotropy: 0.5,
      anisotropyRotation: 1,
      specularIntensity: 0.25,
      emissiveIntensity: 4,
    };
    const colors = {
      color: 0x336699,
      emissive: 0xff8000,
      sheenColor: 0x102030,
      attenuationColor: 0x405060,
      specularColor: 0x708090,
    };
    const maps = [
      'map',
      'aoMap',
      'emissiveMap',
      'clearcoatMap',
      'clearcoatNormalMap',
      'sheenColorMap',
      'transmissionMap',
      'thicknessMap',
      'iridescenceMap',
      'anisotropyMap',
      'specularColorMap',
    ];
    const entry = {
      type: 'MeshPhysicalMaterial',
      reflectivity: 0.75,
      transparent: true,
      side: 2,
      ...numbers,
      ...colors,
    };
    for (const slot of maps) entry[slot] = 'red';
    const { model, warnings } = await exported(cubes([entry], { red: RED_PNG }));
    const [{ material }] = drawnIn(model);
    assertNear(
      [...Object.keys(numbers), 'reflectivity'].map((key) => material[key]),
      [...Object.values(numbers), 0.75],
    );
    assert.deepEqual(
      Object.keys(colors).map((key) => material[key].getHex()),
      Object.values(colors),
    );
    assert.deepEqual(
      [maps.filter((slot) => !material[slot]), material.transparent, material.side, warnings],
      [[], true, 2, []],
    );
  });

  test('other material types become the nearest that glTF has', async () => {
    const types = [
      { type: 'MeshBasicMaterial', alphaTest: 0.3 },
      { type: 'MeshLambertMaterial' },
      { type: 'MeshPhongMaterial', shininess: 30 },
      { type: 'MeshToonMaterial' },
      { type: 'MeshNormalMaterial' },
    ];
    const { model, warnings } = await exported(cubes(types));
    const [basic, ...lit] = drawnIn(model).map(({ material }) => material);
    assert.deepEqual([basic.type, basic.alphaTest], ['MeshBasicMaterial', 0.3]);
    assertNear(
      lit.flatMap(({ roughness, metalness }) => [roughness, metalness]),
      [1, 0, 0.5, 0, 1, 0, 1, 0],
    );
    assert.deepEqual(warnings, [
      'glTF has no MeshToonMaterial, so a matt one stands in: "Cube 3".',
      'glTF has no MeshNormalMaterial, so a matt one stands in: "Cube 4".',
    ]);
  });

  test('an image keeps its bytes and its place on the mesh, however it is flipped, tiled or turned', async () => {
    const jpeg = encodeJpeg({ width: 1, height: 1, data: Buffer.of(255, 0, 0, 255) }).data;
    for (const [image, settings] of [
      [RED_PNG, {}],
      [jpeg, { flipY: false, repeat: [2, -3], offset: [0.1, 0.2] }],
      [WEBP, { repeat: [2, 2], rotation: 0.5, center: [0.5, 0.5] }],
    ]) {
      const file = cubes([{ map: 'paint' }], { paint: image }, settings);
      const { model, json, imageOf, warnings } = await exported(file);
      assert.deepEqual([imageOf(json.materials[0].pbrMetallicRoughness.baseColorTexture), warnings], [image, []]);
      assertNear(imagePoints(model), imagePoints(loadObject(file)));
      assert.equal(json.extensionsUsed === undefined, image === RED_PNG);
    }
  });

  test('maps that glTF keeps in one image are merged, and a normal map that points the other way is turned', async () => {
    const images = { rough: png([0, 10, 0, 255], [0, 20, 0, 255]), metal: png([0, 0, 30, 255]), red: RED_PNG };
    const materials = [
      { roughnessMap: 'rough', metalnessMap: 'metal', metalness: 1, map: 'red', alphaMap: 'rough', transparent: true },
      { normalMap: 'rough' },
      { normalMap: 'rough', normalScale: [1, -1] },
    ];
    const { json, imageOf } = await exported(cubes(materials, images));
    const { metallicRoughnessTexture, baseColorTexture } = json.materials[0].pbrMetallicRoughness;
    assert.deepEqual(pixelsOf(imageOf(metallicRoughnessTexture)), [255, 10, 30, 255, 255, 20, 30, 255]);
    assert.deepEqual(pixelsOf(imageOf(baseColorTexture)), [255, 0, 0, 10, 255, 0, 0, 20]);
    assert.deepEqual(imageOf(json.materials[1].normalTexture), images.rough);
    assert.deepEqual(pixelsOf(imageOf(json.materials[2].normalTexture)), [0, 245, 0, 255, 0, 235, 0, 255]);
  });

  test('grey, 16-bit and paletted PNGs and JPEGs can be merged', () => {
    const pixels = (data, rest) => [
      ...decodePixels({ type: 'image/png', bytes: encodePng({ width: 2, height: 1, data, ...rest }) }).data,
    ];
    assert.deepEqual(
      pixels(Uint16Array.of(0x1000, 0xffff), { channels: 1, depth: 16 }),
      [16, 16, 16, 255, 255, 255, 255, 255],
    );
    assert.deepEqual(pixels(Uint8Array.of(0b01000000), { channels: 1, depth: 1 }), [0, 0, 0, 255, 255, 255, 255, 255]);
    assert.deepEqual(pixels(Uint8Array.of(9, 8, 7, 6), { channels: 2 }), [9, 9, 9, 8, 7, 7, 7, 6]);
    assert.deepEqual(
      pixels(Uint8Array.of(1, 0), {
        channels: 1,
        palette: [
          [1, 2, 3],
          [4, 5, 6],
        ],
      }),
      [4, 5, 6, 255, 1, 2, 3, 255],
    );
    const bytes = encodeJpeg({ width: 1, height: 1, data: Buffer.of(100, 100, 100, 255) }, 100).data;
    assertNear(decodePixels({ type: 'image/jpeg', bytes }).data, [100, 100, 100, 255], 0.02);
  });

  test('an image that glTF cannot take is left out with a warning', async () => {
    const images = { cut: RED_PNG.subarray(0, 12), gif: Buffer.from('GIF89a'), red: RED_PNG };
    const { json, warnings } = await exported(
      cubes([{ map: 'cut' }, { map: 'gif' }, { bumpMap: 'red', name: 'Plaster' }], images),
    );
    assert.equal(json.images, undefined);
    assert.deepEqual(warnings, [
      'An image is damaged. A texture is left out of: "Cube 0".',
      'glTF has no image/gif images. A texture is left out of: "Cube 1".',
      'glTF has no bumpMap, so it is left out: "Plaster".',
    ]);
  });
});
