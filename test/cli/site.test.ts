// `scenewright build`: what goes into the folder, and what is never harmed there.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { parseBudget } from '../../features/site/cli/budget';
import { PreviewServer } from '../../features/site/node/preview-server';
import { writeSite } from '../../features/site/node/write-site';
import { body } from '../support/bodies';
import { longTest } from '../support/long';
import { scratchFolder } from '../support/places';
import { floor, mesh, pretty, scene } from '../support/scenes';
import { RED_PNG } from '../unit/model-files';
import { assertExit, folderWith } from './shell';

const filesIn = (folder) =>
  Object.fromEntries(
    fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => fs.statSync(path.join(folder, name)).isFile())
      .sort()
      .map((name) => [name.replaceAll('\\', '/'), fs.readFileSync(path.join(folder, name))]),
  );

const still = (x = 0) => scene([mesh('Crate', [x, 0, 0])]);

function textured(url) {
  const file = scene([mesh('Crate')], { images: [{ uuid: 'i', url }], textures: [{ uuid: 't', image: 'i' }] });
  file.materials[0].map = 't';
  return file;
}

const siteOf = (texts) =>
  new Map(Object.entries(texts).map(([name, text]) => [name, { bytes: Buffer.from(text), part: 'page' }]));

suite('build', () => {
  test('a still scene ships no engine, its sizes are those on disk, and it is the same from any folder', async () => {
    const file = still();
    file.object.name = '</title><script>$& {{level}}';
    const packRef = { pack: 'kit', item: 'crate', author: '<b>Ann', license: 'CC-BY-4.0', source: 'javascript:go()' };
    file.object.children[0].userData = { packRef };
    const [folder, other] = [folderWith({ 'a.scene.json': file }), folderWith({ 'deep/a.scene.json': file })];
    const result = await folder.run('build', 'a.scene.json', '-o', 'out/site');
    assertExit(result, 0);
    assertExit(await other.run('build', 'deep/a.scene.json', '-o', 'site'), 0);
    const files = filesIn(folder.at('out/site'));
    assert.deepEqual(filesIn(other.at('site')), files);

    const [, count, stored, gzipped] = /^total +(\d+) +([\d.]+ .B) +([\d.]+ .B)$/m.exec(result.stdout);
    const sum = (sizeOf) => Object.values(files).reduce((total, bytes) => total + sizeOf(bytes), 0);
    assert.equal(Number(count), Object.keys(files).length);
    assert.ok(Math.abs(parseBudget(stored) / sum(({ length }) => length) - 1) < 0.01);
    assert.ok(Math.abs(parseBudget(gzipped) / sum((bytes) => gzipSync(bytes).length) - 1) < 0.01);
    assert.doesNotMatch(result.stdout, /physics|python|rapier/);

    const [page, credits] = [String(files['index.html']), String(files['credits.html'])];
    assert.ok(page.includes('<title>&#60;/title&#62;&#60;script&#62;$&#38; {{level}}</title>'));
    assert.deepEqual(files['assets/index.level.json'], files[/assets\/\w+\.json/.exec(page)[0]]);
    assert.match(page, /href="credits\.html"/);
    assert.match(credits, /&#60;b&#62;Ann.*CC-BY-4\.0.*<td>javascript:go\(\)[^]*three\.js authors/);
    assert.doesNotMatch(credits, /physx|pyodide|rapier|\bpyright|preact/i);
    for (const [name, bytes] of Object.entries(files)) assert.ok(!bytes.includes(folder.root), name);
  });

  test("a new build removes stale files and keeps the user's, and a refused one changes nothing", async () => {
    const folder = folderWith({
      'a.scene.json': still(),
      'mine/notes.txt': 'Mine',
      'broken.scene.json': textured('gone.png'),
    });
    const build = (...flags) => folder.run('build', 'a.scene.json', '-o', 'site', ...flags);
    assertExit(await build(), 0);
    const first = filesIn(folder.at('site'));
    const own = { CNAME: 'a.example', '.git/HEAD': 'main', 'assets/0123456789abcdef.bin': 'Mine' };
    folderWith(own, folder.at('site'));
    fs.writeFileSync(folder.at('a.scene.json'), pretty(still(1)));

    const before = folder.fingerprint();
    const refusals = [
      [await build('--budget', '10kB'), 1, /over the budget of 10kB/],
      [await build('--budget', '1,5MB'), 2, /decimal point/],
      [await folder.run('build', 'broken.scene.json', '-o', 'site'), 1, /gone\.png/],
      [await folder.run('build', 'a.scene.json', '-o', 'mine'), 1, /not an earlier build/],
      [await folder.run('build', 'a.scene.json', '-o', 'a.scene.json'), 1, /This is a file/],
    ];
    for (const [result, code, message] of refusals) {
      assertExit(result, code);
      assert.match(result.stderr, message);
    }
    assert.deepEqual(folder.fingerprint(), before);

    assertExit(await build('--budget=5MB'), 0);
    assertExit(await folder.run('build', 'a.scene.json', '-o', 'fresh'), 0);
    const fresh = filesIn(folder.at('fresh'));
    assert.ok(Object.keys(first).some((name) => !fresh[name]));
    const kept = Object.fromEntries(Object.entries(own).map(([name, text]) => [name, Buffer.from(text)]));
    assert.deepEqual(filesIn(folder.at('site')), { ...fresh, ...kept });
  });

  test('several levels share their files, and a file from outside needs --allow', async () => {
    const outside = folderWith({ 'red.png': RED_PNG });
    const falling = textured(outside.at('red.png'));
    falling.object.children.push(floor(), body('Ball', [0, 3, 0]));
    const folder = folderWith({
      'hall.scene.json': textured(outside.at('red.png')),
      'wine cellar.scene.json': falling,
    });
    const args = ['build', 'hall.scene.json', 'wine cellar.scene.json', '-o', 'site'];
    assert.match((await folder.run(...args)).stderr, /add --allow/);
    assert.ok(!fs.existsSync(folder.at('site')));
    assertExit(await folder.run(...args, '--allow', outside.root), 0);
    const files = filesIn(folder.at('site'));
    assert.match(String(files['index.html']), /<title>hall</);
    assert.match(String(files['wine-cellar.html']), /<title>wine cellar</);
    assert.equal(Object.values(files).filter((bytes) => bytes.equals(RED_PNG)).length, 1);
    assert.match(String(files['credits.html']), /NVIDIA Corporation[^]*Redistributions in binary form/);
    assert.doesNotMatch(String(files['credits.html']), /CPython/);
  });

  longTest('a script that lists folders does not take the earlier build into the next', async () => {
    const scriptSource = 'import os\nclass A:\n    def start(self, obj):\n        print(os.listdir("."))\n';
    const folder = folderWith({ 'a.scene.json': scene([mesh('A', [0, 0, 0], { userData: { scriptSource } })]) });
    const record = async () => {
      assertExit(await folder.run('build', 'a.scene.json', '-o', 'site'), 0);
      return folder.text('site/scenewright-build.json');
    };
    assert.equal(await record(), await record());
    assert.match(folder.text('site/credits.html'), /CPython/);
  });

  test('a budget is read in decimal and binary units', () => {
    const sizes = { '5MB': 5e6, '1.005 kB': 1005, '1.5MiB': 1_572_864, '2kib': 2048, '250000': 250_000, '9B': 9 };
    assert.deepEqual(Object.keys(sizes).map(parseBudget), Object.values(sizes));
    for (const typed of ['', '0', '1.5', '5M', '-1MB', '1,500', '5 apples', '1e6'])
      assert.throws(() => parseBudget(typed), /--budget/);
  });

  test('an edited page, an input and a link out of the folder are never written over', async () => {
    const [folder, elsewhere] = [scratchFolder(), scratchFolder()];
    const [page, next] = [path.join(folder, 'index.html'), siteOf({ 'index.html': 'Two\n', 'more/b.js': 'b' })];
    await writeSite(folder, siteOf({ 'index.html': 'One\n', 'assets/a.js': 'a' }), []);
    await assert.rejects(writeSite(folder, next, [page]), /The input uses this file/);
    fs.writeFileSync(page, 'Mine\n');
    await assert.rejects(writeSite(folder, next, []), /has changed since it was built/);
    // As git checks it out on Windows.
    fs.writeFileSync(page, 'One\r\n');
    fs.symlinkSync(elsewhere, path.join(folder, 'more'), 'junction');
    await assert.rejects(writeSite(folder, next, []), /symbolic link/);
    fs.unlinkSync(path.join(folder, 'more'));
    await writeSite(folder, next, [path.join(folder, 'assets/a.js')]);
    assert.deepEqual(Object.keys(filesIn(folder)), [
      'assets/a.js',
      'index.html',
      'more/b.js',
      'scenewright-build.json',
    ]);
    assert.deepEqual(fs.readdirSync(elsewhere), []);
  });

  test('a write that stops halfway leaves the earlier site, and the next one tidies up', async () => {
    const folder = scratchFolder();
    await writeSite(folder, siteOf({ 'index.html': 'One', 'assets/1.js': '1' }), []);
    // A file where a folder is needed fails the write after its first asset.
    fs.writeFileSync(path.join(folder, 'blocked'), '');
    await assert.rejects(
      writeSite(folder, siteOf({ 'index.html': 'Two', 'assets/2.js': '2', 'blocked/x.js': '' }), []),
    );
    const half = filesIn(folder);
    assert.deepEqual([half['index.html'], half['assets/1.js'], half['assets/2.js']].map(String), ['One', '1', '2']);
    await writeSite(folder, siteOf({ 'index.html': 'Three', 'assets/3.js': '3' }), []);
    assert.deepEqual(Object.keys(filesIn(folder)), ['assets/3.js', 'blocked', 'index.html', 'scenewright-build.json']);
  });
});

suite("the preview's server", () => {
  test('it builds on each load, and serves only the site, under its secret and to its own host', async () => {
    let builds = 0;
    const server = new PreviewServer(async () => {
      if (++builds === 3) throw new Error('<b>gone.png was not found.');
      return siteOf({ 'index.html': `Build ${builds}`, [`assets/${builds}.js`]: '' });
    });
    const { hostname, port, pathname } = new URL(await server.listen());
    const get = (path, headers = {}) =>
      new Promise((resolve, reject) =>
        http
          .get({ hostname, port, path, headers }, async (response) => {
            const text = (await response.toArray()).join('');
            resolve([
              response.statusCode,
              response.headers.location ?? response.headers['content-type'].split(';')[0],
              text,
            ]);
          })
          .on('error', reject),
      );
    try {
      assert.equal(hostname, '127.0.0.1');
      assert.deepEqual(await get(pathname), [200, 'text/html', 'Build 1']);
      assert.deepEqual(await get(`${pathname}?again`, { host: 'localhost:9' }), [200, 'text/html', 'Build 2']);
      assert.deepEqual(await get(`${pathname}assets/1.js`), [200, 'text/javascript', '']);
      assert.deepEqual(await get(pathname.slice(0, -1)), [302, pathname.slice(1), '']);
      for (const path of ['/', '/index.html', `${pathname}../package.json`, `${pathname}assets/`])
        assert.equal((await get(path))[0], 404, path);
      assert.equal((await get(pathname, { host: 'other.example' }))[0], 403);
      server.allowHost('other.example:8443');
      assert.match((await get(pathname, { host: 'other.example' })).join(), /^500,text\/plain,[^]*gone\.png/);
    } finally {
      server.close();
    }
    await assert.rejects(get(pathname));
  });
});
