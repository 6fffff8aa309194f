import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { group, mesh, pretty, scene } from '../support/scenes';
import { until } from '../support/until';
import { assertExit, CLI, folderWith, launch } from './shell';

const NAMES = ['A', 'B', 'C', 'D', 'E', 'F'];
const yard = (...more) => scene([...NAMES.map((name) => mesh(name)), ...more]);
const hiddenIn = ({ object }) => object.children.filter((node) => node.visible === false).map(({ name }) => name);
const API = pathToFileURL(fromRoot('dist/api.mjs')).href;

/** Keeps a command's event loop busy just before its first rename, with the lock held, until its stdin ends. */
const STALL = `data:text/javascript,import fs from 'node:fs';
  const { rename } = fs.promises;
  fs.promises.rename = (...args) => {
    fs.promises.rename = rename;
    fs.writeSync(1, 'stalled');
    fs.readFileSync(0);
    return rename(...args);
  };`;

async function stalledSet(folder, node) {
  const args = ['--import', STALL, CLI, 'set', 'scene.json', node, 'visible=false'];
  const writer = launch(process.execPath, args, { cwd: folder.root, stdio: 'pipe' });
  await until('the writer to stall', () => writer.output.stdout);
  return writer;
}

/** As if a minute had passed. */
function ageLock(folder) {
  const then = new Date(Date.now() - 60_000);
  fs.utimesSync(folder.at(fs.readdirSync(folder.root).find((name) => name.endsWith('.lock'))), then, then);
}

