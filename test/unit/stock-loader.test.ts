import assert from 'node:assert/strict';
import * as three from 'three';
import { applyIntents } from '../../core/model/intents';
import { mesh, scene } from '../support/scenes';
import { assertNear, imported, loadObject } from './converting';
import { check, open } from './documents';
import { uriOf } from './model-files';

const aboutStock = async (value) =>
  (await check(open(value))).map(({ message }) => message).filter((message) => message.includes('ObjectLoader'));

suite('a saved scene in stock three.js', () => {
  test('a typed scale of 0 stays flat, and keeps its rotation', async () => {
    const file = open(scene([mesh('Decal')]));
    const node = file.format.childrenOf(file.format.root)[0].handle;
    applyIntents(file, [{ kind: 'transform', node, change: { rotation: [0.1, 0.2, 0.3], scale: [2, 0, 3] } }]);
    const content = JSON.parse(Buffer.from(file.document.bytes()).toString());
    const [{ scale, rotation }] = loadObject(content).children;
    assertNear([...scale, rotation.x, rotation.y, rotation.z], [2, 0, 3, 0.1, 0.2, 0.3]);
    assert.deepEqual(await aboutStock(content), []);
  });

  test('a flat matrix in a file is a problem exactly where ObjectLoader misreads it', async () => {
    const matrix = new three.Matrix4().makeScale(2, 0, 3).toArray();
    for (const matrixAutoUpdate of [true, false]) {
      const value = scene([mesh('Decal', [0, 0, 0], { matrix, matrixAutoUpdate })]);
      const model = loadObject(value);
      model.updateMatrixWorld();
      assert.equal((await aboutStock(value)).length, model.children[0].matrix.elements[5]);
    }
  });

  test('a geometry type is a problem exactly where ObjectLoader does not know it', async () => {
    const types = Object.keys(three).filter((name) => name.endsWith('Geometry'));
    for (const type of [...types, 'TextGeometry', 'BoxBufferGeometry', 'Geometry']) {
      const value = scene([], { geometries: [{ uuid: 'sign', type }] });
      const isKnown = /^(Instanced)?BufferGeometry$/.test(type) || Boolean(three[type]?.fromJSON);
      if (!isKnown) assert.throws(() => loadObject(value));
      assert.equal((await aboutStock(value)).length, Number(!isKnown), type);
    }
  });

  test('an image that browsers cannot decode, linked or embedded, and a texture without an image are problems', async () => {
    const showing = (url) =>
      scene([], { textures: [{ uuid: 'sky', image: 'picture' }], images: [{ uuid: 'picture', url }] });
    for (const url of [
      'sky.hdr',
      'sky.EXR?v=2',
      uriOf(Buffer.from('#?RADIANCE')),
      uriOf(Buffer.of(0x76, 0x2f, 0x31, 1, 2)),
    ])
      assert.match((await aboutStock(showing(url))).join(), /is an HDR image/);
    for (const kind of ['TGA', 'DDS', 'KTX2'])
      assert.match((await aboutStock(showing(`oak.${kind}`))).join(), RegExp(`is a ${kind} image`));
    assert.deepEqual(await aboutStock(showing('hdr.png')), []);
    const bare = scene([], { textures: [{ uuid: 'sky' }] });
    assert.throws(() => loadObject(bare));
    assert.match((await aboutStock(bare)).join(), /^The texture "sky" has no image/);
  });

  test('a model in format 3 is refused with its version, opened or imported', async () => {
    for (const metadata of [{ formatVersion: 3.1 }, { version: 3.1, type: 'Geometry' }]) {
      const old = { metadata, vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], faces: [0, 0, 1, 2] };
      assert.throws(() => open(old), /old JSON format 3\.1/);
      await assert.rejects(imported({ 'old.json': JSON.stringify(old) }), /old JSON format 3\.1/);
    }
  });
});
