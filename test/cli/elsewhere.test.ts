import assert from 'node:assert/strict';
import { pathToFileURL } from 'node:url';
import { fromRoot } from '../support/places';
import { entity, group, mesh, scene, world } from '../support/scenes';
import { instanceOf, prefab, prefabChild } from '../unit/documents';
import { flag, glbOf } from '../unit/model-files';
import { assertExit, folderWith } from './shell';

const HELLO = 'class Hello:\n    def start(self, obj):\n        print("hello")\n';
const yard = (x = 0, script = 'hello.py') =>
  scene([
    mesh('Crate', [x, 0, 0], { userData: { script } }),
    group('Rows', [], { userData: { generatorSource: 'pass\n' } }),
  ]);
const scriptIn = (folder, name) => folder.json(name).object.children[0].userData.script;

suite('A document that is written elsewhere', () => {
  const files = {
    'base.scene.json': yard(),
    'ours.scene.json': yard(),
    'theirs.scene.json': yard(2),
    'hello.py': HELLO,
    'out/.keep': '',
  };

  for (const args of [
    ['set', 'ours.scene.json', 'Crate', 'position=1,0,0'],
    ['generate', 'ours.scene.json'],
    ['merge', 'base.scene.json', 'ours.scene.json', 'theirs.scene.json'],
  ]) {
    test(`by ${args[0]} -o still runs its script`, async () => {
      const folder = folderWith(files);
      assertExit(await folder.run(...args, '-o', 'out/s.json'), 0);
      assert.equal(scriptIn(folder, 'out/s.json'), '../hello.py');
      assert.match((await folder.run('play', 'out/s.json', '--seconds', '0.1')).stdout, /hello/);
    });
  }

  test("by the API's save has its links rebased, and the open document keeps its own", async () => {
    const folder = folderWith(files);
    const { open } = await import(pathToFileURL(fromRoot('dist/api.mjs')).href);
    const document = await open(folder.at('ours.scene.json'));
    await document.save(folder.at('out/s.json'));
    await document.save();
    assert.deepEqual(
      ['out/s.json', 'ours.scene.json'].map((name) => scriptIn(folder, name)),
      ['../hello.py', 'hello.py'],
    );
  });

  test('by a merge of versions in a temporary folder keeps its links as they were', async () => {
    const versions = {
      'tmp/base': yard(0, 'lost.py'),
      'tmp/ours': yard(0, 'lost.py'),
      'tmp/theirs': yard(2, 'lost.py'),
    };
    const folder = folderWith({ ...versions, 'levels/.keep': '' });
    assertExit(await folder.run('merge', ...Object.keys(versions), '-o', 'levels/scene.json'), 0);
    assert.deepEqual(folder.json('levels/scene.json'), yard(2, 'lost.py'));
  });

  test('as a world outside its project still finds its models and prefabs', async () => {
    const model = { modelRef: 'assets/models/flag.glb' };
    const folder = folderWith({
      'game/editor.project.json': {},
      'game/a.world.json': world([entity('Flag', [0, 0, 0], model), entity('Pole', [0, 0, 0], instanceOf('pole'))]),
      'game/assets/models/flag.glb': await glbOf(flag().gltf),
      'game/assets/prefabs/pole.prefab.json': prefab('pole', [prefabChild('a', [0, 0, 0], model)]),
      'out/.keep': '',
    });
    assertExit(await folder.run('set', 'game/a.world.json', 'Flag', 'position=1,0,0', '-o', 'out/b.world.json'), 0);
    const { stdout, stderr } = await folder.run('check', 'out/b.world.json');
    assert.doesNotMatch(stdout + stderr, /not found/);
    assert.equal(folder.json('out/b.world.json').entities[0].modelRef, '../game/assets/models/flag.glb');
  });
});
