import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { fromRoot } from '../support/places';
import { ARM } from '../support/robots';
import { entity, floor, group, mesh, pretty, python, scene, world } from '../support/scenes';
import { assertNear, scripted } from './playing';
import { assertExit, ENCODINGS, folderWith } from './shell';

const crate = (userData = {}) =>
  mesh('Crate', [0, 2, 0], { userData: { physics: 'body=dynamic;mass=2', ...userData } });

suite('the JavaScript API', () => {
  let api;
  suiteSetup(async () => (api = await import(pathToFileURL(fromRoot('dist/api.mjs')).href)));

  async function opened(content, otherFiles = {}) {
    const folder = folderWith({ 'scene.json': content, ...otherFiles });
    return { ...folder, document: await api.open(folder.at('scene.json')) };
  }

  test('what a script writes reaches `out`, and raises without it', async () => {
    const scribe = python`
      class Scribe:
          def start(self, obj):
              open("score.txt", "w").write("7")
    `;
    const { document, at, text } = await opened(scene([scripted('Scribe', scribe)]));
    assert.equal((await document.play({ frames: 1, out: at('kept') })).errors, 0);
    assert.equal(text('kept/score.txt'), '7');
    const said = [];
    assert.equal((await document.play({ frames: 1, onLog: (entry) => said.push(entry.text) })).errors, 1);
    assert.match(said.join(), /PermissionError: score\.txt would not be kept/);
    assert.equal(fs.existsSync(at('score.txt')), false);
  });
  const refusal = (pattern) => (error) => error instanceof api.ScenewrightError && pattern.test(error.message);

  test('a long number keeps its digits when its entry is read, changed and set again', async () => {
    const stats = '{"id":76561198000000001,"n":1}';
    const { document, text } = await opened(JSON.stringify(scene([crate({ stats: '?' })])).replace('"?"', stats));
    const node = document.find('Crate');
    await node.set({ 'userData.stats': { ...node.userData('stats'), n: 2 } });
    await document.save();
    assert.ok(text('scene.json').includes('{"id":76561198000000001,"n":2}'));
  });

  test('an edit saves the bytes that `set` gives, and undo gives back the first ones', async () => {
    const original = ENCODINGS['UTF-16 LE'](pretty(scene([floor(), crate()])));
    const { document, run, bytes, at } = await opened(original);
    const node = document.find('Crate');
    await node.set({ name: 'Kiste ä', position: [1, 2.5, 3], rotation: [0, 90, 0], 'physics.mass': 4 });
    const typed = ['name=Kiste ä', 'position=1,2.5,3', 'rotation=0,90,0', 'physics.mass=4'];
    assertExit(await run('set', 'scene.json', 'Crate', ...typed, '-o', 'set.json'), 0);
    await document.save();
    assert.deepEqual(bytes('scene.json'), bytes('set.json'));
    assert.deepEqual([node.name, node.position, node.parent], ['Kiste ä', [1, 2.5, 3], document.root]);
    assertNear(node.rotation, [0, 90, 0]);
    assert.equal((await node.component('physics')).mass, 4);
    assert.deepEqual([document.undo(), document.undo()], [true, false]);
    await document.save(at('scene.json'));
    assert.deepEqual(bytes('scene.json'), original);
  });

  test("a world's own keys change what they change in `scenewright set`", async () => {
    const { document, run, bytes } = await opened(world([entity('Crate')]));
    await document.find('Crate').set({ tags: ['prop', 'solid'], tint: [1, 0.5, 0.5] });
    await document.root.set({ 'environment.fogEnd': 123, 'metadata.author': 'Ann' });
    assertExit(await run('set', 'scene.json', 'Crate', 'tags=prop,solid', 'tint=1,0.5,0.5'), 0);
    assertExit(await run('set', 'scene.json', document.root.id, 'environment.fogEnd=123', 'metadata.author=Ann'), 0);
    assert.deepEqual(Buffer.from(document.bytes()), bytes('scene.json'));
    assert.equal(JSON.parse(bytes('scene.json')).environment.fogEnd, 123);
  });

  test('nodes are added, copied and removed, in scenes and worlds, and userData keeps its type', async () => {
    for (const content of [scene([crate()]), world([entity('Crate')])]) {
      const { document } = await opened(content);
      const count = document.nodes().length;
      const copy = await document.find('Crate').duplicate();
      await copy.set({ 'userData.code': '5' });
      assert.deepEqual([copy.name, copy.userData('code')], ['Crate 2', '5']);
      await copy.remove();
      assert.throws(() => copy.name, refusal(/deleted/));
      const added = await document.add(document.addable[0]);
      assert.deepEqual([document.nodes().length, document.nodes().includes(added)], [count + 1, true]);
      while (document.undo());
      assert.equal(Buffer.from(document.bytes()).toString(), pretty(content));
    }
  });

  test('a bad argument changes nothing, and a file that another program wrote is not replaced', async () => {
    const { document, at, text } = await opened(scene([crate()]));
    const node = document.find('Crate');
    for (const wrong of [{ 'physics.mass': 'heavy' }, { position: [NaN, 0, 0] }, { color: 1 }, { 'userData.a': null }])
      await assert.rejects(node.set({ name: 'Box', ...wrong }), refusal(/./));
    await assert.rejects(document.add('teapot'), refusal(/Use one of/));
    await assert.rejects(document.play({ seconds: -1 }), refusal(/seconds takes/));
    await assert.rejects(api.open(at('none.json')), refusal(/none\.json: There is no such file/));
    assert.equal(Buffer.from(document.bytes()).toString(), text('scene.json'));
    fs.writeFileSync(at('scene.json'), 'theirs');
    await assert.rejects(document.save(), refusal(/has changed since/));
    assert.equal(text('scene.json'), 'theirs');
  });

  test('a session steers bodies, robots and keys beside the scripts, in the documented order', async () => {
    const watcher = python`
      class Watcher:
          def stop(self):
              print(editor.is_key_down("W"), round(find("Marker").position.x), round(find("Crate").position.x))
    `;
    const nodes = [floor(), crate(), group('Marker'), scripted('Watcher', watcher)];
    const { run, at } = folderWith({ 'scene.json': scene(nodes), 'arm.urdf': ARM });
    assertExit(await run('import', 'arm.urdf', '-o', 'scene.json'), 0);
    const document = await api.open(at('scene.json'));
    await document.root.children.at(-1).set({ position: [0, 9, 0], 'articulation.stiffness': 50000 });
    const [calls, log] = [[], []];
    const noting = (name) => ({ start: () => calls.push(`start ${name}`), stop: () => calls.push(`stop ${name}`) });
    const driver = {
      start(played) {
        played.find('Crate').position = [4, 2, 0];
        played.find('Marker').position = [7, 0, 0];
        played.find('fore').robot.setTargets({ reach: 0.2 });
        played.holdKeys('W');
        assert.throws(() => played.find('Crate').body.applyForce([NaN, 0, 0]), refusal(/finite/));
      },
      async update(played) {
        await null;
        if (played.frames === 120) played.end();
      },
      stop(played) {
        assertNear(played.find('Crate').worldPosition, [4, 0.5, 0], 0.02);
        assertNear(played.find('fore').robot.positions.reach, 0.2, 0.01);
      },
    };
    const before = document.bytes();
    const sessions = [noting('a'), driver, noting('b')];
    const result = await document.play({ sessions, onLog: ({ text }) => log.push(text) });
    assert.deepEqual([result.frames, result.scripts, result.errors, log], [120, 1, 0, ['True 7 4\n']]);
    assert.deepEqual(calls, ['start a', 'start b', 'stop b', 'stop a']);
    assert.deepEqual(document.bytes(), before);
  });

  test('a userData key with dots changes a member of the object that is there', async () => {
    const { document } = await opened(scene([crate({ pickup: { kind: 'gem', value: 1 } })]));
    await document.find('Crate').set({ 'userData.pickup.value': '99', 'userData.pickup.kind': undefined });
    assert.deepEqual(document.find('Crate').userData('pickup'), { value: '99' });
  });

  test('long frames drop no time, and a body falls as far as with short ones', async () => {
    const { document } = await opened(scene([crate()]));
    let height;
    const stop = (run) => (height = run.find('Crate').position[1]);
    const { frames, simTime } = await document.play({ seconds: 2, dt: 0.5, sessions: [{ stop }] });
    assert.deepEqual([frames, simTime], [4, 2]);
    // Semi-implicit Euler falls g t (t + h) / 2.
    assertNear(height, 2 - (9.81 * 2 * (2 + 1 / 60)) / 2, 1e-3);
  });

  test('if a session throws as it starts, those before it are stopped', async () => {
    const { document } = await opened(scene([group('Empty')]));
    const stopped = [];
    const session = (name, start) => ({ start, stop: () => stopped.push(name) });
    const sessions = [session('a'), session('b', () => assert.fail('broken')), session('c')];
    await assert.rejects(document.play({ sessions }), /broken/);
    assert.deepEqual(stopped, ['a']);
  });
});
