import assert from 'node:assert/strict';
import fs from 'node:fs';
import { sample } from '../support/places';
import { entity, group, mesh, pretty, scene, world } from '../support/scenes';
import { assertExit, ENCODINGS, folderWith } from './shell';

/** Spelled as no JSON writer would, so that any rewriting shows. */
const sceneText = (x, name) => `{ "metadata": {"type": "Object"},
\t"future" : [1.0, 1E3, -0.0, 12345678901234567890, "\\u00e9", "é 箱 😀"],
\t"object": { "uuid": "root", "type": "Scene", "children": [
\t\t{ "uuid": "a", "type": "Group", "name": "Before", "matrix": [1.0,0,0,0, 0,1,0,0, 0,0,1,0, 1.50,0,0,1] },
\t\t{ "uuid": "b", "type": "Group", "name": "${name}", "matrix": [1.0,0,0,0, 0,1,0,0, 0,0,1,0, ${x},2.0,3e0,1] },
\t\t{ "name": "After", "type": "Emitter", "uuid": "c", "rate": 0.10 } ] }
}`;
const [BEFORE, AFTER] = [sceneText('1.50', 'Café'), sceneText('7', 'Thé')];
const EDIT = ['Café', 'position=7,2,3', 'name=Thé'];

async function assertRefused(folder, args, code, message) {
  const before = folder.fingerprint();
  const result = await folder.run('set', ...args);
  assertExit(result, code);
  assert.match(result.stderr, message);
  assert.equal(result.stdout, '');
  assert.deepEqual(folder.fingerprint(), before);
}

suite('set: files', () => {
  const STYLES = { 'odd spacing': Buffer.from, 'one line': (text) => Buffer.from(text.replaceAll('\n', '')) };
  for (const [name, encode] of Object.entries({ ...STYLES, ...ENCODINGS })) {
    test(`in a file with ${name}, only the bytes of the changed values change`, async () => {
      const folder = folderWith({ 'ma scène/é 1.json': encode(BEFORE) });
      assertExit(await folder.run('set', 'ma scène/é 1.json', ...EDIT), 0);
      assert.deepEqual(folder.bytes('ma scène/é 1.json'), encode(AFTER));
      assert.deepEqual(fs.readdirSync(folder.at('ma scène')), ['é 1.json']);
    });
  }

  test("moving a world's entity changes only its position", async () => {
    const yard = (x) => pretty(world([entity('A', [1, 1, 1]), entity('B', [x, 2, 3])], { future: { a: 1 } }));
    const folder = folderWith({ 'a.world.json': yard(1) });
    assertExit(await folder.run('set', 'a.world.json', 'id-B', 'position=7,2,3'), 0);
    assert.equal(folder.text('a.world.json'), yard(7));
  });

  test('hiding a node of a real scene and showing it again gives the first bytes', async function () {
    const original = fs.readFileSync(sample(this, 'scenes/timber-yard.json'));
    const { uuid } = JSON.parse(original).object.children.at(-1);
    const folder = folderWith({ 'scene.json': original });
    assertExit(await folder.run('set', 'scene.json', uuid, 'visible=false'), 0);
    assert.equal(folder.json('scene.json').object.children.at(-1).visible, false);
    assertExit(await folder.run('set', 'scene.json', uuid, 'visible=true'), 0);
    assert.ok(folder.bytes('scene.json').equals(original));
  });

  test('setting what is already so does not touch the file', async () => {
    const folder = folderWith({ 'scene.json': BEFORE });
    const before = folder.fingerprint();
    assertExit(await folder.run('set', 'scene.json', 'Café', 'position=1.5,2,3', 'name=Café', 'visible=true'), 0);
    assert.deepEqual(folder.fingerprint(), before);
  });

  for (const flag of [['-o', 'où ça.json'], ['--output', 'où ça.json'], ['--output=où ça.json']]) {
    test(`${flag.join(' ')} writes there and leaves the input alone`, async () => {
      const folder = folderWith({ 'scene.json': BEFORE });
      assertExit(await folder.run('set', 'scene.json', ...EDIT, ...flag), 0);
      assert.deepEqual([folder.text('scene.json'), folder.text('où ça.json')], [BEFORE, AFTER]);
    });
  }

  test('a symbolic link stays a link, and its target keeps its permissions', async () => {
    const folder = folderWith({ 'real.json': BEFORE });
    fs.chmodSync(folder.at('real.json'), 0o640);
    const { mode } = fs.statSync(folder.at('real.json'));
    fs.symlinkSync('real.json', folder.at('link.json'));
    assertExit(await folder.run('set', 'link.json', ...EDIT), 0);
    assert.equal(fs.readlinkSync(folder.at('link.json')), 'real.json');
    assert.deepEqual([folder.text('real.json'), fs.statSync(folder.at('real.json')).mode], [AFTER, mode]);
  });

  test('a read-only file or a missing folder is reported, and nothing is written', async () => {
    const folder = folderWith({ 'scene.json': BEFORE });
    await assertRefused(folder, ['scene.json', ...EDIT, '-o', 'gone/out.json'], 1, /out\.json was not saved.*folder/);
    fs.chmodSync(folder.at('scene.json'), 0o444);
    await assertRefused(folder, ['scene.json', ...EDIT], 1, /was not saved\. It is read-only/);
  });

  test('broken JSON gives the line and column, and neither it nor OUT is written', async () => {
    const folder = folderWith({ 'scene.json': BEFORE.replace('"a",', '"a"'), 'out.json': 'kept' });
    for (const flags of [[], ['-o', 'out.json']]) {
      await assertRefused(folder, ['scene.json', ...EDIT, ...flags], 1, /^scene\.json:4:17: A comma is missing/);
    }
  });

  test("a missing file or another program's gets one sentence", async () => {
    const folder = folderWith({ 'scene.json': { name: 'Café' } });
    await assertRefused(folder, ['scene.json', ...EDIT], 1, /^scene\.json: This file is not a three\.js scene.*\n$/);
    await assertRefused(folder, ['gone.json', ...EDIT], 1, /^gone\.json: There is no such file.*\n$/);
  });

  test('an incomplete command line exits with 2', async () => {
    const folder = folderWith({ 'scene.json': BEFORE });
    const whole = ['scene.json', ...EDIT];
    for (const args of [[], ['scene.json', 'Café'], [...whole, '-o'], [...whole, '-o', ''], [...whole, '--force']]) {
      await assertRefused(folder, args, 2, /\n\nUsage: scenewright set/);
    }
  });
});

