import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { Pyright } from '../../features/script/host/pyright';
import { fromRoot } from '../support/places';
import { group, mesh, pretty, scene } from '../support/scenes';
import { until } from '../support/until';
import { STL } from '../unit/model-files';
import { assertExit, CLI, folderWith, launch } from './shell';

const KILLS = {
  'with half the bytes written': `
    const { open } = fs;
    fs.open = async (...args) => {
      const handle = await open(...args);
      return Object.assign(handle, { writeFile: (bytes) => handle.write(bytes.subarray(0, 99)).then(die) });
    };`,
  'just before the rename': 'fs.rename = die;',
};

suite('faults', () => {
  for (const [when, hook] of Object.entries(KILLS)) {
    test(`a save that is killed ${when} leaves the old file, and the next save works`, async () => {
      const content = scene([mesh('Crate')]);
      const killer = `const fs = require('node:fs/promises'), die = () => process.kill(process.pid, 'SIGKILL'); ${hook}`;
      const { root, at, text, json, run } = folderWith({ 'scene.json': content, 'killer.cjs': killer });
      const edit = ['set', 'scene.json', 'Crate', 'name=Box'];
      const { code } = await launch(process.execPath, ['-r', at('killer.cjs'), CLI, ...edit], { cwd: root }).ended;
      assert.notEqual(code, 0);
      assert.equal(text('scene.json'), pretty(content));
      assertExit(await run(...edit), 0);
      assert.equal(json('scene.json').object.children[0].name, 'Box');
    });
  }

  test('a language server that is killed starts again, and still knows the open scripts', async () => {
    const uri = pathToFileURL(path.join(folderWith().root, 'spin.py')).href;
    let messages = [];
    const diagnosed = (_, diagnostics) => (messages = diagnostics.map(({ message }) => message));
    const pyright = new Pyright(fromRoot('dist/python'), { diagnosed, gaveUp: assert.fail });
    try {
      pyright.setText(uri, 'print(sped)\n');
      pyright.server.child.kill('SIGKILL');
      await until('the diagnostic', () => messages.join() === '"sped" is not defined');
    } finally {
      pyright.dispose();
    }
  });

  test('export and import embed a file from outside the project only with --allow, however the scene links to it', async () => {
    const data = { attributes: { position: { type: 'Float32Array', itemSize: 3, url: '../private/points.bin' } } };
    const linking = (link) => scene([group('Part', [], { threeppAsset: { path: link } })]);
    const { at, start } = folderWith({
      'private/part.stl': STL,
      'private/points.bin': Buffer.from(new Float32Array(9).fill(7).buffer),
      'game/data.json': scene([mesh('Part')], { geometries: [{ uuid: 'cube', type: 'BufferGeometry', data }] }),
      'game/.git/HEAD': '',
      'game/models/part.stl': STL,
      'game/levels/near.json': linking('../models/part.stl'),
      'game/levels/far.json': linking('..\\..\\private\\part.stl'),
      'game/levels/linked.json': linking('shortcut/part.stl'),
    });
    fs.symlinkSync(at('private'), at('game/levels/shortcut'), 'junction');
    const exported = (...args) => start(['export', '-o', 'out.glb', ...args], { cwd: at('game/levels') }).ended;
    for (const { code, stderr } of await Promise.all([exported('far.json'), exported('linked.json')])) {
      assert.equal(code, 1);
      assert.ok(stderr.includes(`--allow "${at('private')}"`), stderr);
    }
    assert.equal(fs.existsSync(at('game/levels/out.glb')), false);
    for (const args of [['near.json'], ['far.json', '--allow', at('private')]])
      assert.deepEqual(await exported(...args), { code: 0, stdout: '', stderr: '' });

    const imported = (...args) => start(['import', 'data.json', '-o', 'out.json', ...args], { cwd: at('game') }).ended;
    const refusal = await imported();
    assert.ok(refusal.stderr.includes(`--allow "${at('private')}"`), refusal.stderr);
    assert.deepEqual([refusal.code, fs.existsSync(at('game/out.json'))], [1, false]);
    assert.equal((await imported('--allow', at('private'))).code, 0);
    assert.match(fs.readFileSync(at('game/out.json'), 'utf8'), /"array": ?\[7, ?7/);
  });
});
