import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../core/errors';
import { remoteAssets, serveAssets } from '../../core/model/files/remote-assets';
import { assetsBeside } from '../../core/node/disk-assets';
import { scratchFolder } from '../support/places';
import { assetsOf } from './documents';

const text = async (reading) => Buffer.from(await reading).toString();

suite('linked files', () => {
  test("are read from the document's folder, and a folder is not a file", async () => {
    const folder = scratchFolder();
    fs.mkdirSync(path.join(folder, 'models'));
    fs.writeFileSync(path.join(folder, 'models', 'a.glb'), 'model');
    const assets = assetsBeside(path.join(folder, 'scene.json'));
    assert.equal(await text(assets.read('models/a.glb')), 'model');
    assert.equal(await text(assets.read(path.join(folder, 'models', 'a.glb'))), 'model');
    assert.deepEqual([await assets.list('models'), await assets.list('gone')], [['a.glb'], []]);
    assert.equal(await assets.exists('models'), false);
  });

  test('are found with either slash and either form of an accent', async () => {
    const assets = assetsOf({ ['art/café.png'.normalize('NFD')]: 'one', 'art/thé.png': 'two' });
    assert.equal(await text(assets.read('art\\café.png')), 'one');
    assert.equal(await text(assets.read('art/thé.png'.normalize('NFD'))), 'two');
  });

  test('are never looked for on the network', async () => {
    const touched = [];
    const assets = assetsOf({}, touched);
    for (const link of ['https://example.invalid/a', '//example.invalid/a', '\\\\example.invalid\\a']) {
      assert.deepEqual([await assets.exists(link), await assets.list(link)], [false, []]);
      await assert.rejects(assets.read(link), /is on the network/);
    }
    assert.deepEqual(touched, []);
  });

  test('may be on a Windows drive', async () => {
    assert.equal(await assetsOf({ 'C:/art/a.png': '' }).exists('C:\\art\\a.png'), true);
  });

  test('cross a message channel in any order, with only their own bytes and their errors', async () => {
    const source = assetsOf({ 'art/a.png': Buffer.from('secret picture').subarray(7) });
    const requests = [];
    const remote = remoteAssets((packet) => requests.push(packet));
    const answer = serveAssets(
      () => source,
      (packet) => remote.receive(structuredClone(packet)),
    );
    const asked = Promise.allSettled([remote.read('art/a.png'), remote.list('art'), remote.read('b.png')]);
    for (const request of requests.reverse()) await answer(request);
    const [picture, names, missing] = await asked;
    assert.deepEqual([await text(picture.value.buffer), names.value], ['picture', ['a.png']]);
    assert.deepEqual(missing.reason, new UserError('b.png was not found.'));
  });
});
