import {
  EXTMeshGPUInstancing,
  EXTMeshoptCompression,
  EXTTextureWebP,
  KHRDracoMeshCompression,
  KHRLightsPunctual,
  KHRMaterialsIOR,
  KHRMaterialsPBRSpecularGlossiness,
  KHRMeshQuantization,
  KHRTextureBasisu,
} from '@gltf-transform/extensions';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Vector3 } from 'three';
import { shortestFloat32 } from '../../core/document/numbers';
import { openFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { sample } from '../support/places';
import { pretty, scene } from '../support/scenes';
import {
  assertNear,
  assertSameModel,
  bytesOfUri,
  cornersOf,
  drawnIn,
  imported,
  loadGlb,
  loadObject,
  pixelsOf,
} from './converting';
import { colorsIn, sofaGlb } from './gltf-choices';
import { flag, glbOf, gltfFilesOf, KTX2, RED_PNG, uriOf, WEBP } from './model-files';

const importOf = async ({ gltf }) => imported({ 'flag.glb': await glbOf(gltf) });

suite('importing glTF', () => {
  test('a skin, a morph, a spline clip and a texture load in ObjectLoader as GLTFLoader gives them', async () => {
    const bytes = await glbOf(flag().gltf);
    const { content, warnings } = await imported({ 'Flag.glb': bytes });
    assertSameModel(loadObject(content), await loadGlb(bytes));
    assert.match(warnings.join(), /^"Flag" is called "Flag_1" in the scene, so that clips[^"]*$/);
    const { metadata, object, animations, textures, images, geometries } = content;
    assert.deepEqual([metadata.version, object.type, object.name], [4.5, 'Group', 'Flag']);
    assert.deepEqual(object.animations, [animations[0].uuid]);
    assert.deepEqual(object.children[0].userData, { team: 'red', originalName: 'Flag' });
    assert.deepEqual([textures[0].encoding, textures[0].colorSpace, textures[0].flipY], [3001, 'srgb', false]);
    assert.deepEqual(images, [{ uuid: textures[0].image, url: uriOf(RED_PNG), flipY: false }]);
    assert.deepEqual(geometries[0].data.attributes.position.array, [0, 0, 0, 1.5, 0, 0, 1.5, 0.1, 0, 0, 0.1, 0]);
    assert.deepEqual(Object.keys(content.materials[0]).sort(), [
      'color',
      'flatShading',
      'map',
      'metalness',
      'name',
      'roughness',
      'type',
      'uuid',
    ]);
  });

  for (const name of ['Fox', 'RobotExpressive']) {
    test(`${name}.glb stands and moves as GLTFLoader has it`, async function () {
      const file = sample(this, `packs/assets/${name}.glb`);
      const { content, warnings } = await imported(file);
      assertSameModel(loadObject(content), await loadGlb(fs.readFileSync(file)), 1e-4);
      for (const { url } of content.images ?? []) assert.ok(fs.readFileSync(file).includes(bytesOfUri(url)));
      assert.match(warnings.join(), name === 'Fox' ? /^$/ : /^"Foot\.L" is called "FootL"[^"]*$/);
    });
  }

  test('a model imported twice is the same document, and shares its data in a scene', async () => {
    const [first, second] = [await importOf(flag()), await importOf(flag())];
    assert.equal(JSON.stringify(first), JSON.stringify(second));
    const opened = openFile(Buffer.from(pretty(scene([]))));
    for (const { content } of [first, second]) applyIntents(opened, [{ kind: 'insert', content }]);
    const file = JSON.parse(Buffer.from(opened.document.bytes()).toString());
    const added = (table) => file[table].length - (scene([])[table]?.length ?? 0);
    assert.deepEqual(
      ['geometries', 'materials', 'textures', 'images', 'animations', 'skeletons'].map(added),
      [1, 1, 1, 1, 1, 2],
    );
    assert.equal(loadObject(file).children.length, 2);
    for (const copy of loadObject(file).children) assertSameModel(copy, loadObject(first.content));
  });

  test('a .gltf with linked files, with or without a BOM, gives the tables of its GLB', async () => {
    const files = await gltfFilesOf(flag().gltf);
    const { content } = await importOf(flag());
    for (const text of [files['flag.gltf'], `\ufeff${files['flag.gltf']}`]) {
      const linked = (await imported({ ...files, 'flag.gltf': text })).content;
      for (const table of ['geometries', 'images', 'animations']) assert.deepEqual(linked[table], content[table]);
    }
  });

  test('Draco, meshopt and quantized meshes keep their shape', async () => {
    const expected = await loadGlb(await glbOf(flag().gltf));
    for (const Compression of [KHRDracoMeshCompression, EXTMeshoptCompression]) {
      const model = flag();
      model.gltf.createExtension(Compression).setRequired(true);
      const bytes = await glbOf(model.gltf);
      assert.ok(bytes.includes(`"extensions":{"${Compression.EXTENSION_NAME}"`));
      const corners = cornersOf(loadObject((await imported({ 'flag.glb': bytes })).content), 'Wave', 0.5);
      assertNear(
        corners.sort((a, b) => a - b),
        cornersOf(expected, 'Wave', 0.5).sort((a, b) => a - b),
        1e-3,
      );
    }
    const model = flag();
    model.gltf.createExtension(KHRMeshQuantization).setRequired(true);
    model.primitive.setAttribute(
      'POSITION',
      model.data('VEC3', [0, 0, 0, 127, 0, 0, 127, -127, 0, 0, -127, 0], Int8Array).setNormalized(true),
    );
    const { position } = (await importOf(model)).content.geometries[0].data.attributes;
    assert.deepEqual([position.type, position.array], ['Float32Array', [0, 0, 0, 1, 0, 0, 1, -1, 0, 0, -1, 0]]);
  });

  test('KTX2 becomes PNG the right way up, and WebP keeps its bytes', async () => {
    for (const bytes of Object.values(KTX2)) {
      const model = flag(bytes, 'image/ktx2');
      model.gltf.createExtension(KHRTextureBasisu).setRequired(true);
      const pixels = pixelsOf(bytesOfUri((await importOf(model)).content.images[0].url));
      assert.equal(pixels.length, 8 * 8 * 4);
      assert.deepEqual(
        [...pixels.slice(0, 4), ...pixels.slice(-4)].map((byte) => Math.round(byte / 255)),
        [1, 0, 0, 1, 0, 0, 1, 1],
      );
    }
    const model = flag(WEBP, 'image/webp');
    model.gltf.createExtension(EXTTextureWebP).setRequired(true);
    assert.equal((await importOf(model)).content.images[0].url, uriOf(WEBP, 'image/webp'));
  });

  test('a damaged image is a warning, and its slot is empty', async () => {
    for (const image of [Buffer.from('no picture'), KTX2.ETC1S.subarray(0, 90)]) {
      const { content, warnings } = await importOf(flag(image));
      assert.match(warnings.join(), /"Stripes", is left out\. It is damaged/);
      assert.equal(drawnIn(loadObject(content))[0].material.map, null);
    }
  });

  test('instances, a light, a scale of zero and a high index of refraction survive', async () => {
    const { gltf, data, node, material } = flag();
    const instances = gltf
      .createExtension(EXTMeshGPUInstancing)
      .createInstancedMesh()
      .setAttribute('TRANSLATION', data('VEC3', [0, 0, 0, 5, 0, 0]));
    const plain = gltf
      .createPrimitive()
      .setMaterial(material)
      .setAttribute('POSITION', data('VEC3', [0, 0, 0, 1, 0, 0, 0, 1, 0]));
    const row = gltf.createNode('Row').setMesh(gltf.createMesh().addPrimitive(plain)).setScale([1, 0, 2]);
    const lamp = gltf.createNode('Lamp').setTranslation([1, 2, 3]).setRotation([0, 1, 0, 0]);
    lamp.setExtension('KHR_lights_punctual', gltf.createExtension(KHRLightsPunctual).createLight().setType('spot'));
    node.addChild(row.setExtension('EXT_mesh_gpu_instancing', instances)).addChild(lamp);
    material.setExtension('KHR_materials_ior', gltf.createExtension(KHRMaterialsIOR).createIOR().setIOR(2.42));
    const model = loadObject((await importOf({ gltf })).content);
    assertSameModel(model, await loadGlb(await glbOf(gltf)));
    assertNear(model.getObjectByName('Lamp').target.getWorldPosition(new Vector3()).toArray(), [1, 2, 4]);
    assertNear([model.getObjectByName('Row').material.ior], [2.42]);
  });

  test('a specular-glossiness material keeps its diffuse color, and other scenes are left out with a warning', async () => {
    const { gltf, primitive } = flag();
    const glossy = gltf
      .createExtension(KHRMaterialsPBRSpecularGlossiness)
      .setRequired(true)
      .createPBRSpecularGlossiness();
    primitive.setMaterial(
      gltf
        .createMaterial()
        .setExtension(glossy.extensionName, glossy.setDiffuseFactor([0, 1, 0, 1]).setGlossinessFactor(0.75)),
    );
    gltf.createScene().addChild(gltf.createNode('Elsewhere'));
    const files = await gltfFilesOf(gltf);
    const json = JSON.parse(files['flag.gltf']);
    delete json.materials[1].pbrMetallicRoughness;
    const { content, warnings } = await imported({ ...files, 'flag.gltf': JSON.stringify(json) });
    assert.deepEqual([content.materials[0].color, content.materials[0].roughness], [0x00ff00, 0.25]);
    assert.equal(loadObject(content).getObjectByName('Elsewhere'), undefined);
    assert.match(warnings.join('\n'), /^It has 2 scenes.*\nIts specular-glossiness.*$/);
  });

  test('a scene and a material variant can be chosen, and a warning lists those that were not', async () => {
    const files = { 'sofa.glb': await sofaGlb() };
    const chosen = async (options) => {
      const { content, warnings } = await imported(files, options);
      return [colorsIn(loadObject(content)), ...warnings];
    };
    assert.deepEqual(await chosen({}), [
      { Seat: 'ffffff', Legs: '000000' },
      'It has 3 scenes, and only the default one is imported. They are "Stool", "Sofa", "#2".',
      'Its default materials are imported, and not its material variants: "Red", "Blue".',
    ]);
    assert.deepEqual(await chosen({ scene: 'Sofa', variant: 'Blue' }), [{ Seat: '0000ff', Legs: '000000' }]);
    assert.deepEqual(await chosen({ scene: 'Stool', variant: 'Red' }), [{ Top: 'ff0000' }]);
    assert.deepEqual(await chosen({ scene: '#2', variant: '' }), [{ Spare: '000000' }]);
    await assert.rejects(chosen({ variant: 'Green' }), {
      message: 'sofa.glb was not imported. It has no material variant "Green". Choose one of "Red", "Blue".',
    });
  });

  test('every 32-bit float is written with the fewest digits that give it back', () => {
    const digitsOf = (value) => value.toExponential().replace(/e.*|\D/g, '').length;
    const floats = fc.oneof(
      fc.float({ noNaN: true, noDefaultInfinity: true }),
      fc.integer().map((whole) => Math.fround(whole / 1e4)),
    );
    const property = fc.property(floats, (float) => {
      fc.pre(Math.abs(float) > 1e-37);
      const short = shortestFloat32(float);
      assert.equal(Math.fround(short), float);
      if (digitsOf(short) > 1) assert.notEqual(Math.fround(float.toPrecision(digitsOf(short) - 1)), float);
    });
    fc.assert(property, { seed: 7, numRuns: 20_000 });
    assert.deepEqual([0.26, -0, NaN, Infinity].map(shortestFloat32), [0.26, 0, 0, 0]);
  });
});
