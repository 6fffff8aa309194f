import { NodeIO } from '@gltf-transform/core';
import { EXTMeshoptCompression } from '@gltf-transform/extensions';
import { MeshoptDecoder } from 'meshoptimizer';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { withFileName } from '../../core/model/formats/file-name';
import { copyModel, copyTexture } from '../../core/model/formats/project-copies';
import { findProject } from '../../core/model/world-format/project';
import { assetsBeside, writableAssetsBeside } from '../../core/node/disk-assets';
import { relocate, relocateContent } from '../../core/node/relocate';
import { copyPackFile } from '../../features/packs/model/pack-copies';
import { folderWith } from '../cli/shell';
import { entity, group, pretty, scene, world } from '../support/scenes';
import { assertSameModel, loadGlb, validator } from './converting';
import { check, instanceOf, open, prefab, prefabChild } from './documents';
import { flag, glbOf, gltfFilesOf, RED_PNG } from './model-files';

const moveIn = ({ at }, from, to) => ({ from: assetsBeside(at(from)), to: writableAssetsBeside(at(to)) });
const moved = async (folder, from, to) => Buffer.from(await relocate(folder.bytes(from), moveIn(folder, from, to)));
const filesIn = ({ at }, name) =>
  fs
    .readdirSync(at(name), { recursive: true })
    .filter((each) => each.includes('.'))
    .map((each) => each.replaceAll('\\', '/'))
    .sort();

suite('A scene that is written elsewhere', () => {
  const linking = (up) =>
    scene(
      [
        group('Tree', [], { threeppAsset: { path: `${up}tree.glb` }, userData: { script: `${up}sway.py` } }),
        group('Bell', [], { userData: { sound: 'loop=1', soundFile: `${up}my audio/a=b;é.FLAC` } }),
        group('Arm', [], { userData: { urdf: `${up}arm.urdf`, assetSource: `${up}arm.urdf` } }),
        group('Fox', [], { threeppAsset: { path: `${up}yard.tpz|assets/fox.glb` } }),
        group('Inline', [], { userData: { script: `${up}old.py`, scriptSource: 'pass', note: 'a.png' } }),
        group('Far', [], {
          userData: { script: '/opt/far.py' },
          threeppAsset: { path: 'https://example.invalid/a.glb' },
        }),
      ],
      {
        images: [{ uuid: 'sky', url: [`${up}a.png`, `${up}b.png`] }],
        geometries: [
          {
            uuid: 'rock',
            data: { attributes: { position: { url: `${up}rock.bin` }, normal: { url: `${up}rock.bin` } } },
          },
        ],
      },
    );

  test('has every relative link rebased, and no other byte changed', async () => {
    const folder = folderWith({ 'a.scene.json': linking('') });
    assert.equal((await moved(folder, 'a.scene.json', 'out/b.scene.json')).toString(), pretty(linking('../')));
    assert.deepEqual(await relocateContent(linking(''), moveIn(folder, 'in/a', 'b')), linking('in/'));
    assert.deepEqual(await moved(folder, 'a.scene.json', 'b.scene.json'), folder.bytes('a.scene.json'));
  });

  test('keeps a link that only its new folder can satisfy', async () => {
    const content = scene([group('Crate', [], { userData: { script: 'spin.py' } })]);
    const folder = folderWith({ 'tmp/old.json': content, 'levels/spin.py': '' });
    assert.equal((await moved(folder, 'tmp/old.json', 'levels/scene.json')).toString(), pretty(content));
  });
});

