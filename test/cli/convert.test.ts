import { KHRDracoMeshCompression, KHRTextureBasisu } from '@gltf-transform/extensions';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { longTest } from '../support/long';
import { entity, group, mesh, pretty, scene, world } from '../support/scenes';
import { loadGlb, loadObject } from '../unit/converting';
import { colorsIn, sofaGlb } from '../unit/gltf-choices';
import { flag, glbOf, KTX2, MTL, OBJ, STL } from '../unit/model-files';
import { assertExit, folderWith, linesOf } from './shell';

const jsonInGlb = (bytes) => JSON.parse(bytes.toString('utf8', 20, 20 + bytes.readUInt32LE(12)));
const namesInGlb = (bytes) => jsonInGlb(bytes).nodes.map(({ name }) => name);

suite('import and export', () => {
  test('import makes a scene that passes check, the same each time, and warns on stderr', async () => {
    const { run, json, text } = folderWith({ 'the parts/tile.obj': OBJ, 'the parts/tile.mtl': MTL, 'empty.json': '' });
    const stderr = 'the parts/tile.obj: warning: red glaze.png was not found, so that texture is left out.\n';
    for (const output of ['new.json', 'empty.json']) {
      assert.deepEqual(await run('import', 'the parts/tile.obj', '-o', output), { code: 0, stdout: '', stderr });
    }
    const { type, children } = json('new.json').object;
    assert.deepEqual(
      [type, children.map(({ name }) => name), text('empty.json')],
      ['Scene', ['tile'], text('new.json')],
    );
    assert.match((await run('check', 'new.json')).stdout, / 0 error\(s\), 0 warning\(s\)/);
  });

  test("import adds to a scene in the scene's own style, keeps its every line, and shares what it has already", async () => {
    const before = pretty(scene([mesh('Crate')]))
      .replaceAll('\n', '\r\n')
      .replace('"width": 1,', '"width": 1.000,');
    const { run, json, text } = folderWith({ 'scene.json': before, 'wedge.stl': STL });
    for (let i = 0; i < 2; i++) assertExit(await run('import', 'wedge.stl', '--output=scene.json'), 0);
    assert.deepEqual(
      json('scene.json').object.children.map(({ name }) => name),
      ['Crate', 'wedge', 'wedge 2'],
    );
    assert.equal(json('scene.json').geometries.length, scene([]).geometries.length + 1);
    assert.doesNotMatch(text('scene.json'), /[^\r]\n/);
    const kept = linesOf(before);
    for (const line of linesOf(text('scene.json'))) if (line === kept[0]) kept.shift();
    assert.deepEqual(kept, []);
  });

  test('import takes the scene and the material variant that are named, and two variants stay apart in one scene', async () => {
    const { run, json, at } = folderWith({ 'sofa.glb': await sofaGlb(), 'wedge.stl': STL });
    const importing = (...flags) => run('import', 'sofa.glb', '--scene=Stool', ...flags);
    for (const variant of ['Red', 'Blue']) assertExit(await importing('--variant', variant, '-o', 'scene.json'), 0);
    assert.deepEqual(loadObject(json('scene.json')).children.map(colorsIn), [{ Top: 'ff0000' }, { Top: '0000ff' }]);
    assert.match((await run('check', 'scene.json')).stdout, / 0 error\(s\), 0 warning\(s\)/);
    assert.deepEqual(await importing('--variant=Blue', '-o', 'blue.glb'), { code: 0, stdout: '', stderr: '' });
    assert.deepEqual(colorsIn(await loadGlb(fs.readFileSync(at('blue.glb')))), { Top: '0000ff' });
    assert.match((await importing('--link', '-o', 'scene.json')).stderr, /--scene cannot be used with --link/);
    assert.match((await run('import', 'wedge.stl', '--variant=Red', '-o', 'scene.json')).stderr, /for a glTF file/);
  });

  test('import converts a model with Draco and KTX2 to a plain GLB', async () => {
    const { gltf } = flag(KTX2.ETC1S, 'image/ktx2');
    for (const Extension of [KHRDracoMeshCompression, KHRTextureBasisu])
      gltf.createExtension(Extension).setRequired(true);
    const { run, bytes } = folderWith({ 'packed.glb': await glbOf(gltf) });
    assert.deepEqual(await run('import', 'packed.glb', '-o', 'plain.GLB'), { code: 0, stdout: '', stderr: '' });
    const { extensionsUsed, images, skins, animations } = jsonInGlb(bytes('plain.GLB'));
    assert.deepEqual(
      [extensionsUsed, images[0].mimeType, skins.length, animations[0].name],
      [undefined, 'image/png', 1, 'Wave'],
    );
  });

  test('export writes a scene, chosen nodes or a world, and replaces an earlier GLB', async () => {
    const { run, bytes } = folderWith({
      'scene.json': scene([
        group('Shelf', [mesh('Jar'), mesh('Tin')]),
        mesh('Stool'),
        mesh('Ghost', [0, 0, 0], { visible: false }),
      ]),
      'levels/yard.world.json': world([entity('Goal', [0, 0, 0], { modelRef: 'flag.glb' })]),
      'levels/flag.glb': await glbOf(flag().gltf),
    });
    const stderr = 'scene.json: warning: Hidden nodes are left out: "Ghost".\n';
    assert.deepEqual(await run('export', 'scene.json', '-o', 'out.glb'), { code: 0, stdout: '', stderr });
    assert.deepEqual(namesInGlb(bytes('out.glb')), ['Shelf', 'Jar', 'Tin', 'Stool']);
    assertExit(await run('export', 'scene.json', '-o', 'out.glb', '--node', 'Tin', '--node=id-Ghost'), 0);
    assert.deepEqual(namesInGlb(bytes('out.glb')), ['Tin', 'Ghost']);
    assertExit(await run('export', 'levels/yard.world.json', '-o', 'out.glb'), 0);
    assert.ok(namesInGlb(bytes('out.glb')).includes('Flag'));
  });

  longTest('a mistake changes no file, and says what is wrong', async () => {
    const folder = folderWith({
      'scene.json': scene([mesh('Crate')]),
      'scene.glb': pretty(scene([mesh('Crate')])),
      'yard.world.json': world([]),
      'package.json': { name: 'mine' },
      'broken.json': '{"object": ',
      'wedge.stl': STL,
      'cut.stl': STL.slice(0, 80),
      'flag.glb': await glbOf(flag().gltf),
      'folder.glb/a.txt': '',
    });
    fs.linkSync(folder.at('flag.glb'), folder.at('alias.glb'));
    const before = folder.fingerprint();
    for (const [line, code, message] of [
      ['import wedge.stl', 2, /-o takes a file name that ends in \.json, \.tpz or \.glb/],
      ['import wedge.stl cut.stl -o new.json', 2, /Name one model/],
      ['export scene.json -o new.gltf', 2, /ends in \.glb/],
      ['export scene.json -o new.glb --node=', 2, /--node takes/],
      ['import gone.stl -o new.json', 1, /gone\.stl was not found/],
      ['import cut.stl -o scene.json', 1, /cut\.stl was not imported\. .*cut off/],
      ['import wedge.stl -o package.json', 1, /package\.json: .*not a three\.js scene/],
      ['import wedge.stl -o broken.json', 1, /broken\.json:1:/],
      ['import wedge.stl -o yard.world.json', 1, /A world links to its models/],
      ['import wedge.stl -o new.world.json', 1, /A world links to its models/],
      ['import wedge.stl -o scene.glb', 1, /not a GLB, so it was not replaced/],
      ['import wedge.stl -o nowhere/new.json', 1, /Its folder does not exist/],
      ['import scene.json -o ./scene.json', 1, /This is the input file/],
      ['import flag.glb -o alias.glb', 1, /This is the input file/],
      ['export scene.glb -o scene.glb', 1, /This is the input file/],
      ['export scene.json -o folder.glb', 1, /This is a folder/],
      ['export scene.json -o new.glb --node crate', 1, /Did you mean "Crate"/],
    ]) {
      const result = await folder.run(...line.split(' '));
      assertExit(result, code);
      assert.match(result.stderr, message, line);
    }
    assert.deepEqual(folder.fingerprint(), before);
  });
});
