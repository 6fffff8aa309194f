// What `play` says of a document that it cannot play as written.
import assert from 'node:assert/strict';
import { body } from '../support/bodies';
import { longTest } from '../support/long';
import { entity, group, mesh, python, scene, world } from '../support/scenes';
import { play, scripted } from './playing';
import { assertExit, folderWith, linesOf } from './shell';

const linked = (name, path, userData = {}) => group(name, [], { threeppAsset: { path }, userData });
const STATIC = { physics: 'body=static' };
const TUNED = python`
  class Tuned:
      speed = 1.0
      count = 1
`;

suite('play: diagnostics', () => {
  test('each value that is not played as written is a warning that names its node', async () => {
    const result = await play(
      [
        body('Crate', [0, 0, 0], 'body=dinamic;mass=-1'),
        body('Gauge', [5, 0, 0], 'body=dynamic', { userData: { sensor: 'type=imu;rate=often' } }),
        mesh('Bent', [0, 0, 0], { matrix: [1, 0, 0] }),
        scripted('Tuned', TUNED, { scriptFields: 'speed=fast;count=1.5;sped=3' }),
        scripted('Fine', TUNED, { scriptFields: 'speed=2;count=3.0' }),
      ],
      ['--frames=1'],
    );
    assertExit(result, 0);
    assert.match(result.about('Crate').join(), /physics\.body is "dinamic".*physics\.mass is "-1"/);
    assert.match(result.about('Gauge').join(), /sensor\.rate is "often"/);
    assert.match(result.about('Bent').join(), /matrix/);
    for (const fault of ['speed is "fast"', 'count is "1.5"', 'sped is not a field of Tuned'])
      assert.ok(result.about('Tuned').join().includes(`script.${fault}`), fault);
    assert.equal(linesOf(result.stderr).length, 4);
  });

  const MISSING = {
    'a body whose model is missing': [linked('Floor', 'floor.glb', STATIC)],
    'a body whose model is damaged': [linked('Floor', 'damaged.glb', STATIC)],
    'a body whose geometry is not in the file': [mesh('Floor', [0, 0, 0], { geometry: 'gone', userData: STATIC })],
    'a part of a compound body': [group('House', [linked('Floor', 'floor.glb')], { userData: STATIC })],
    "a world's solid entity": world([entity('Floor', [0, 0, 0], { modelRef: 'floor.glb' })]),
    "a world's missing prefab": world([entity('Floor', [0, 0, 0], { modelRef: null, prefabRef: 'tiles' })]),
  };
  for (const [name, content] of Object.entries(MISSING)) {
    test(`a missing collider fails the run: ${name}`, async () => {
      const result = await play(content, ['--frames=1'], { 'damaged.glb': 'glTF' });
      assertExit(result, 1);
      assert.match(result.stderr, /^scene\.json: error: The collider of "Floor" is missing.*\n$/);
      assert.match(result.stdout, /1 frames.* 1 error\(s\)/);
    });
  }

  test('a missing model that nothing collides as is one warning, however many nodes have it', async () => {
    const crate = body('Crate', [0, 0, 0], 'body=static', { children: [linked('Fern', 'fern.glb')] });
    const result = await play([crate, linked('Fern 2', 'fern.glb')], ['--frames=1']);
    assertExit(result, 0);
    assert.match(
      result.stderr,
      /^scene\.json: warning: A box stands in for "Fern" and 1 more\. fern\.glb was not.*\n$/,
    );
  });

  test('a terrain that cannot be solid fails the run', async () => {
    const terrain = { width: 3, depth: 3, cellSize: 1, origin: [0, 0, 0], heights: [0, 0], layers: [] };
    const result = await play(world([], { terrain }), ['--frames=1']);
    assertExit(result, 1);
    assert.match(result.stderr, /error: The collider of "Terrain" is missing.*heights do not fill/);
  });

  longTest("a simulated robot's missing mesh fails the run only if the robot collides as it", async () => {
    const [lost, box] = ['<mesh filename="lost.stl"/>', '<box size="1 1 1"/>'];
    const link = (visual, collision) =>
      `<robot name="Post"><link name="base"><visual><geometry>${visual}</geometry></visual><collision><geometry>${collision}</geometry></collision></link></robot>`;
    for (const [urdf, code] of [
      [link(lost, box), 0],
      [link(box, lost), 1],
    ]) {
      const { run } = folderWith({ 'scene.json': scene([]), 'post.urdf': urdf });
      assertExit(await run('import', 'post.urdf', '-o', 'scene.json'), 0);
      assertExit(await run('set', 'scene.json', 'Post', 'articulation.fixedbase=true'), 0);
      const result = await run('play', 'scene.json', '--frames=1');
      assertExit(result, code);
      assert.match(result.stderr, /lost\.stl/);
    }
  });
});