suite('set: choosing the node', () => {
  const named = (name, uuid) => mesh(name, [0, 0, 0], { uuid });
  const yard = () =>
    folderWith({
      'scene.json': scene([
        group('Pile', [named('Crate', 'c1'), named('Crate', 'c2')]),
        named('Left', 'twin'),
        named('Right', 'twin'),
        named('Ghost', undefined),
        named('Ghost', undefined),
        named('Café', 'cafe'),
        named(undefined, 'nameless'),
      ]),
    });

  test('an id picks one of two namesakes, a name one of two nodes that share an id', async () => {
    const folder = yard();
    assertExit(await folder.run('set', 'scene.json', 'c2', 'visible=false'), 0);
    assertExit(await folder.run('set', 'scene.json', 'Right', 'visible=false'), 0);
    const [pile, left, right] = folder.json('scene.json').object.children;
    const visible = [...pile.children, left, right].map((node) => node.visible ?? true);
    assert.deepEqual(visible, [true, false, true, false]);
  });

  test('an accent matches however the keyboard composed it', async () => {
    const folder = yard();
    assertExit(await folder.run('set', 'scene.json', 'Café'.normalize('NFD'), 'visible=false'), 0);
    assert.equal(folder.json('scene.json').object.children.find(({ uuid }) => uuid === 'cafe').visible, false);
  });

  const REFUSALS = {
    'an ambiguous name lists the ids': ['Crate', 1, /2 nodes match "Crate".*Use the id of one: c1, c2\./],
    'an ambiguous id lists the names': ['twin', 1, /Use the name of one: Left, Right\./],
    'namesakes without ids are said to be alike': ['Ghost', 1, /Nothing tells them apart/],
    'a near miss gets a suggestion': ['crat', 1, /Did you mean "Crate"\?/],
    'an unknown node is named': ['Barrel', 1, /No node has the name or id "Barrel"/],
    'an empty NODE does not pick a node that has no name': ['', 2, /Name a file, a node/],
  };
  for (const [promise, [node, code, message]] of Object.entries(REFUSALS)) {
    test(`${promise}, and nothing changes`, () =>
      assertRefused(yard(), ['scene.json', node, 'visible=false'], code, message));
  }
});