suite('several writers of one file', () => {
  const ROUTES = {
    'under one name': () => ['scene.json'],
    'through symbolic links': ({ at }) => (
      fs.symlinkSync('../scene.json', at('far/a.json')),
      ['scene.json', 'far/a.json']
    ),
    'through hard links': ({ at }) => (fs.linkSync(at('scene.json'), at('far/a.json')), ['scene.json', 'far/a.json']),
  };
  for (const [route, namesIn] of Object.entries(ROUTES)) {
    test(`six commands at once ${route} all land, and leave nothing behind`, async () => {
      const folder = folderWith({ 'scene.json': yard(), 'far/other.txt': '' });
      const [files, before] = [namesIn(folder), fs.readdirSync(folder.root, { recursive: true })];
      const runs = NAMES.map((name, i) => folder.run('set', files[i % files.length], name, 'visible=false'));
      for (const result of await Promise.all(runs)) assertExit(result, 0);
      for (const file of files) assert.deepEqual(hiddenIn(folder.json(file)), NAMES);
      assert.deepEqual(fs.readdirSync(folder.root, { recursive: true }), before);
    });
  }

  test('imports into one new scene all land', async () => {
    const stl =
      'solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 1 0\nendloop\nendfacet\nendsolid\n';
    const folder = folderWith({ 'a.stl': stl, 'b.stl': stl, 'c.stl': stl });
    const runs = ['a', 'b', 'c'].map((name) => folder.run('import', `${name}.stl`, '-o', 'scene.json'));
    for (const result of await Promise.all(runs)) assertExit(result, 0);
    assert.deepEqual(
      folder
        .json('scene.json')
        .object.children.map(({ name }) => name)
        .sort(),
      ['a', 'b', 'c'],
    );
  });

  test('an edit made while a generator runs is kept, beside its output', async () => {
    const generatorSource = 'import threepp\nprint("begun")\nthreepp.editor.add(threepp.Group())\n';
    const content = yard(group('Ring', [], { userData: { generatorSource } }));
    const folder = folderWith({ 'scene.json': content });
    const writer = launch(process.execPath, ['--import', STALL, CLI, 'generate', 'scene.json'], {
      cwd: folder.root,
      stdio: 'pipe',
    });
    await until('the writer to stall', () => writer.output.stdout.includes('stalled'));
    ageLock(folder);
    assertExit(await folder.run('set', 'scene.json', 'B', 'visible=false'), 0);
    writer.child.stdin.end();
    assertExit(await writer.ended, 0);
    const saved = folder.json('scene.json');
    assert.deepEqual([hiddenIn(saved), saved.object.children.at(-1).children.length], [['B'], 1]);
  });

  test('a writer that is busy until its lock is taken over still overwrites nothing', async () => {
    const folder = folderWith({ 'scene.json': yard() });
    const writer = await stalledSet(folder, 'A');
    ageLock(folder);
    assertExit(await folder.run('set', 'scene.json', 'B', 'visible=false'), 0);
    writer.child.stdin.end();
    assertExit(await writer.ended, 0);
    assert.deepEqual([hiddenIn(folder.json('scene.json')), fs.readdirSync(folder.root)], [['A', 'B'], ['scene.json']]);
  });

  longTest('after SIGKILL the next writers take the lock over, and clear up', async () => {
    const folder = folderWith({ 'scene.json': yard() });
    const writer = await stalledSet(folder, 'A');
    writer.child.kill('SIGKILL');
    await writer.ended;
    assert.equal(fs.readdirSync(folder.root).length, 3);
    const others = NAMES.slice(1);
    for (const result of await Promise.all(
      others.map((name) => folder.run('set', 'scene.json', name, 'visible=false')),
    ))
      assertExit(result, 0);
    assert.deepEqual([hiddenIn(folder.json('scene.json')), fs.readdirSync(folder.root)], [others, ['scene.json']]);
  });

  test('Ctrl+C during a write ends the command after it, with nothing left behind', async function () {
    if (process.platform === 'win32') this.skip();
    const folder = folderWith({ 'scene.json': yard() });
    const writer = await stalledSet(folder, 'A');
    writer.child.kill('SIGINT');
    writer.child.stdin.end();
    await writer.ended;
    assert.equal(writer.child.signalCode, 'SIGINT');
    assert.deepEqual([hiddenIn(folder.json('scene.json')), fs.readdirSync(folder.root)], [['A'], ['scene.json']]);
  });

  test('of API saves that race, one lands and the others are refused', async () => {
    const { open } = await import(API);
    const folder = folderWith({ 'scene.json': yard() });
    const documents = await Promise.all(NAMES.map(() => open(folder.at('scene.json'))));
    for (const [i, name] of NAMES.entries()) await documents[i].find(name).set({ visible: false });
    const saves = await Promise.allSettled(documents.map((document) => document.save()));
    const landed = NAMES.filter((_, i) => saves[i].status === 'fulfilled');
    assert.deepEqual([landed.length, hiddenIn(folder.json('scene.json'))], [1, landed]);
    for (const { reason } of saves) if (reason) assert.match(reason.message, /has changed since it was read/);
  });

  test("a save leaves its caller's signals as they were", async () => {
    const folder = folderWith({ 'scene.json': yard() });
    const program = `const document = await (await import(${JSON.stringify(API)})).open('scene.json');
      await document.save('copy.json');
      console.log(process.eventNames().filter((name) => /^SIG(INT|TERM|HUP)/.test(String(name))).length);`;
    const { stdout } = await launch(process.execPath, ['--input-type=module', '-e', program], { cwd: folder.root })
      .ended;
    assert.deepEqual([stdout, folder.text('copy.json')], ['0\n', pretty(yard())]);
  });

  test('a hard-linked scene stays whole when the system cuts its write short', async function () {
    if (process.platform === 'win32') this.skip();
    // `ulimit -f` counts blocks of 512 bytes. One limit is below the file's size, and the other just above it.
    const content = pretty(yard());
    for (const blocks of [2, Math.ceil(content.length / 512)]) {
      const folder = folderWith({ 'scene.json': content });
      fs.linkSync(folder.at('scene.json'), folder.at('twin.json'));
      for (const name of ['a', 'a'.repeat(2000)].slice(blocks === 2 ? 0 : 1)) {
        const command = [process.execPath, CLI, 'set', 'scene.json', 'A', `name=${name}${name}`];
        const result = await launch('sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', ...command], {
          cwd: folder.root,
        }).ended;
        assertExit(result, 1);
        assert.match(result.stderr, /scene\.json was not saved\. It is larger than/);
        assert.deepEqual(
          [folder.text('twin.json'), fs.readdirSync(folder.root)],
          [content, ['scene.json', 'twin.json']],
        );
      }
    }
  });
});
