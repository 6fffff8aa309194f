import { unzipSync } from 'fflate';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { archiveIn, openStored } from '../../core/archive/open';
import { assetsBeside, writableAssetsBeside } from '../../core/node/disk-assets';
import { writeIfUnchanged } from '../../core/node/locked-write';
import { PathAllowlist } from '../../core/node/path-allowlist';
import { relocateContent } from '../../core/node/relocate';
import { workspaceOf } from '../../features/links/cli/disk-workspace';
import { Moves } from '../../features/links/node/files';
import { MovePlan } from '../../features/links/node/move-plan';
import { unusedAssets } from '../../features/links/node/unused';
import { writeAll } from '../../features/links/node/write-all';
import { writeDocument } from '../../kit/cli/outputs';
import { ENCODINGS, folderWith } from '../cli/shell';
import { archiveOf, CORNERS, entriesOf, MODEL, yard } from '../support/archives';
import { group, pretty, scene, world } from '../support/scenes';
import { inPython, judged, zipOf } from '../support/zips';
import { imported } from './converting';
import { check, open, saved, transform, undo } from './documents';
import { flag, glbOf, RED_PNG } from './model-files';
import { build } from './pictures';

const linking = (path, name = 'Model') => group(name, [], { threeppAsset: { path } });
const sceneIn = (zip) => JSON.parse(Buffer.from(unzipSync(zip)['scene.json']));
const lift = (file) => transform(file, 'Sail', { position: [null, 12.5, null] });
const problemsIn = async (folder, name) =>
  (await check(await openStored(folder.bytes(name)), assetsBeside(folder.at(name)))).map(({ message }) => message);
const copy = (folder, from, to) =>
  writeDocument({ from: folder.at(from), to: folder.at(to) }, () => folder.bytes(from));

/** Zips the entries again as other programs do. A stream that cannot seek makes sizes follow the data. */
const REZIP = `
import io, sys, zipfile
source, how = zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read())), sys.argv[1]
class Stream(io.BytesIO):
    def seek(self, *args): raise OSError()
out = Stream() if how == "streamed" else io.BytesIO()
names = source.namelist()
with zipfile.ZipFile(out, "w") as z:
    z.comment = b"A comment"
    z.writestr("images/", "")
    for name in sorted(names, key=lambda n: (n == "scene.json") == (how == "last")) if how in ("first", "last") else names:
        info = zipfile.ZipInfo(name, (2011, 2, 3, 4, 5, 6))
        info.compress_type = {"first": 0, "bzip2": 12}.get(how, 8)
        info.comment, info.extra, info.external_attr = b"note", b"\\xfe\\xca\\x02\\x00hi", 0o640 << 16
        with z.open(info, "w", force_zip64=how == "wide headers") as entry: entry.write(source.read(name))
    if how == "shuffled": z.filelist.reverse()
    if how == "zip64": zipfile.ZIP_FILECOUNT_LIMIT = 1
sys.stdout.buffer.write(out.getvalue())`;

