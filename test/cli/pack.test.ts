import { unzipSync } from 'fflate';
import assert from 'node:assert/strict';
import { PNG } from 'pngjs';
import { gltfJsonOf } from '../../core/model/world-format/model-bounds';
import { factsOf, isWholeGlb } from '../../features/packs/model/model-facts';
import { longTest } from '../support/long';
import { kitFiles, starterFile, zipOf } from '../support/packs';
import { flag, gltfFilesOf, RED_PNG } from '../unit/model-files';
import { assertExit, folderWith } from './shell';

const build = (folder, ...more) => folder.run('pack', 'build', 'My Kit é', '-o', 'kit.zip', ...more);
const inKit = (files) => Object.fromEntries(Object.entries(files).map(([name, each]) => [`My Kit é/${name}`, each]));
const manifestIn = (files) => JSON.parse(Buffer.from(files['manifest.json']).toString());

suite('scenewright pack', () => {
  test('build measures, converts, simplifies and credits what a folder holds, and check accepts the result', async () => {
    const flagFiles = Object.entries(await gltfFilesOf(flag().gltf)).map(([name, each]) => [`flags/${name}`, each]);
    const folder = folderWith(
      inKit({
        'manifest.json': { license: 'MIT', items: [{ file: 'door.glb', name: 'Gate', license: 'CC0-1.0' }] },
        'door.glb': starterFile('assets/door/door.glb'),
        'door.lod1.glb': starterFile('assets/door/door.lod1.glb'),
        'pots/tall_vase.glb': starterFile('assets/vase/vase.glb'),
        'red.png': RED_PNG,
        ...Object.fromEntries(flagFiles),
      }),
    );
    assertExit(await build(folder, '--thumb-size', '0'), 0);
    const files = unzipSync(folder.bytes('kit.zip'));
    const { id, items } = manifestIn(files);
    const [gate, converted, vase, red, ...others] = items;
    assert.deepEqual([id, red.kind, others], ['my-kit-e', 'texture', []]);
    assert.deepEqual(Buffer.from(files[gate.file]), starterFile('assets/door/door.glb'));
    assert.deepEqual(
      [gate.tris, gate.box.slice(0, 2), gate.behavior.closeClip, gate.lods],
      [1260, [-0.76, 0], 'close', [{ file: 'door.lod1.glb', ratio: 0.33 }]],
    );
    assert.ok(isWholeGlb(files[converted.file]) && gltfJsonOf(files[converted.file]).images.length);
    assert.deepEqual([vase.name, vase.tags, vase.lods.map(({ ratio }) => ratio)], ['Tall vase', ['pots'], [0.5, 0.2]]);
    const level = files['assets/tall-vase/tall-vase.lod2.glb'];
    assert.ok(factsOf(level).triangles < 0.21 * vase.tris && level.length < 0.4 * vase.size);
    assert.deepEqual(gltfJsonOf(level).nodes, gltfJsonOf(files[vase.file]).nodes);
    assert.match(Buffer.from(files['CREDITS.md']).toString(), /\| Gate \| .*CC0-1.0[^]*\| Tall vase \| .*MIT/);
    assert.match((await folder.run('check', 'kit.zip')).stdout, /0 error\(s\), 0 warning\(s\)/);
  });

  test('build finds the manifest, credits, pictures and levels whatever the case of their names', async () => {
    const [cover, thumb] = [starterFile('cover.png'), starterFile('assets/door/thumb.png')];
    const folder = folderWith(
      inKit({
        'manifest.JSON': { id: 'mine', license: 'MIT', items: [{ file: 'door.glb', name: 'Gate' }] },
        'Item.Json': { author: 'The Joinery' },
        'Credits.MD': 'Thanks to the mill.\n',
        'Cover.PNG': cover,
        'Door.GLB': starterFile('assets/door/door.glb'),
        'door.LOD1.glb': starterFile('assets/door/door.lod1.glb'),
        'DOOR.Thumb.PNG': thumb,
      }),
    );
    assertExit(await build(folder, '--thumb-size', '0'), 0);
    const files = unzipSync(folder.bytes('kit.zip'));
    const {
      id,
      items: [gate, ...others],
    } = manifestIn(files);
    assert.deepEqual([id, gate.name, gate.author, gate.lods.length, others], ['mine', 'Gate', 'The Joinery', 1, []]);
    assert.deepEqual(
      [files['cover.png'], files[gate.thumb]].map((each) => Buffer.from(each)),
      [cover, thumb],
    );
    assert.match(Buffer.from(files['CREDITS.md']).toString(), /Thanks to the mill/);
  });

  test('build writes nothing for a wrong clip or a damaged model, and replaces only a pack', async () => {
    const door = starterFile('assets/door/door.glb');
    const behaving = { license: 'MIT', items: [{ file: 'a.glb', behavior: { type: 'door', clip: 'swing' } }] };
    const cases = [
      [inKit({ 'a.glb': door, 'manifest.json': behaving }), /names the clip "swing"[^]*kit.zip was not written/],
      [inKit({ 'a.glb': door.subarray(0, 999) }), /a.glb was not imported/],
      [inKit({ 'a.glb': door, 'CREDITS.md': Buffer.from('Merci à tous', 'latin1') }), /CREDITS.md: .*Save it as UTF-8/],
      [inKit({ 'manifest.json': behaving }), /lists "a.glb", which is not in the folder/],
      [{ ...inKit({ 'a.glb': door }), 'kit.zip': zipOf({ 'thesis.txt': 'x' }) }, /not a pack, so it was not replaced/],
    ];
    for (const [files, message] of cases) {
      const folder = folderWith(files);
      const before = folder.fingerprint();
      const result = await build(folder, '--thumb-size=0');
      assertExit(result, 1);
      assert.match(result.stderr, message);
      assert.deepEqual(folder.fingerprint(), before);
    }
  });

  longTest('a thumbnail shows the model in its colors, on a clear background', async () => {
    const folder = folderWith(inKit({ 'crate.glb': starterFile('assets/crate/crate.glb') }));
    const result = await build(folder, '--thumb-size', '32');
    assertExit(result, 0);
    const files = unzipSync(folder.bytes('kit.zip'));
    const { data, width } = PNG.sync.read(
      Buffer.from(files[manifestIn(files).items[0].thumb] ?? assert.fail(result.stderr)),
    );
    const [red, , blue, alpha] = data.subarray(4 * (32 * 16 + 16));
    assert.deepEqual([width, data[3], alpha, red > blue + 20], [32, 0, 255, true]);
  });

  test("check takes a pack's folder, and names the line of a fault", async () => {
    const files = kitFiles();
    delete files['assets/door/door.lod1.glb'];
    const folder = folderWith({ ...inKit(files), 'cut.zip': zipOf(files).subarray(0, 99) });
    const result = await folder.run('check', 'My Kit é', 'cut.zip');
    assertExit(result, 1);
    const line =
      folder
        .text('My Kit é/manifest.json')
        .split('\n')
        .findIndex((text) => text.includes('door.lod1.glb')) + 1;
    assert.match(
      result.stdout,
      new RegExp(`manifest.json:${line}:\\d+: error: lods\\[0\\].file of "Door" names .* not found`),
    );
    assert.match(result.stdout, /cut.zip:1:1: error: It is not a zip archive/);
  });
});
