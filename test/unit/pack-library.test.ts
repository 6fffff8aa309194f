import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../core/errors';
import { IdTakenError, MissingFilesError, PackLibrary } from '../../features/packs/node/library';
import { kitFiles, repositoryFiles, serve, STARTER, starterFile, zipOf } from '../support/packs';
import { scratchFolder } from '../support/places';
import { assetsOf } from './documents';

const ASKED = {};

function libraryWith(more = {}) {
  const home = {
    storage: scratchFolder(),
    starterFolder: STARTER,
    workspaceLists: async () => [],
    isWorkspaceTrusted: () => true,
    sources: () => [],
    fetch,
    timeoutSeconds: () => 30,
    ...more,
  };
  const library = new PackLibrary(home);
  const stored = () =>
    fs.readdirSync(home.storage, { recursive: true }).flatMap((name) => {
      const stats = fs.statSync(path.join(home.storage, name));
      return stats.isFile() ? [[name, stats.size, stats.mtimeMs]] : [];
    });
  return {
    library,
    home,
    read: async (ref) => Buffer.from(await library.over(assetsOf()).read(`(packs)/${ref}`)),
    summary: async () =>
      (await library.list()).packs.map(({ id, origin, isAvailable }) => `${id} ${origin} ${isAvailable}`).slice(1),
    /** The user gets a message, and the library stays as it was. */
    async refuses(act, message) {
      const before = stored();
      await assert.rejects(
        act,
        (error) => (assert.ok(error instanceof UserError, error.stack), assert.match(error.message, message), true),
      );
      assert.deepEqual(stored(), before);
    },
  };
}

const inFolder = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [folder + name, content]));

