import assert from 'node:assert/strict';
import { ObjectLoader } from 'three';
import { generator } from '../../features/generator/model/component';
import { longTest } from '../support/long';
import { group, python, scene } from '../support/scenes';
import { assertExit, folderWith } from './shell';

const ruled = (name, generatorSource) => group(name, [], { userData: { generatorSource } });
const TEMPLATE = generator.add(() => undefined).generatorSource;

suite('generate', () => {
  test('builds each generator, and gives the same bytes for the same seed and others for another', async () => {
    const counting = python`
      import threepp
      from threepp import editor

      seed = 0
      seen = []
      editor.scene().traverse(seen.append)
      marker = editor.add(threepp.Group())
      marker.name = f"{len(seen)} nodes, seed {seed}"
      marker.set_user_data("physics", "body=static")
      print("counted")
    `;
    const folder = folderWith({ 'scene.json': scene([ruled('Ring', TEMPLATE), ruled('Census', counting)]) });
    const first = await folder.run('generate', 'scene.json', '--set', 'count=3', '--set=seed=3');
    assertExit(first, 0);
    assert.equal(first.stdout, 'counted\n');
    const [ring, census] = new ObjectLoader().parse(folder.json('scene.json')).children;
    assert.equal(ring.userData.generatorFields, 'count=3;seed=3');
    const posts = ring.children[0].children;
    assert.deepEqual(
      posts.map(({ name }) => name),
      ['Post 1', 'Post 2', 'Post 3'],
    );
    assert.deepEqual(
      [posts[0].position.x, posts[0].material.color.getHex(), posts[0].geometry.parameters.width],
      [4, 0x88aa55, 0.5],
    );
    const [{ name, userData }] = census.children[0].children;
    assert.deepEqual([name, userData], ['7 nodes, seed 3', { physics: 'body=static' }]);

    const before = folder.fingerprint();
    assertExit(await folder.run('generate', 'scene.json'), 0);
    assert.deepEqual(folder.fingerprint(), before);
    assertExit(await folder.run('generate', 'scene.json', '--set', 'seed=4', '-o', 'other.json'), 0);
    const other = new ObjectLoader().parse(folder.json('other.json')).getObjectByName('Post 1');
    assert.equal(other.uuid, posts[0].uuid);
    assert.notEqual(other.scale.y, posts[0].scale.y);
  });

  longTest('writes nothing when a generator fails half way, never ends, or is given a wrong parameter', async () => {
    const halfWay = 'import threepp\nthreepp.editor.add(threepp.Group())\n1 / 0\n';
    const folder = folderWith({
      'scene.json': scene([ruled('Ring', TEMPLATE), ruled('Broken', halfWay)]),
      'endless.json': scene([ruled('Spin', 'while True: pass\n')]),
      'plain.json': scene([]),
    });
    const before = folder.fingerprint();
    for (const [args, code, message] of [
      [['scene.json'], 1, /"Broken" was not generated.*line 3.*ZeroDivisionError/s],
      [['endless.json', '--script-timeout', '0.5'], 1, /"Spin" was not generated.*0\.5 s/s],
      [['plain.json'], 1, /has no generator/],
      [['scene.json', '--set', 'cuont=1'], 2, /no? .*parameter "cuont".*count, radius, seed/i],
      [['scene.json', '--set', 'count=1.5'], 2, /count must be a whole number/],
    ]) {
      const result = await folder.run('generate', ...args);
      assertExit(result, code);
      assert.match(result.stderr, message);
    }
    assert.deepEqual(folder.fingerprint(), before);
  });
});