suite('threepp archives: saving', () => {
  test('an edit changes only scene.json, however the zip was made, and undo gives the first bytes', async function () {
    for (const how of ['first', 'last', 'streamed', 'shuffled', 'wide headers']) {
      const zip = inPython(this, REZIP, await archiveOf(), how);
      const file = await openStored(zip);
      assert.deepEqual(saved(file), zip, how);
      const edit = lift(file);
      const expected = { scene: pretty(yard(12.5)), method: 0, rest: judged(this, zip).rest };
      assert.deepEqual(judged(this, saved(file)), expected, how);
      assert.deepEqual(saved(await openStored(saved(file))), saved(file), how);
      undo(file, edit);
      assert.deepEqual(saved(file), zip, how);
    }
  });

  test('scene.json keeps its encoding', async () => {
    for (const encode of Object.values(ENCODINGS)) {
      const file = await openStored(await archiveOf(yard(), { 'scene.json': encode(pretty(yard())) }));
      lift(file);
      assert.deepEqual(Buffer.from(unzipSync(saved(file))['scene.json']), encode(pretty(yard(12.5))));
    }
  });

  test('a copy in another folder keeps its entries, and its other links reach the same files', async function () {
    const outward = [linking('tree.glb'), linking(`copies/${MODEL}`, 'Namesake')];
    const files = { 'yard.tpz': await archiveOf(yard(0, outward)), 'tree.glb': '', [`copies/${MODEL}`]: 'other' };
    const folder = folderWith(files);
    await copy(folder, 'yard.tpz', 'same.tpz');
    assert.deepEqual(folder.bytes('same.tpz'), files['yard.tpz']);
    await copy(folder, 'yard.tpz', 'copies/b.tpz');
    assert.deepEqual(judged(this, folder.bytes('copies/b.tpz')), {
      ...judged(this, files['yard.tpz']),
      scene: pretty(yard(0, [linking('../tree.glb'), linking(`../copies/${MODEL}`, 'Namesake')])),
    });
  });

  test('a copy as JSON gets every entry as a file, and replaces none', async () => {
    const folder = folderWith({ 'yard.tpz': await archiveOf(), 'b-assets/images/paint.png': 'mine' });
    for (let times = 0; times < 2; times++) await copy(folder, 'yard.tpz', 'b.scene.json');
    assert.deepEqual(fs.readdirSync(folder.root).sort(), ['b-assets', 'b-assets-2', 'b.scene.json', 'yard.tpz']);
    assert.equal(folder.text('b-assets/images/paint.png'), 'mine');
    const { 'scene.json': text, ...others } = await entriesOf();
    for (const [name, bytes] of Object.entries(others)) assert.deepEqual(folder.bytes(`b-assets-2/${name}`), bytes);
    assert.equal(folder.text('b.scene.json').replaceAll('b-assets-2/', ''), text.toString());
    fs.rmSync(folder.at('yard.tpz'));
    assert.deepEqual(await problemsIn(folder, 'b.scene.json'), []);
  });

  test('a scene that is saved as an archive takes its images, vertices and models along', async function () {
    const folder = folderWith({ ...(await entriesOf()), 'w.world.json': world([]) });
    await copy(folder, 'scene.json', 'packed.tpz');
    const alone = folderWith({ 'packed.tpz': folder.bytes('packed.tpz') });
    assert.deepEqual(await problemsIn(alone, 'packed.tpz'), []);
    assert.deepEqual(
      judged(this, alone.bytes('packed.tpz')).rest[1].map(([name]) => name),
      ['scene.json', 'images/0_paint.png', 'buffers/1_sail.bin', 'assets/2_0_flag.glb'],
    );
    await assert.rejects(copy(folder, 'w.world.json', 'w.tpz'), /a \.tpz holds only a scene/);
  });

  test('a copy replaces no archive that it links into, no other zip, and no entry with its twin', async () => {
    const folder = folderWith({
      'a.scene.json': scene([linking(`yard.tpz|${MODEL}`)]),
      'yard.tpz': await archiveOf(yard(), { 'images/PAINT.png': RED_PNG }),
      'kit.tpz': zipOf({ 'kit.obj': RED_PNG }),
    });
    const before = folder.fingerprint();
    await assert.rejects(copy(folder, 'a.scene.json', 'yard.tpz'), /The input uses this file/);
    await assert.rejects(copy(folder, 'a.scene.json', 'kit.tpz'), /not a threepp archive/);
    await assert.rejects(copy(folder, 'yard.tpz', 'b.scene.json'), /twice, in different case/);
    assert.deepEqual(folder.fingerprint(), before);
  });
});