suite('Packs: the library', () => {
  test('a zip is imported from its root or its one folder, replaced by its id, and removed', async () => {
    const { library, summary, read } = libraryWith();
    await library.importZip(
      zipOf({ ...inFolder('Kit é/', kitFiles()), '__MACOSX/Kit é/._manifest.json': 'x' }),
      'a.zip',
    );
    assert.deepEqual(await read('kit/assets/wall/wall-2.lod1.glb'), starterFile('assets/wall/wall-2.lod1.glb'));
    const manifest = Buffer.from(
      `\ufeff${JSON.stringify({ id: 'kit', items: [{ file: 'assets/é/a.wav' }] })}`,
      'utf16le',
    );
    await library.importZip(
      zipOf({ 'manifest.json': manifest, 'assets\\e\u0301\\a.wav': 'RIFF', 'assets/é/item.json': { author: 'Me' } }),
      'b.zip',
      { ifTaken: 'replace' },
    );
    assert.deepEqual([await summary(), (await library.item('kit', 'é')).item.author], [['kit imported true'], 'Me']);
    await assert.rejects(read('kit/assets/wall/wall.glb'), /was not found/);
    await assert.rejects(read('kit/../../x'), UserError);
    await library.remove('kit');
    assert.deepEqual(await summary(), []);
  });

  test("a zip's manifest, models, pictures and credits are found whatever the case of their names", async () => {
    const { library, read } = libraryWith();
    const files = { ...kitFiles(), 'assets/wall/item.json': { author: 'The Masons' }, 'attribution.html': 'Thanks' };
    const shouted = Object.entries(files).map(([name, each]) => [
      name.replace(/[^/]*$/, (own) => own.toUpperCase()),
      each,
    ]);
    assert.equal(await library.importZip(zipOf(inFolder('Kit/', Object.fromEntries(shouted))), 'KIT.ZIP'), 'kit');
    assert.equal((await library.item('kit', 'wall', ASKED)).item.author, 'The Masons');
    assert.deepEqual(await read('kit/assets/wall/wall.glb'), starterFile('assets/wall/wall.glb'));
    assert.deepEqual(Buffer.from(await library.picture('kit', 'wall')), starterFile('assets/wall/thumb.png'));
    assert.equal(Buffer.from(await library.attribution('kit')).toString(), 'Thanks');
  });

  test('a bad zip is refused with its reason, and the pack that it would replace stays', async () => {
    const { library, refuses } = libraryWith();
    const small = { 'manifest.json': { id: 'kit', items: [{ file: 'a.wav' }] }, 'a.wav': 'RIFF sound' };
    const good = zipOf(small, { level: 0 });
    await library.importZip(good, 'kit.zip');
    const [flipped, huge] = [Buffer.from(good), Buffer.from(good)];
    flipped[good.indexOf('RIFF sound')] ^= 1;
    huge.writeUInt32LE(6e8, good.indexOf('PK\x01\x02', 0, 'latin1') + 24);
    // Each entry has the other's checksum, in its header and in the directory.
    const traded = Buffer.from(good);
    const checksumsAt = (signature, offset) =>
      [good.indexOf(signature), good.lastIndexOf(signature)].map((at) => at + offset);
    for (const [a, b] of [checksumsAt('PK\x03\x04', 14), checksumsAt('PK\x01\x02', 16)]) {
      good.copy(traded, a, b, b + 4);
      good.copy(traded, b, a, a + 4);
    }
    const understated = zipOf({ ...small, 'a.wav': new Uint8Array(2e7) });
    understated.writeUInt32LE(10, understated.lastIndexOf('PK\x03\x04') + 22);
    understated.writeUInt32LE(10, understated.lastIndexOf('PK\x01\x02') + 24);
    const many = zipOf(Object.fromEntries(Array.from({ length: 20_001 }, (_, i) => [`f${i}`, ''])), { level: 0 });
    const cases = [
      ...['../x', 'a/../../x', '/x', 'C:\\x', './/x', '..\\x'].map((name) => [
        zipOf({ ...small, [name]: 'x' }),
        /^kit.zip was not imported. Its entry .* leaves the pack's folder/,
      ]),
      [good.subarray(0, good.length - 30), /damaged or cut off/],
      [Buffer.from('<html>'), /not a zip archive/],
      [flipped, /"a.wav" is damaged/],
      [traded, /"manifest.json" is damaged/],
      [understated, /"a.wav" is damaged/],
      [zipOf({ ...small, './a.wav': 'other' }), /two different entries/],
      [huge, /unpacks to 601 MB, and the limit is 500 MB/],
      [many, /more than 20000 entries/],
      [zipOf({ 'a/manifest.json': {}, 'b/c.wav': '' }), /has no manifest.json at its root/],
      [zipOf({ ...small, 'manifest.json': '{\n"id": }' }), /manifest.json, line 2/],
      [zipOf({ ...small, 'manifest.json': { id: 'kit' } }), /lists no model/],
      [zipOf({ ...small, 'a.wav/b': 'x' }), /could not be written/],
    ];
    for (const [zip, message] of cases)
      await refuses(library.importZip(zip, 'kit.zip', { ifTaken: 'replace' }), message);
  });

  test('a zip with the id of another pack neither replaces nor hides it unasked, and both can be kept', async () => {
    const { library, home, refuses, read } = libraryWith();
    const sounds = (id, sound) =>
      zipOf({ 'manifest.json': { id, name: 'Models', items: [{ file: 'a.wav' }] }, 'a.wav': sound });
    await library.list();
    // By another window, after this one has made its list.
    await new PackLibrary(home).importZip(sounds('models', 'first'), 'a.zip');
    await refuses(library.importZip(sounds('models', 'second'), 'b.zip'), /"Models" has the id "models" already/);
    await assert.rejects(library.importZip(sounds('starter', 'x'), 'c.zip'), IdTakenError);
    assert.equal(await library.importZip(sounds('models', 'second'), 'b.zip', { ifTaken: 'keepBoth' }), 'models-2');
    assert.deepEqual([await read('models/a.wav'), await read('models-2/a.wav')].map(String), ['first', 'second']);
    const titles = (await library.list()).packs.slice(1).map(({ title }) => title);
    assert.deepEqual(titles.sort(), ['Models (models)', 'Models (models-2)']);
  });

  test('a zip that lacks a listed file is imported only if the user then asks for the rest', async () => {
    const { library, refuses } = libraryWith();
    const zip = zipOf({ 'manifest.json': { items: [{ file: 'a.wav' }, { file: 'c.wav' }] }, 'a.wav': '', 'b.wav': '' });
    await refuses(library.importZip(zip, 'my sounds.zip'), /lists c.wav, which it does not hold/);
    await assert.rejects(library.importZip(zip, 'my sounds.zip'), MissingFilesError);
    await library.importZip(zip, 'my sounds.zip', { skipsMissing: true });
    assert.deepEqual(
      (await library.items('my sounds')).map(({ id }) => id),
      ['a'],
    );
  });

  test("the workspace's packs are found by their shape, and only a broken pack is a fault", async () => {
    const list = (name, files) => ({
      path: name,
      folderName: path.basename(path.dirname(name)),
      assets: assetsOf(files),
    });
    const { library, summary, read } = libraryWith({
      workspaceLists: async () => [
        list('repo/index.json', repositoryFiles()),
        list('web/manifest.json', { 'manifest.json': '{ // a comment' }),
        list('bad/default.json', { 'default.json': '[{"variants": {"glTF-Binary": ' }),
      ],
    });
    assert.deepEqual(await summary(), ['yard workspace true', 'zipped workspace false']);
    assert.match((await library.list()).problems.join('|'), /^bad\/default.json, line 1: [^|]*$/);
    assert.deepEqual(await read('yard/Cask/glTF-Binary/cask.glb'), starterFile('assets/barrel/barrel.glb'));
    await library.fetchPack('zipped', ASKED);
    assert.deepEqual(await summary(), ['yard workspace true', 'zipped imported true']);
  });
});

