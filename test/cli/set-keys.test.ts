import assert from 'node:assert/strict';
import { entity, group, matrix, mesh, morphing, python, scene, world } from '../support/scenes';
import { assertNear } from './playing';
import { assertExit, folderWith } from './shell';

const SPINNER = python`
  class Spinner:
      speed = 1.0
      turns = 2
      active = True
      label = "a"
`;

/** Sets keys on the Crate of a scene, and gives that node as it was saved. */
async function crateAfter(assignments, crate = {}, otherFiles = {}) {
  const folder = folderWith({ 'scene.json': scene([mesh('Crate', [1, 2, 3], crate)]), ...otherFiles });
  assert.deepEqual(await folder.run('set', 'scene.json', 'Crate', ...assignments), { code: 0, stdout: '', stderr: '' });
  return folder.json('scene.json').object.children[0];
}

suite('set: keys', () => {
  test('one axis is set at a time, and the others stay from one command to the next', async () => {
    const folder = folderWith({ 'scene.json': scene([mesh('Crate', [1, 2, 3])]) });
    const set = (...assignments) => folder.run('set', 'scene.json', 'Crate', ...assignments);
    for (const assignment of ['rotation.y=120', 'scale.x=-2', 'rotation.y=130', 'position.z=7'])
      assertExit(await set(assignment), 0);
    assertNear(folder.json('scene.json').object.children[0].matrix, matrix([1, 2, 7], [0, 130, 0], [-2, 1, 1]));
    assert.match((await set('scale.w=1')).stderr, /scale has no axis "w"/);
    assert.match((await set('scale.x=1,2,3')).stderr, /scale\.x takes one number/);
  });

  test('a morph weight is set on a mesh, or on the meshes in a node', async () => {
    const folder = folderWith({ 'scene.json': morphing() });
    assertExit(await folder.run('set', 'scene.json', 'Face', 'morph.Blink=0.5'), 0);
    assertExit(await folder.run('set', 'scene.json', 'Scene', 'morph.Smile=-1'), 0);
    assert.deepEqual(folder.json('scene.json').object.children[0].morphTargetInfluences, [-1, 0.5]);
    const { stderr } = await folder.run('set', 'scene.json', 'Face', 'morph.smile=1');
    assert.match(stderr, /"Face" has no morph target "smile". It has Smile, Blink\./);
  });

  test('name takes any text', async () => {
    assert.equal((await crateAfter(['name=Caisse "à" = 箱\\'])).name, 'Caisse "à" = 箱\\');
  });

  test('visible and the shadow flags are switched', async () => {
    const { visible, castShadow, receiveShadow } = await crateAfter([
      'visible=false',
      'castShadow=1',
      'receiveShadow=true',
    ]);
    assert.deepEqual([visible, castShadow, receiveShadow], [false, true, true]);
    assert.notEqual((await crateAfter(['visible=true'], { visible: false })).visible, false);
  });

  test('position, rotation in degrees and scale each leave the other two alone', async () => {
    const posed = { matrix: matrix([1, 2, 3], [10, 20, 30], [2, 3, 4]) };
    const cases = {
      'position=-1,0.5,2e1': matrix([-1, 0.5, 20], [10, 20, 30], [2, 3, 4]),
      'position=[4, 5, 6]': matrix([4, 5, 6], [10, 20, 30], [2, 3, 4]),
      'rotation=0,90,45': matrix([1, 2, 3], [0, 90, 45], [2, 3, 4]),
      'scale=1,5,1': matrix([1, 2, 3], [10, 20, 30], [1, 5, 1]),
      'scale=2': matrix([1, 2, 3], [10, 20, 30], [2, 2, 2]),
    };
    for (const [assignment, expected] of Object.entries(cases)) {
      assertNear((await crateAfter([assignment], posed)).matrix, expected, 1e-9);
    }
  });

  test('userData takes JSON where that loses nothing, text otherwise, and nothing to remove an entry', async () => {
    const assignments = ['hp=5', 'on=true', 'list=[1,"a"]', 'code=007', 'note=a=b c', 'zip=123', 'a.b=1', 'old='];
    const { userData } = await crateAfter(
      assignments.map((assignment) => `userData.${assignment}`),
      { userData: { kept: [null], old: 1, zip: '999' } },
    );
    const expected = { hp: 5, on: true, list: [1, 'a'], code: '007', note: 'a=b c', zip: '123', 'a.b': 1 };
    assert.deepEqual(userData, { kept: [null], ...expected });
  });

  test('a physics field changes alone, and keys that are not ours stay', async () => {
    const { userData } = await crateAfter(['physics.mass=4.5', 'physics.shape=sphere', 'physics.trigger=true'], {
      userData: { physics: 'body=dynamic;mass=1;future=x;friction=0.50' },
    });
    assert.equal(userData.physics, 'body=static;mass=4.5;future=x;friction=0.50;shape=sphere;trigger=1');
  });

  test('a physics field on a node without physics adds the component with its defaults', async () => {
    const { userData } = await crateAfter(['physics.body=static']);
    assert.match(userData.physics, /^body=static;shape=auto;trigger=0;mass=1;friction=0\.5;restitution=0\.2;/);
  });

  test('script fields are set for inline source, and for a file that the same command attaches', async () => {
    const fields = ['script.speed=2.5', 'script.turns=3', 'script.active=false', 'script.label=two words'];
    const inline = await crateAfter(fields, { userData: { scriptSource: SPINNER } });
    const linked = await crateAfter(
      ['userData.script=mes scripts/é.py', ...fields],
      {},
      { 'mes scripts/é.py': SPINNER },
    );
    for (const { userData } of [inline, linked]) {
      assert.equal(userData.scriptFields, 'speed=2.5;turns=3;active=0;label=two words');
    }
  });

  test("a world's entity takes the same keys, with radians and text in the file", async () => {
    const folder = folderWith({ 'a.world.json': world([entity('Crate')]) });
    const keys = ['name=Box', 'position=1,2,3', 'rotation=0,90,0', 'scale=2', 'userData.hp=5', 'physics.mass=4'];
    assertExit(await folder.run('set', 'a.world.json', 'Crate', ...keys), 0);
    const [{ name, transform, userData }] = folder.json('a.world.json').entities;
    assert.deepEqual([name, userData.hp], ['Box', '5']);
    assertNear([transform.position, transform.rotation, transform.scale], [1, 2, 3, 0, Math.PI / 2, 0, 2, 2, 2], 1e-6);
    assert.match(userData.physics, /;mass=4;/);
  });

  const REFUSALS = [
    ['Crate', 'color=red', 2, /"color" cannot be set\. Use one of name, visible, position/],
    ['Crate', 'position', 2, /not of the form KEY=VALUE/],
    ['Crate', 'position=1,2', 2, /three numbers/],
    ['Crate', 'position=1,,2', 2, /three numbers/],
    ['Crate', 'rotation=NaN,0,0', 2, /three numbers/],
    ['Crate', 'scale=1e39', 2, /too large/],
    ['Crate', 'visible=maybe', 2, /must be true or false/],
    ['Crate', 'physics.mass=-1', 2, /at least 0\.001/],
    ['Crate', 'physics.body=jelly', 2, /one of static, dynamic, kinematic/],
    ['Crate', 'physics.weight=1', 2, /no field "weight"\. It has body, shape/],
    ['Crate', 'userData.a={"b":[null]}', 2, /cannot hold null/],
    ['Crate', 'userData.a={"id":1e400}', 2, /too large for any engine/],
    ['Crate', 'script.speed=1', 1, /has no script/],
    ['Spinner', 'script.turns=1.5', 2, /a whole number/],
    ['Spinner', 'script.label=a;b', 1, /cannot hold ";"/],
    ['Lost', 'script.speed=1', 1, /lost\.py was not found/],
    ['Foreign', 'physics.mass=1', 1, /already holds something else/],
    ['Scene', 'position=1,2,3', 1, /cannot be moved/],
  ];
  for (const [node, assignment, code, message] of REFUSALS) {
    test(`${node} ${assignment} is refused with a reason, and the assignment before it is not made`, async () => {
      const folder = folderWith({
        'scene.json': scene([
          mesh('Crate'),
          group('Spinner', [], { userData: { scriptSource: SPINNER } }),
          group('Lost', [], { userData: { script: 'lost.py' } }),
          group('Foreign', [], { userData: { physics: { engine: 'cannon' } } }),
        ]),
      });
      const before = folder.fingerprint();
      const result = await folder.run('set', 'scene.json', node, 'name=Renamed', assignment);
      assertExit(result, code);
      assert.match(result.stderr, message);
      assert.deepEqual(folder.fingerprint(), before);
    });
  }
});
