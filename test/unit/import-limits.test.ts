import assert from 'node:assert/strict';
import { deflateSync } from 'node:zlib';
import { decodePixels } from '../../core/io/export/pixels';
import { decodeHeightmap } from '../../features/landscape/model/heightmap';
import { chainUrdf, hollowGltf, HUGE_SPHERE, nestedScene } from '../support/oversized';
import { group, mesh, scene } from '../support/scenes';
import { imported } from './converting';
import { assetsOf } from './documents';
import { COLLADA, MTL, OBJ, RED_PNG, TGA, uriOf } from './model-files';
import { build } from './pictures';

const NUMBERS = /unpacks to at least [\d,]+ numbers, and the limit is 60,000,000/;
const NODES = /unpacks to at least [\d,]+ nodes, and the limit is 500,000/;
const TOO_DEEP = /nested more than 600 deep/;

const repeated = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const words = (...numbers) => Buffer.from(new Int32Array(numbers).buffer);
const refusesGltf = (gltf, reason) => assert.rejects(imported({ 'a.gltf': JSON.stringify(gltf) }), reason);

/** One record with one deflated array of doubles. */
function binaryFbx(count, deflated) {
  const property = Buffer.concat([Buffer.from('d'), words(count, 1, deflated.length), deflated]);
  const header = Buffer.concat([Buffer.from('Kaydara FBX Binary  \0\x1a\0'), words(7400)]);
  const record = [
    words(header.length + 21 + property.length, 1, property.length),
    Buffer.from('\x08Vertices'),
    property,
  ];
  return Buffer.concat([header, ...record, Buffer.alloc(200)]);
}

suite('a model that unpacks to too much', () => {
  test('a glTF is refused by its accessors, whatever stands behind them', async () => {
    await refusesGltf(hollowGltf(90e6), /at least 270,000,000 numbers/);
    const [accessor] = hollowGltf(90e6).accessors;
    const sparse = { count: 1, indices: { bufferView: 0, componentType: 5125 }, values: { bufferView: 0 } };
    await refusesGltf(hollowGltf(0, { accessors: [{ ...accessor, sparse }] }), NUMBERS);
    await refusesGltf(hollowGltf(0, { accessors: [accessor, { ...accessor, count: -90e6 }] }), NUMBERS);
    const packed = { EXT_meshopt_compression: { buffer: 0, byteLength: 1, count: 90e6, byteStride: 12 } };
    await refusesGltf(hollowGltf(3, { bufferViews: [{ buffer: 0, byteLength: 1, extensions: packed }] }), NUMBERS);
  });

  test('a glTF is refused for what it shares: instances, vertices and meshes', async () => {
    const extensions = { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: 0 } } };
    await refusesGltf(hollowGltf(1e5, { nodes: repeated(50, () => ({ mesh: 0, extensions })) }), NUMBERS);
    const primitives = repeated(1000, (i) => ({ attributes: { POSITION: 0, [`_EXTRA_${i}`]: 0 } }));
    await refusesGltf(hollowGltf(30_000, { meshes: [{ primitives }] }), NUMBERS);
    await refusesGltf(hollowGltf(3, { meshes: [{ primitives }], nodes: repeated(1000, () => ({ mesh: 0 })) }), NODES);
  });

  test('a linked glTF is a box', async () => {
    const assets = assetsOf({ 'a.gltf': JSON.stringify(hollowGltf(90e6)) });
    const { warnings } = await build(scene([group('Link', [], { threeppAsset: { path: 'a.gltf' } })]), { assets });
    assert.match(warnings.join(), /270,000,000 numbers, and the limit is 100,000,000/);
  });

  test('an FBX is refused by its arrays, as they are declared and as they inflate', async () => {
    const deflated = deflateSync(Buffer.alloc(1e6));
    await assert.rejects(imported({ 'a.fbx': binaryFbx(2e8, deflated) }), NUMBERS);
    await assert.rejects(imported({ 'a.fbx': binaryFbx(9, deflated) }), /longer than it declares/);
  });

  test('Collada nodes that instance each other twice, or themselves, are refused', async () => {
    const withNodes = (nodes) => ({
      'a.dae': COLLADA.replace('</COLLADA>', `<library_nodes>${nodes.join('')}</library_nodes></COLLADA>`),
    });
    const twice = (i) => `<node id="n${i}">${`<instance_node url="#n${i + 1}"/>`.repeat(2)}</node>`;
    await assert.rejects(imported(withNodes(repeated(40, twice))), NODES);
    await assert.rejects(imported(withNodes([twice(0).replaceAll('n1', 'n0')])), /inside itself/);
  });

  test('a scene with a shape that is too large is refused', async () => {
    const content = scene([mesh('Globe')], { geometries: [HUGE_SPHERE] });
    await assert.rejects(imported({ 'a.json': JSON.stringify(content) }), /512,048,001 vertices/);
  });

  test('a hierarchy that is too deep is refused, and a chain of links at its joint', async () => {
    const nodes = repeated(50_000, (i) => (i < 49_999 ? { children: [i + 1] } : { mesh: 0 }));
    await refusesGltf(hollowGltf(3, { nodes }), TOO_DEEP);
    await assert.rejects(imported({ 'a.json': JSON.stringify(nestedScene(601)) }), TOO_DEEP);
    await assert.rejects(imported({ 'a.urdf': chainUrdf(299) }), /Line 301: The joint "j298" .* more than 298 links/);
  });
});

suite('an image whose header declares too much', () => {
  const TOO_LARGE = /60000 × 60000 pixels, and the limit is 16384 × 16384/;

  test('a TGA is left out of a model', async () => {
    const sides = { 60000: TOO_LARGE, 16000: /too short for its 16000 × 16000 pixels/ };
    for (const [side, reason] of Object.entries(sides)) {
      const image = Buffer.from(TGA);
      for (const at of [12, 14]) image.writeUInt16LE(Number(side), at);
      const [, library] = /mtllib (.*)/.exec(OBJ);
      const { warnings } = await imported({ 'a.obj': OBJ, [library]: `${MTL}\nmap_Kd a.tga\n`, 'a.tga': image });
      assert.match(warnings.join(), reason);
    }
  });

  test('an HDR or EXR sky is not drawn', async () => {
    const skies = [
      Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 60000 +X 60000\n'),
      Buffer.concat([Buffer.from('v/1\x01\x02\0\0\0dataWindow\0box2i\0'), words(16, 0, 0, 59999, 59999)]),
    ];
    for (const sky of skies) {
      const content = scene([], { textures: [{ uuid: 'sky', image: 'i' }], images: [{ uuid: 'i', url: uriOf(sky) }] });
      content.object.background = 'sky';
      assert.match((await build(content)).warnings.join(), TOO_LARGE);
    }
  });

  test('a PNG is not decoded for an export or as a heightmap', () => {
    const bytes = Buffer.from(RED_PNG);
    for (const at of [16, 20]) bytes.writeUInt32BE(60000, at);
    assert.throws(() => decodePixels({ bytes, type: 'image/png' }), TOO_LARGE);
    assert.throws(() => decodeHeightmap(bytes, 'hills.png'), TOO_LARGE);
  });
});