suite('A world that is written elsewhere', () => {
  const terrain = { width: 2, depth: 2, cellSize: 1, origin: [0, 0, 0], heights: [0, 0, 0, 0] };
  const layer = { id: 'grass', textureRef: 'assets/textures/grass.png', weights: [1, 1, 1, 1], tileScale: 1 };
  const FLAG = { modelRef: 'assets/models/flag.glb' };
  const project = async (more = {}) =>
    folderWith({
      'game/assets/worlds/a.world.json': world(
        [
          entity('Flag', [0, 0, 0], { ...FLAG, userData: { script: 'wave.py' } }),
          entity('Camp', [0, 0, 0], instanceOf('camp')),
        ],
        { terrain: { ...terrain, layers: [layer] } },
      ),
      'game/assets/worlds/wave.py': '',
      'game/assets/models/flag.glb': await glbOf(flag().gltf),
      'game/assets/models/flag.glb.credit.json': { pack: 'p', item: 'i' },
      'game/assets/textures/grass.png': RED_PNG,
      'game/assets/prefabs/camp.prefab.json': prefab('camp', [prefabChild('a', [0, 0, 0], instanceOf('pole'))]),
      'game/assets/prefabs/pole.prefab.json': prefab('pole', [prefabChild('a', [0, 0, 0], FLAG)]),
      ...more,
    });

  /** It must have no problem there. */
  async function arrivedAt(folder, to) {
    const bytes = await moved(folder, 'game/assets/worlds/a.world.json', to);
    const problems = await check(open(bytes), assetsBeside(folder.at(to)));
    assert.deepEqual(
      problems.map(({ message }) => message),
      [],
    );
    const { entities, terrain } = JSON.parse(bytes.toString());
    return [entities[0].modelRef, terrain.layers[0].textureRef, entities[1].prefabRef, entities[0].userData.script];
  }

  test('in its own project keeps its refs, and its scripts are rebased', async () => {
    const folder = await project({ 'game/editor.project.json': {} });
    assert.deepEqual(await arrivedAt(folder, 'game/b.world.json'), [
      FLAG.modelRef,
      layer.textureRef,
      'camp',
      'assets/worlds/wave.py',
    ]);
  });

  test('outside any project leads back to its models, and has its prefabs copied once', async () => {
    const folder = await project();
    for (const name of ['out/b.world.json', 'out/c.world.json']) {
      assert.deepEqual((await arrivedAt(folder, name)).slice(0, 3), [
        `../game/${FLAG.modelRef}`,
        `../game/${layer.textureRef}`,
        'camp',
      ]);
    }
    assert.deepEqual(filesIn(folder, 'out'), ['assets/prefabs/camp.prefab.json', 'assets/prefabs/pole.prefab.json']);
  });

  test('in another project gets copies where Bloom finds them, and takes the place of nothing there', async () => {
    const folder = await project({
      'other/editor.project.json': { modelsDir: 'art', prefabsDir: 'kits' },
      'other/art/Flag.glb': 'another model',
      'other/kits/theirs.prefab.json': prefab('pole', [prefabChild('b')]),
    });
    assert.deepEqual((await arrivedAt(folder, 'other/b.world.json')).slice(0, 3), [
      'art/flag-2.glb',
      layer.textureRef,
      'camp',
    ]);
    assert.equal(folder.json('other/kits/camp.prefab.json').children[0].prefabRef, 'pole_2');
    assert.equal(folder.json('other/kits/pole_2.prefab.json').children[0].modelRef, 'art/flag-2.glb');
    assert.deepEqual(filesIn(folder, 'other/art'), ['Flag.glb', 'flag-2.glb', 'flag-2.glb.credit.json']);
    assert.equal(folder.text('other/art/Flag.glb'), 'another model');
  });

  test('takes its new name where it only had that of its file, and a prefab never keeps the id of another', async () => {
    const folder = folderWith({ 'assets/prefabs/any.prefab.json': prefab('gate', []) });
    const namesAfter = async (content, from, to) => {
      const bytes = await withFileName(
        Buffer.from(pretty(content)),
        from,
        to,
        assetsBeside(folder.at(`assets/prefabs/${to}`)),
      );
      const { name, id } = JSON.parse(Buffer.from(bytes).toString());
      return [name, id];
    };
    const untitled = world([], { name: 'Untitled-1', id: 'untitled_1' });
    assert.deepEqual(await namesAfter(untitled, 'Untitled-1.world.json', 'Green Valley.world.json'), [
      'Green Valley',
      'green_valley',
    ]);
    assert.deepEqual(await namesAfter(world([]), 'level1.world.json', 'level2.world.json'), ['Yard', 'yard']);
    assert.deepEqual(
      await namesAfter({ ...prefab('pen', []), name: 'Sheep Pen' }, 'x.prefab.json', 'gate.prefab.json'),
      ['Sheep Pen', 'gate_2'],
    );
  });
});

