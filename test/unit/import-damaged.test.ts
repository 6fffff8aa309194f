import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import assert from 'node:assert/strict';
import { UserError } from '../../core/errors';
import { MODEL_EXTENSIONS } from '../../core/model/files/asset-kinds';
import { mesh, pretty, scene } from '../support/scenes';
import { imported } from './converting';
import { binaryStl, COLLADA, FBX, flag, glbOf, gltfFilesOf, OBJ, ply, STL } from './model-files';

async function assertRefused(files, reason) {
  const [name] = Object.keys(files);
  const check = (error) => {
    assert.ok(error instanceof UserError, error.stack);
    assert.ok(error.message.startsWith(`${name} was not imported. `), error.message);
    assert.match(error.message, reason);
    return true;
  };
  await assert.rejects(imported(files), check, name);
}

suite('importing a damaged model', () => {
  test('an empty file, or one of another kind, is refused in every format', async () => {
    const noise = Buffer.from(Array.from({ length: 300 }, (_, i) => (i * 89 + 7) % 256));
    await assertRefused({ 'a.obj': ' \n' }, /The file is empty/);
    for (const extension of MODEL_EXTENSIONS)
      await assertRefused({ [`a.${extension}`]: noise }, /is not|no model|damaged|invisible/);
  });

  test('a file that is cut off says so', async () => {
    const cut = (content, lost) => content.slice(0, -lost);
    const files = await gltfFilesOf(flag().gltf);
    for (const model of [
      { 'a.glb': cut(await glbOf(flag().gltf), 9) },
      { 'a.gltf': cut(files['flag.gltf'], 1) },
      { ...files, 'flag.bin': cut(files['flag.bin'], 9) },
      { 'a.obj': cut(OBJ, 7) },
      { 'a.stl': cut(STL, 15) },
      { 'a.stl': cut(binaryStl('solid'), 9) },
      { 'a.ply': cut(ply(), 4) },
      { 'a.ply': cut(ply(3, 'binary_little_endian'), 2) },
      { 'a.dae': cut(COLLADA, 30) },
      { 'a.fbx': cut(FBX, 30) },
      { 'a.fbx': Buffer.from('Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\0\x10\0\0', 'latin1') },
    ]) {
      await assertRefused(model, /cut off/);
    }
  });

  test('a wrong number is reported with its line', async () => {
    await assertRefused(
      { 'a.obj': OBJ.replace('v 1.5 0 0', 'v 1,500 0 0') },
      /Line 5: "1,500" is not a number\. .* decimal points/,
    );
    await assertRefused({ 'a.obj': OBJ.replace('4/2/1', '9/2/1') }, /Line 15: It uses vertex 9, and has 4/);
    await assertRefused({ 'a.stl': STL.replace('1.5', '1.5mm') }, /Line 5: "1.5mm" is not a number/);
    await assertRefused({ 'a.ply': ply().replace('1.5', 'x') }, /Line 14: "x" is not a number/);
    await assertRefused(
      { 'a.ply': ply().replace('element face', '\x1b[0melement face') },
      /Line 10: .* control character/,
    );
    await assertRefused({ 'a.ply': ply().replace('vertex_indices', 'corners') }, /no "vertex_indices"/);
    await assertRefused({ 'a.dae': COLLADA.replace('0 0 200', '0 0 2OO') }, /Line 13: "2OO" is not a number/);
    await assertRefused(
      { 'a.ply': ply().replace('3 0 1 2', '3 0 1 7') },
      /faces that use vertices which are not there/,
    );
  });

  test('a glTF with missing, damaged or looping parts is refused, and never hangs', async () => {
    const { gltf } = flag();
    const files = await gltfFilesOf(gltf);
    await assertRefused({ 'flag.gltf': files['flag.gltf'] }, /Its data file flag\.bin was not found/);
    await assertRefused({ 'a.gltf': '{"asset":{"version":"1.0"}}' }, /It is glTF 1\.0\. Export it as glTF 2/);
    await assertRefused(
      { ...files, 'flag.gltf': files['flag.gltf'].replace('SCALAR', 'scalar') },
      /Accessor \d+ has .*"scalar"/,
    );
    const loop = { asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ children: [1] }, { children: [0] }] };
    await assertRefused({ 'a.gltf': JSON.stringify(loop) }, /is inside itself/);
    gltf.createExtension(KHRDracoMeshCompression).setRequired(true);
    const draco = await glbOf(gltf);
    await assertRefused(
      { 'a.glb': draco.fill(0xff, draco.indexOf('DRACO'), draco.indexOf('DRACO') + 20) },
      /Draco-compressed mesh is damaged/,
    );
  });

  test('what is no model is called by its name', async () => {
    await assertRefused({ 'yard.tpz': 'PK\x03\x04' }, /archive is damaged or cut off/);
    await assertRefused({ 'yard.json': 'PK\x03\x04 scene.json' }, /archive is damaged or cut off/);
    await assertRefused({ 'kit.zip': 'PK\x03\x04 kit.obj' }, /It is a zip archive\. Unpack it/);
    await assertRefused({ 'a.glb': 'version https://git-lfs.github.com/spec/v1\n' }, /git lfs pull/);
    await assertRefused({ 'a.blend': 'BLENDER' }, /\.glb, \.gltf, \.obj/);
    await assertRefused({ 'package.json': '{"name":"a"}' }, /not three\.js Object JSON/);
    await assertRefused({ 'a.json': pretty(scene([])) }, /It holds no model/);
    await assertRefused(
      { 'a.json': pretty(scene([mesh('Lid', [0, 0, 0], { geometry: 'gone' })])) },
      /"Lid" uses the geometry "gone"/,
    );
  });
});
