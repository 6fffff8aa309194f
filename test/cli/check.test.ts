import assert from 'node:assert/strict';
import path from 'node:path';
import { sample } from '../support/places';
import { entity, mesh, pretty, scene, world } from '../support/scenes';
import { assertExit, ENCODINGS, folderWith, linesOf } from './shell';

const GOOD = scene([mesh('Crate')]);
const WITH_ERROR = pretty(scene([mesh('Crate'), mesh('Café', [0, 0, 0], { visible: 'yes' })]));
const WITH_WARNING = pretty(scene([mesh('Crate', [0, 0, 0], { userData: { physics: 'mass=heavy' } })]));
const BROKEN = '{\n  "object": {\n    "name": "é" "type": "Scene"\n  }\n}\n';

const lineWith = (text, part) => text.split('\n').findIndex((line) => line.includes(part)) + 1;

suite('check', () => {
  test('a good scene, world and prefab exit with 0', async () => {
    const { id, modelRef, prefabRef, transform, tint, tags } = entity('Post');
    const children = [{ id, modelRef, prefabRef, transform, tint, tags }];
    const files = {
      'scene.json': GOOD,
      'ma scène/a b.world.json': world([entity('Crate')]),
      'post.prefab.json': { schemaVersion: 2, id: 'post', name: 'Post', children, bounds: world([]).bounds },
    };
    const stdout = '3 file(s) checked: 0 error(s), 0 warning(s)\n';
    assert.deepEqual(await folderWith(files).run('check', ...Object.keys(files)), { code: 0, stdout, stderr: '' });
  });

  test('an error names the file, line and node, and exits with 1', async () => {
    const result = await folderWith({ 'ma scène.json': WITH_ERROR }).run('check', 'ma scène.json');
    assertExit(result, 1);
    const [problem, total] = linesOf(result.stdout);
    assert.match(
      problem,
      new RegExp(`^ma scène\\.json:${lineWith(WITH_ERROR, '"yes"')}:\\d+: error: visible of "Café"`),
    );
    assert.equal(total, '1 file(s) checked: 1 error(s), 0 warning(s)');
  });

  test('a warning is shown and still exits with 0', async () => {
    const result = await folderWith({ 'scene.json': WITH_WARNING }).run('check', 'scene.json');
    assertExit(result, 0);
    assert.match(result.stdout, /^scene\.json:\d+:\d+: warning: "Crate": physics\.mass is "heavy"/);
  });

  test('--strict fails on a warning, and passes a clean file', async () => {
    const { run } = folderWith({ 'a.json': WITH_WARNING, 'b.json': GOOD });
    assertExit(await run('check', '--strict', 'a.json'), 1);
    assertExit(await run('check', '--strict', 'b.json'), 0);
  });

  test("folders and patterns find our files by content, once each, and pass over other programs' JSON", async () => {
    const { run, root } = folderWith({
      'package.json': { name: 'game' },
      'manifest.json': { name: 'A web app' },
      'tsconfig.json': '{ // comment\n}',
      'levels (old)/a.json': WITH_WARNING,
      'levels/deep/b.scene.json': BROKEN,
      'levels/c.world.json': world([]),
      'merged/e.json': `<<<<<<< HEAD\n${pretty(GOOD)}`,
      'node_modules/d.scene.json': BROKEN,
    });
    const checked = async (...words) => {
      const { files, problems } = JSON.parse((await run('check', '--json', ...words)).stdout);
      return [files, ...problems.map(({ file }) => path.basename(file))];
    };
    assert.deepEqual(await checked('.'), [4, 'a.json', 'b.scene.json', 'e.json']);
    assert.deepEqual(await checked('**/*.json', 'levels'), [4, 'a.json', 'b.scene.json', 'e.json']);
    assert.deepEqual(await checked('levels (old)', 'levels/*.json'), [2, 'a.json']);
    assert.deepEqual(await checked(path.join(root, 'levels', '*', '*.json')), [1, 'b.scene.json']);
  });

  test('a pattern may start in a folder whose name has brackets, or above the current one', async () => {
    const folder = folderWith({ 'Copy (2)/[old]/a.json': scene([]), 'Copy (2)/b.json': scene([]) });
    const patterns = [folder.at('Copy (2)/[old]/*.json'), '[old]/*.json', '../*/b.json'];
    for (const pattern of patterns) {
      const { stdout } = await folder.start(['check', pattern], { cwd: folder.at('Copy (2)') }).ended;
      assert.match(stdout, /^1 file\(s\) checked: 0 error/m, pattern);
    }
  });

  test('a folder or a pattern with nothing to check fails', async () => {
    const { run } = folderWith({ 'notes/a.json': { name: 'game' } });
    for (const word of ['notes', '*.scene.json']) {
      const result = await run('check', word);
      assertExit(result, 1);
      assert.match(result.stdout, /error: No scene, world, prefab or pack was found/);
    }
  });

  test('a stored value that a script field cannot take, or a misspelled field, is a warning, inline or in a file', async () => {
    const source = 'class Spin:\n    speed = 1.0\n    turns = 2\n';
    const nodes = [
      mesh('Inline', [0, 0, 0], { userData: { scriptSource: source, scriptFields: 'speed=fast;turns=3' } }),
      mesh('Linked', [0, 0, 0], { userData: { script: 'spin.py', scriptFields: 'speed=2;turns=1.5' } }),
      mesh('Typo', [0, 0, 0], { userData: { script: 'spin.py', scriptFields: 'sped=2;inherited=1' } }),
    ];
    const { stdout } = await folderWith({ 'scene.json': scene(nodes), 'spin.py': source }).run('check', 'scene.json');
    assert.deepEqual(stdout.match(/(?<=warning: ).*/g), [
      '"Inline": script.speed is "fast". Make it a number.',
      '"Linked": script.turns is "1.5". Make it a whole number.',
      '"Typo": script.sped is not a field. Did you mean script.speed?',
    ]);
  });

  test('--json prints one object with the problems of every file, even after an unreadable one', async () => {
    const folder = folderWith({ 'a.json': BROKEN, 'b.json': WITH_ERROR, 'c.json': WITH_WARNING, 'd.json': GOOD });
    const result = await folder.run('check', '--json', 'a.json', 'b.json', 'c.json', 'd.json');
    assertExit(result, 1);
    const { problems, ...counts } = JSON.parse(result.stdout);
    assert.deepEqual(counts, { files: 4, errors: 2, warnings: 1 });
    assert.deepEqual(
      problems.map(({ file, line, severity, node }) => [file, line, severity, node]),
      [
        ['a.json', 3, 'error', undefined],
        ['b.json', lineWith(WITH_ERROR, '"yes"'), 'error', 'Café'],
        ['c.json', lineWith(WITH_WARNING, 'heavy'), 'warning', 'Crate'],
      ],
    );
    assert.ok(problems.every(({ column, message }) => column >= 1 && message.length));
  });

  for (const [name, encode] of Object.entries(ENCODINGS)) {
    test(`positions in a file with ${name} are those of the plain text`, async () => {
      const args = ['check', 'a.json', 'b.json'];
      const plain = await folderWith({ 'a.json': BROKEN, 'b.json': WITH_ERROR }).run(...args);
      const encoded = await folderWith({ 'a.json': encode(BROKEN), 'b.json': encode(WITH_ERROR) }).run(...args);
      assert.match(encoded.stdout, /^a\.json:3:17: error: A comma is missing/);
      assert.deepEqual(encoded, plain);
    });
  }

  test('each kind of unusable file gets one plain line, and none is written', async () => {
    const folder = folderWith({
      'empty.json': '',
      'foreign.json': { scenes: ['menu'] },
      'list.json': '[1]',
      'binary.json': Uint8Array.of(0x89, 0x50, 0xff, 0, 1),
    });
    const expected = {
      'empty.json': /is empty/,
      'foreign.json': /not a three\.js scene or a Bloom world/,
      'list.json': /not a three\.js scene or a Bloom world/,
      'binary.json': /^binary\.json:1:1: error: /,
      'absent.json': /no such file/,
    };
    const before = folder.fingerprint();
    const result = await folder.run('check', ...Object.keys(expected));
    assertExit(result, 1);
    const lines = linesOf(result.stdout);
    assert.equal(lines.pop(), '5 file(s) checked: 5 error(s), 0 warning(s)');
    Object.values(expected).forEach((pattern, i) => assert.match(lines[i], pattern));
    assert.deepEqual(folder.fingerprint(), before);
  });

  test('a script is looked for beside the scene, and is never run', async () => {
    const folder = folderWith({
      'level/scene.json': scene(
        ['here.py', 'gone.py'].map((script) => mesh(script[0], [0, 0, 0], { userData: { script } })),
      ),
      'level/here.py': 'print("I ran")',
    });
    const result = await folder.run('check', 'level/scene.json');
    assertExit(result, 0);
    assert.match(result.stdout, /warning: "g" uses gone\.py, which was not found/);
    assert.doesNotMatch(result.stdout + result.stderr, /here\.py|I ran/);
  });

  test('control characters in a name are spelled out, and do not reach the terminal', async () => {
    const folder = folderWith({ 'scene.json': scene([mesh('\x1b[2J', [0, 0, 0], { visible: 1 })]) });
    assert.ok((await folder.run('check', 'scene.json')).stdout.includes('"\\x1b[2J"'));
  });

  test('no file or an unknown flag exits with 2', async () => {
    for (const args of [[], ['scene.json', '--jsno'], ['scene.json', '--json=1']]) {
      const result = await folderWith({ 'scene.json': GOOD }).run('check', ...args);
      assertExit(result, 2);
      assert.match(result.stderr, /\n\nUsage: scenewright check/);
    }
  });

  test('scenes written by threepp and worlds written by Bloom have no errors', async function () {
    const worlds = ['meadow', 'yard_v1', 'yard_v2'].map((name) => `worlds/demo/assets/worlds/${name}.world.json`);
    const files = ['scenes/hover-arena.json', 'scenes/timber-yard.json', ...worlds].map((name) => sample(this, name));
    assertExit(await folderWith().run('check', ...files), 0);
  });
});
