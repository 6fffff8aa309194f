import assert from 'node:assert/strict';
import { findProject, projectValue } from '../../core/model/world-format/project';
import { readCatalog, refOf } from '../../features/world/model/catalog';
import { playtestOf } from '../../features/world/model/playtest';
import { entity, world } from '../support/scenes';
import { assetsOf, check, open, prefab } from './documents';

const listed = async (files, touched = []) =>
  (await readCatalog(assetsOf(files, touched))).items.map((item) => `${item.category}: ${item.name} ${refOf(item)}`);
const BOX = 'other: Box assets/models/_gizmo_box.glb';

suite('a Bloom project', () => {
  test('has a default for each key, which an empty string means too', async () => {
    const project = await findProject(assetsOf({ 'editor.project.json': '\ufeff{"name": "", "gameId": "g"}' }));
    const keys = ['name', 'gameId', 'modelsDir', 'prefabsDir', 'worldsDir', 'texturesDir', 'defaultWorld'];
    assert.deepEqual(
      keys.map((key) => projectValue(project, key)).join(),
      'Untitled Project,g,assets/models,assets/prefabs,assets/worlds,assets/textures,',
    );
  });

  test('lists its own folders without their subfolders, by category, and reads no model to do so', async () => {
    const touched = [];
    const files = {
      '../editor.project.json': { modelsDir: 'art\\3d/', prefabsDir: 'kits' },
      ...Object.fromEntries(
        ['tree_oak_big.glb', 'crâte.gltf', '_odd.glb', 'notes.txt', 'old/a.glb'].map((name) => [
          `../art/3d/${name}`,
          '',
        ]),
      ),
      '../kits/any name.prefab.json': { ...prefab('pen', []), name: 'Sheep Pen' },
      '../kits/broken.prefab.json': '{',
    };
    assert.deepEqual(await listed(files, touched), [
      'Prefabs: Sheep Pen pen',
      'other: _odd art/3d/_odd.glb',
      'other: crâte art/3d/crâte.gltf',
      'tree: tree_oak_big art/3d/tree_oak_big.glb',
      BOX,
    ]);
    assert.doesNotMatch(touched.join(), /\.gl/);
    assert.deepEqual(await listed({ './rock.glb': '' }), ['other: rock rock.glb', BOX]);
  });

  test('is suggested for a world whose models are above it', async () => {
    const file = open(world([entity('Fir', [0, 0, 0], { modelRef: 'assets/models/fir.glb' })]));
    const messagesWith = async (files) => (await check(file, assetsOf(files))).map(({ message }) => message).join();
    const model = { '../../assets/models/fir.glb': '' };
    assert.match(await messagesWith(model), /is in \.\.\/\.\.\/, but .* put a file editor.project.json there/);
    assert.equal(await messagesWith({ ...model, '../../editor.project.json': {} }), '');
  });

  test('starts its game as one program, with --world and a path from the root', () => {
    const playtest = (value, settings) => playtestOf(open(value).format, { root: '../', settings });
    assert.deepEqual(playtest(world([]), { playCommand: './my game', worldsDir: 'maps/' }), {
      program: './my game',
      args: ['--world', 'maps/__playtest.world.json'],
      ref: 'maps/__playtest.world.json',
    });
    assert.throws(() => playtest(world([]), { playCommand: '' }), /needs the game's program as "playCommand"/);
    assert.throws(() => playtest(world([entity('A'), entity('A')]), { playCommand: 'game' }), /id of "A" is taken/);
  });
});