suite('A file that is copied into a project', () => {
  async function copied(copy, files, name) {
    const folder = folderWith({
      'game/editor.project.json': {},
      ...Object.fromEntries(Object.entries(files).map(([each, bytes]) => [`downloads/${each}`, bytes])),
    });
    const assets = writableAssetsBeside(folder.at('game/a.world.json'));
    const once = async () => copy(assets, `../downloads/${name}`, { project: await findProject(assets), assets });
    const { ref, isNew } = await once();
    assert.deepEqual([isNew, await once()], [true, { ref, isNew: false }]);
    return { ref, bytes: folder.bytes(`game/${ref}`) };
  }

  test('lies directly in its folder, with a lower-case extension and its own bytes', async () => {
    const glb = await glbOf(flag().gltf);
    assert.deepEqual(await copied(copyModel, { 'Flag.GLB': glb }, 'Flag.GLB'), {
      ref: 'assets/models/Flag.glb',
      bytes: glb,
    });
    assert.equal((await copied(copyTexture, { 'grass.PNG': RED_PNG }, 'grass.PNG')).ref, 'assets/textures/grass.png');
  });

  test("takes no name that differs only in case, or that has another file's credit, from a pack or from a folder", async () => {
    const packRef = { pack: 'kit', item: 'moss', license: 'MIT' };
    const routes = [
      (into) => copyPackFile(into, 'assets/textures/', packRef, 'png', RED_PNG),
      (into) => copyTexture(into.assets, '../downloads/kit_moss.png', into),
    ];
    const other = { pack: 'kit', item: 'Moss!', license: 'CC-BY-4.0' };
    const obstacles = [
      { 'Kit_Moss.PNG': 'mine' },
      { 'kit_moss.png': 'mine' },
      { 'kit_moss.png.credit.json': other },
      { 'kit_moss.png.Credit.JSON': other },
      { 'kit_moss.png': RED_PNG, 'kit_moss.png.credit.json': other },
    ];
    for (const [route, files] of routes.flatMap((each) => obstacles.map((taken) => [each, taken]))) {
      const there = Object.entries(files).map(([name, content]) => [`game/assets/textures/${name}`, content]);
      const folder = folderWith({
        'downloads/kit_moss.png': RED_PNG,
        'downloads/kit_moss.png.credit.json': packRef,
        ...Object.fromEntries(there),
      });
      const kept = () => there.map(([name]) => folder.bytes(name));
      const [before, assets] = [kept(), writableAssetsBeside(folder.at('game/a.world.json'))];
      const [into, ref] = [{ project: await findProject(assets), assets }, 'assets/textures/kit_moss-2.png'];
      assert.deepEqual(
        [await route(into), await route(into)],
        [
          { ref, isNew: true },
          { ref, isNew: false },
        ],
      );
      assert.equal(JSON.parse(folder.bytes(`game/${ref}.credit.json`).toString()).license, 'MIT');
      assert.deepEqual(kept(), before);
    }
  });

  test('does not inherit the credit of a file that was deleted', async () => {
    const files = { 'grass.png': RED_PNG, '../game/assets/textures/grass.png.credit.json': { pack: 'a', item: 'b' } };
    assert.equal((await copied(copyTexture, files, 'grass.png')).ref, 'assets/textures/grass-2.png');
  });

  test('becomes one valid GLB, if it is a model that needs other files', async () => {
    const whole = await glbOf(flag().gltf);
    const { ref, bytes } = await copied(copyModel, await gltfFilesOf(flag().gltf), 'flag.gltf');
    assert.equal(ref, 'assets/models/flag.glb');
    assert.equal((await validator.validateBytes(bytes)).issues.numErrors, 0);
    assertSameModel(await loadGlb(bytes), await loadGlb(whole), 1e-6);
    assert.deepEqual(
      Buffer.from((await new NodeIO().readBinary(bytes)).getRoot().listTextures()[0].getImage()),
      Buffer.from(RED_PNG),
    );
  });

  test('keeps its compression', async () => {
    const compressed = flag().gltf;
    compressed.createExtension(EXTMeshoptCompression).setRequired(true);
    const { bytes } = await copied(copyModel, await gltfFilesOf(compressed), 'flag.gltf');
    await MeshoptDecoder.ready;
    const io = new NodeIO()
      .registerExtensions([EXTMeshoptCompression])
      .registerDependencies({ 'meshopt.decoder': MeshoptDecoder });
    const positionsOf = (gltf) => [
      ...gltf.getRoot().listMeshes()[0].listPrimitives()[0].getAttribute('POSITION').getArray(),
    ];
    assert.deepEqual(positionsOf(await io.readBinary(bytes)), positionsOf(flag().gltf));
  });

  test('is refused, with the name of what it lacks', async () => {
    const { 'flag.gltf': gltf } = await gltfFilesOf(flag().gltf);
    await assert.rejects(
      copied(copyModel, { 'flag.gltf': gltf }, 'flag.gltf'),
      /flag.gltf needs flag.bin, which was not found/,
    );
  });
});