suite('threepp archives: links', () => {
  test('entries are drawn, in preference to files beside the archive', async () => {
    const folder = folderWith({ 'any name': await archiveOf(), 'buffers/sail.bin': 'other' });
    const picture = await build(yard(), { assets: assetsBeside(folder.at('any name')) });
    assert.deepEqual([...picture.object('Sail').geometry.attributes.position.array], CORNERS);
    assert.notEqual(picture.meshes('Flag')[0].geometry.type, 'BoxGeometry');
    assert.deepEqual([picture.warnings, await problemsIn(folder, 'any name')], [[], []]);
  });

  test('an ordinary scene draws a model inside an archive, and is told what is wrong with one', async () => {
    const zip = await archiveOf();
    const links = [`yard.tpz|${MODEL}`, 'yard.tpz|gone.glb', `cut.tpz|${MODEL}`, `lost.tpz|${MODEL}`];
    const value = scene(links.map((link, i) => linking(link, `M${i}`)));
    const folder = folderWith({ 'a.json': value, 'yard.tpz': zip, 'cut.tpz': zip.subarray(0, 200) });
    const picture = await build(value, { assets: assetsBeside(folder.at('a.json')) });
    assert.notEqual(picture.meshes('M0')[0].geometry.type, 'BoxGeometry');
    const problems = await problemsIn(folder, 'a.json');
    assert.equal(problems.length, 3);
    [/yard\.tpz has no entry gone\.glb/, /cut\.tpz could not be read.*cut off/, /lost\.tpz.*not found/].forEach(
      (message, i) => assert.match(problems[i], message),
    );
  });

  test('an entry follows its archive, and obeys an allowlist', async () => {
    const folder = folderWith({ 'yard.tpz': await archiveOf(), 'in/a.json': '' });
    const link = '../yard.tpz|images/paint.png';
    const read = async (allowlist?) => Buffer.from(await assetsBeside(folder.at('in/a.json'), allowlist).read(link));
    assert.deepEqual(await read(), RED_PNG);
    await assert.rejects(read(new PathAllowlist([folder.at('in')], () => false)), /was not read/);
    fs.writeFileSync(folder.at('yard.tpz'), await archiveOf(yard(), { 'images/paint.png': Buffer.from('new') }));
    assert.equal((await read()).toString(), 'new');
  });

  test('nodes that are pasted elsewhere link into the archive', async () => {
    const folder = folderWith({ 'yard.tpz': await archiveOf() });
    const pasted = async (name) => {
      const move = { from: assetsBeside(folder.at('yard.tpz')), to: writableAssetsBeside(folder.at(name)) };
      return (await relocateContent(yard(), move)).images[0].url;
    };
    assert.deepEqual(await Promise.all(['yard.tpz', 'a.json', 'in/a.json'].map(pasted)), [
      'images/paint.png',
      'yard.tpz|images/paint.png',
      '../yard.tpz|images/paint.png',
    ]);
  });

  test('a move updates the links into an archive and out of it, and none to its own entries', async () => {
    const user = (archive) => ({ ...scene([]), images: [{ uuid: 'image', url: `${archive}|images/paint.png` }] });
    const zip = zipOf(await entriesOf(yard(0, [linking('tree.glb')])), 9);
    const files = { 'yard.tpz': zip, 'a.scene.json': user('yard.tpz'), 'tree.glb': '', 'in/spare.glb': '' };
    const folder = folderWith(files);
    const workspace = workspaceOf([folder.root]);
    assert.deepEqual(await unusedAssets(workspace, []), [folder.at('in/spare.glb')]);
    const pair = [folder.at('yard.tpz'), folder.at('in/b.tpz')];
    const plan = await new MovePlan(new Moves([pair]), workspace, false).addFiles();
    fs.renameSync(...pair);
    await writeAll(plan.rewrites, writeIfUnchanged);
    assert.deepEqual(sceneIn(folder.bytes('in/b.tpz')), yard(0, [linking('../tree.glb')]));
    assert.deepEqual(folder.json('a.scene.json'), user('in/b.tpz'));
  });

  test('an import embeds the images, vertices and models, and keeps a link that leads out', async () => {
    const zip = await archiveOf(yard(0, [linking('tree.glb')]));
    const { content, warnings } = await imported({ 'yard.tpz': zip, 'tree.glb': await glbOf(flag().gltf) });
    assert.equal(content.object.name, 'yard');
    assert.deepEqual(content.geometries[0].data.attributes.position.array, CORNERS);
    assert.ok(content.geometries.length > 1 && content.images.every(({ url }) => url.startsWith('data:')));
    assert.deepEqual(JSON.stringify(content).match(/"threeppAsset":[^}]*/g), ['"threeppAsset":{"path":"tree.glb"']);
    assert.deepEqual(warnings.join().match(/It links to \S+/g), ['It links to tree.glb.']);
  });
});