suite('Packs: remote indexes', () => {
  const MODEL = 'yard/Cask/glTF-Binary/cask.glb';
  let server, url;

  setup(async () => {
    server = await serve(repositoryFiles());
    url = `${server.base}index.json`;
  });
  teardown(() => server.stop());

  async function withYard(more = {}) {
    const made = libraryWith({ sources: () => [url], ...more });
    await made.library.fetchIndex(url, ASKED);
    await made.library.fetchPack('yard', ASKED);
    return made;
  }

  test('each step is fetched only when it is asked for, and then serves offline', async () => {
    const { library, home, summary, read } = libraryWith({ sources: () => [url] });
    const news = () => server.asked.splice(0);
    assert.deepEqual([(await library.list()).sources, news()], [[{ url, isFetched: false }], []]);
    await library.fetchIndex(url, ASKED);
    assert.deepEqual(
      [await summary(), news()],
      [
        ['yard remote false', 'zipped remote false'],
        ['index.json', 'yard/cover.png'],
      ],
    );
    await library.fetchPack('yard', ASKED);
    assert.deepEqual(news(), ['lists/yard.json', 'yard/about.html']);
    await assert.rejects(read(MODEL), /has not been downloaded/);
    assert.deepEqual([await library.picture('yard', 'Cask'), news()], [undefined, []]);
    await library.picture('yard', 'Cask', ASKED);
    assert.deepEqual(
      news(),
      ['shot.png', 'thumb.webp', 'thumb.png'].map((name) => `yard/Cask/${name}`),
    );
    await library.item('yard', 'Cask', ASKED);
    await library.fetchPack('zipped', ASKED);
    assert.deepEqual(news(), [MODEL, 'yard/Cask/glTF-Binary/cask.lod1.glb', 'zips/kit.zip']);

    const later = libraryWith(home);
    assert.deepEqual(await later.summary(), ['zipped imported true', 'yard remote true']);
    assert.equal((await later.library.item('yard', 'Cask', ASKED)).item.license, 'CC-BY-4.0');
    assert.deepEqual(
      Buffer.from(await later.library.picture('yard', 'Cask', ASKED)),
      starterFile('assets/barrel/thumb.png'),
    );
    assert.deepEqual([await later.read(server.base + MODEL), news()], [starterFile('assets/barrel/barrel.glb'), []]);
  });

  test('after the index is fetched again a model is too, and the old copy serves if that fails', async () => {
    const { library, home, read } = await withYard();
    await library.item('yard', 'Cask', ASKED);
    const folder = path.join(home.storage, 'downloads');
    for (const name of fs.readdirSync(folder)) fs.utimesSync(path.join(folder, name), 1, 1);
    await library.fetchIndex(url, ASKED);
    for (const [served, expected] of [
      ['<html>', 'barrel/barrel'],
      [starterFile('assets/crate/crate.glb'), 'crate/crate'],
    ]) {
      server.files[MODEL] = served;
      await library.item('yard', 'Cask', ASKED);
      assert.deepEqual(await read(MODEL), starterFile(`assets/${expected}.glb`));
    }
  });

  test('a 404, a web page and a cut-off download each say so, and nothing is kept', async () => {
    const { library, refuses } = await withYard();
    const half = starterFile('assets/barrel/barrel.glb').subarray(0, 5000);
    const cases = [
      [(response) => response.writeHead(404).end(), /cask.glb was not fetched. The server answered 404/],
      ['\n<!DOCTYPE html><title>Log in</title>', /sent a web page/],
      [
        (response) => response.writeHead(200, { 'content-length': 9e4 }).write(half, () => response.destroy()),
        /was cut off/,
      ],
      [half, /was cut off/],
    ];
    for (const [served, message] of cases) {
      server.files[MODEL] = served;
      await refuses(library.item('yard', 'Cask', ASKED), message);
    }
    for (const [served, message] of [
      ['<html>', /sent a web page/],
      ['[{"name": "ya', /index.json, line 1/],
      [[], /lists no packs/],
    ]) {
      server.files['index.json'] = served;
      await refuses(library.fetchIndex(url, ASKED), message);
    }
    server.files['zips/kit.zip'] = server.files['zips/kit.zip'].subarray(0, 999);
    await refuses(library.fetchPack('zipped', ASKED), /damaged or cut off/);
  });

  test("a refusal shows the server's reason as one short line, and says to try later only where that can help", async () => {
    const { library, refuses } = await withYard();
    const tooLarge = 'File size exceeded the configured limit of 20 MB.';
    const answer = (status, body) => (response) => response.writeHead(status).end(body);
    const cases = [
      [answer(403, `${tooLarge}\n`), /answered 403: "File size exceeded the configured limit of 20 MB\." Ask [^.]*\.$/],
      [answer(403, 'a\r\n\x1b[2J\u202eb'), /: "a \[2J b" Ask/],
      [answer(403, '<html><script>alert(1)</script>'), /answered 403\. Ask/],
      [(response) => response.writeHead(403).write('😀'.repeat(9999)), /: "😀{200}…" Ask/u],
      [answer(429, 'Slow down'), /answered 429: "Slow down" Try again later\.$/],
      [answer(503, ''), /answered 503\. Try again later\.$/],
    ];
    for (const [served, message] of cases) {
      server.files[MODEL] = served;
      await refuses(library.item('yard', 'Cask', ASKED), message);
    }

    server.files['yard/big.bin'] = answer(403, tooLarge);
    const warnings = [];
    const assets = library.over(assetsOf(), {
      under: '(packs)/yard',
      transfer: ASKED,
      warn: (text) => warnings.push(text),
    });
    for (const name of ['absent.bin', 'big.bin']) assert.equal(await assets.exists(`(packs)/yard/${name}`), false);
    assert.match(warnings.join('|'), /^[^|]*big.bin was not fetched[^|]*limit of 20 MB[^|]*$/);
  });

  test('a download reports progress, and ends on Cancel or when the server falls silent', async () => {
    const { library, home, refuses } = await withYard();
    server.files[MODEL] = (response) => response.writeHead(200, { 'content-length': 2e6 }).write('glTF');
    const cancelling = new AbortController();
    const transfer = { signal: cancelling.signal, onProgress: (message) => cancelling.abort(new UserError(message)) };
    await refuses(library.item('yard', 'Cask', transfer), /^0.0 of 2.0 MB$/);
    home.timeoutSeconds = () => 0.05;
    await refuses(library.item('yard', 'Cask', ASKED), /sent nothing for 0.05 s/);
  });

  test("a model's other files are fetched from its own pack, and from nowhere else", async () => {
    const { library } = await withYard();
    const assets = library.over(assetsOf(), { under: '(packs)/yard', transfer: ASKED });
    server.asked.length = 0;
    const links = ['yard/Cask/thumb.png', 'yard/../zipped/a.bin', `${server.base}lists/other.json`];
    assert.deepEqual(await Promise.all(links.map((ref) => assets.exists(`(packs)/${ref}`))), [true, false, false]);
    assert.deepEqual(server.asked, ['yard/Cask/thumb.png']);
  });

  test("an untrusted workspace's list fetches nothing", async () => {
    const files = { 'default.json': [{ name: 'Cask', variants: { 'glTF-Binary': server.base + MODEL } }] };
    const lists = [{ path: 'far/default.json', folderName: 'far', assets: assetsOf(files) }];
    const { library, refuses } = libraryWith({ workspaceLists: async () => lists, isWorkspaceTrusted: () => false });
    await refuses(library.item('far', 'Cask', ASKED), /is not trusted/);
    assert.deepEqual(server.asked, []);
  });
});