suite('threepp archives: damage', () => {
  const assertRefused = (zip, message) => assert.rejects(openStored(zip), { kind: 'broken', message });
  /** Sets a field of the directory's record for an entry. */
  function withField(zip, name, field, value) {
    zip.writeUInt32LE(value, zip.lastIndexOf(name) - 46 + field);
    return zip;
  }

  test('each fault is told with its place and a remedy', async () => {
    const [zip, { 'scene.json': text, ...others }] = [await archiveOf(), await entriesOf()];
    const flipped = Buffer.from(zip);
    flipped[zip.indexOf('PNG')]++;
    await assertRefused(flipped, /"images\/paint\.png" is damaged.*checksum.*Get another copy/);
    await assertRefused(zip.subarray(0, -30), /damaged or cut off.*Get a whole copy/);
    await assertRefused(zipOf(others), /no scene\.json.*Unzip it/);
    await assertRefused(zipOf({ 'yard/scene.json': text }), /"yard\/scene\.json".*not the folder/);
    await assertRefused(await archiveOf(yard(), { './scene.json': text }), /two entries called/);
    await assertRefused(withField(Buffer.from(zip), MODEL, 8, 1), /"assets\/0_flag\.glb" has a password/);
    await assertRefused(withField(Buffer.from(zip), MODEL, 42, 0), /runs into what follows/);
    for (const name of ['../a.png', 'a/../../b.png', '..\\a.png', '/a.png', 'C:a.png'])
      await assertRefused(await archiveOf(yard(), { [name]: RED_PNG }), /a?\.png" leads out of the archive/);
    for (const content of ['', '{}', world([])]) await assertRefused(await archiveOf(content), /not a three\.js scene/);
    const broken = { position: { line: 2, column: 3 }, message: /In the archive's scene\.json/ };
    await assert.rejects(openStored(await archiveOf('{\n  ,')), broken);
    assert.throws(() => open(zip), /only JSON will do here/);
  });

  test('forms of zip that are not read are named', async function () {
    await assertRefused(inPython(this, REZIP, await archiveOf(), 'zip64'), /uses ZIP64/);
    await assertRefused(inPython(this, REZIP, await archiveOf(), 'bzip2'), /method that is not read/);
  });

  test('a zip bomb is refused by its stated size, or where it outgrows that', async () => {
    const bomb = zipOf({ ...(await entriesOf()), 'big.bin': new Uint8Array(5e6) }, 9);
    await assertRefused(withField(bomb, 'big.bin', 24, 4e9), /"big\.bin" alone is 4,000 MB\. The limit is 500 MB/);
    await assertRefused(withField(bomb, 'big.bin', 24, 100), /"big\.bin" is damaged/);
    const many = Object.fromEntries(Array.from({ length: 20_001 }, (_, i) => [`e${i}`, new Uint8Array()]));
    await assertRefused(zipOf(many), /more than 20,000 entries/);
  });

  test('whichever byte is changed, the archive is refused, or saves with all that it was read with', async () => {
    const zip = zipOf({ 'a.bin': Buffer.from('a'), 'scene.json': Buffer.from('{}'), 'b.bin': Buffer.from('b') });
    for (let at = 4; at < zip.length; at++) {
      const changed = Buffer.from(zip).fill(zip[at] ^ 0x09, at, at + 1);
      const archive = await archiveIn(changed).catch((error) => assert.equal(error.kind, 'broken', error.stack));
      if (!archive) continue;
      const { files } = await archiveIn(archive.withScene(RED_PNG));
      assert.deepEqual(files, new Map([...archive.files, ['scene.json', new Uint8Array(RED_PNG)]]), `byte ${at}`);
    }
  });
});
