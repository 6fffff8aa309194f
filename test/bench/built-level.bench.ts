// The size of a compressed model once it is imported and built, and the cost of opening a built level.
import { Document, NodeIO } from '@gltf-transform/core';
import {
  ALL_EXTENSIONS,
  EXTMeshoptCompression,
  KHRDracoMeshCompression,
  KHRMeshQuantization,
} from '@gltf-transform/extensions';
import * as esbuild from 'esbuild';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import fs from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { IcosahedronGeometry, PlaneGeometry, TorusKnotGeometry, Vector3 } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { presentFile } from '../../core/model/formats/open';
import { importModel } from '../../core/node/converter';
import { assetsBeside } from '../../core/node/disk-assets';
import { buildLevel } from '../../core/node/level/build-level';
import { largeScene } from '../support/large-scene';
import { opened } from '../support/levels';
import { fromRoot } from '../support/places';
import { saved } from '../unit/converting';
import { glbOf } from '../unit/model-files';
import { median, printRatio, ROUNDS } from './compare';

const dist = fromRoot('dist');
const noise = new ImprovedNoise();
const roughness = ({ x, y, z }) => [1, 2, 4, 8, 16].reduce((sum, n) => sum + noise.noise(n * x, n * y, n * z) / n, 0);

function displaced(geometry, move) {
  const [{ position }, point] = [geometry.attributes, new Vector3()];
  for (let i = 0; i < position.count; i++) position.setXYZ(i, ...move(point.fromBufferAttribute(position, i)));
  geometry.computeVertexNormals();
  return geometry;
}

function documentOf({ attributes, index }) {
  const gltf = new Document();
  const buffer = gltf.createBuffer();
  const data = (type, array) => gltf.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = gltf
    .createPrimitive()
    .setIndices(data('SCALAR', Uint32Array.from(index.array)))
    .setAttribute('POSITION', data('VEC3', attributes.position.array))
    .setAttribute('NORMAL', data('VEC3', attributes.normal.array));
  if (attributes.uv) primitive.setAttribute('TEXCOORD_0', data('VEC2', attributes.uv.array));
  gltf.createScene().addChild(gltf.createNode('Model').setMesh(gltf.createMesh().addPrimitive(primitive)));
  return gltf;
}

const read = (file) => new NodeIO().registerExtensions(ALL_EXTENSIONS).read(file);
const sampled = (name) => path.join(process.env.SCENEWRIGHT_SAMPLES ?? '', 'packs/assets', name);

const MODELS = {
  'A rock of 82,000 triangles': () => {
    seededRandom(1);
    const ball = mergeVertices(new IcosahedronGeometry(1, 63).deleteAttribute('uv').deleteAttribute('normal'));
    const jitter = () => 0.008 * (seededRandom() - 0.5);
    const uneven = (point) => point.add(new Vector3(jitter(), jitter(), jitter())).normalize();
    return documentOf(displaced(ball, (point) => uneven(point).multiplyScalar(1 + 0.3 * roughness(point))));
  },
  'Hills of 131,000 triangles': () =>
    documentOf(displaced(new PlaneGeometry(4, 4, 256, 256), (point) => point.setZ(0.4 * roughness(point)))),
  'A smooth knot of 65,000 triangles': () => documentOf(new TorusKnotGeometry(1, 0.3, 512, 64)),
  'The lighthouse of Lantern Isle': () =>
    read(fromRoot('media/examples/lantern-isle/assets/models/building_lighthouse.glb')),
  "The starter pack's chest, with textures": () => read(fromRoot('media/starter-pack/assets/chest/chest.glb')),
  ...Object.fromEntries(
    ['Fox.glb', 'RobotExpressive.glb']
      .filter((name) => fs.existsSync(sampled(name)))
      .map((name) => [name, () => read(sampled(name))]),
  ),
};

const primitivesOf = (gltf) =>
  gltf
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives());

/** Draco takes only meshes that have an index. */
function indexed(gltf) {
  for (const primitive of primitivesOf(gltf).filter((each) => !each.getIndices())) {
    const position = primitive.getAttribute('POSITION');
    const corners = Uint32Array.from({ length: position.getCount() }, (_, i) => i);
    primitive.setIndices(gltf.createAccessor().setType('SCALAR').setArray(corners).setBuffer(position.getBuffer()));
  }
  return gltf;
}

const COMPRESSORS = {
  Draco: (gltf) => gltf.createExtension(KHRDracoMeshCompression).setRequired(true),
  'slowest Draco': (gltf) => COMPRESSORS.Draco(gltf).setEncoderOptions({ encodeSpeed: 0, decodeSpeed: 0 }),
  /** As gltfpack: vertices in the order of use, positions of 14 bits, uvs of 12, and the filters for all else. */
  meshopt(gltf) {
    for (const primitive of primitivesOf(gltf)) {
      const corners = Uint32Array.from(primitive.getIndices().getArray());
      const [places, count] = MeshoptEncoder.reorderMesh(corners, true, true);
      primitive.setIndices(primitive.getIndices().clone().setArray(corners));
      for (const holder of [primitive, ...primitive.listTargets()]) {
        for (const name of holder.listSemantics()) {
          const old = holder.getAttribute(name);
          const [size, values] = [old.getElementSize(), old.getArray()];
          let array = new values.constructor(count * size);
          places.forEach(
            (to, from) => to < count && array.set(values.subarray(from * size, (from + 1) * size), to * size),
          );
          const reach = array.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
          const steps =
            holder === primitive && array instanceof Float32Array && { POSITION: 8191, TEXCOORD_0: 4095 }[name];
          if (steps) array = Int16Array.from(array, (value) => Math.round((value / reach) * steps));
          holder.setAttribute(name, old.clone().setArray(array));
          if (old.listParents().length === 1) old.dispose();
        }
      }
    }
    for (const accessor of gltf.getRoot().listAccessors()) if (accessor.listParents().length === 1) accessor.dispose();
    gltf.createExtension(KHRMeshQuantization).setRequired(true);
    gltf.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method: 'filter' });
  },
};

await MeshoptEncoder.ready;
for (const [name, make] of Object.entries(MODELS)) {
  for (const [kind, compress] of Object.entries(COMPRESSORS)) {
    const gltf = indexed(await make());
    compress(gltf);
    const glb = await glbOf(gltf);
    const file = saved({ 'model.glb': glb });
    const { content } = await importModel('model.glb', { assets: assetsBeside(file), dist });
    const { manifest, files } = await buildLevel(presentFile(content), file, { dist });
    const size = [...files.values()].reduce((sum, { bytes }) => sum + bytes.length, gzipSync(manifest).length);
    printRatio(`${name}, imported and built`, size / 1000, `its ${kind} file`, glb.length / 1000, 'kB');
  }
}

const { outputFiles } = await esbuild.build({
  entryPoints: [fromRoot('core/scene/built-level.ts')],
  ...{ bundle: true, splitting: true, minify: true, format: 'esm', outdir: 'unwritten', write: false },
});
const gzipped = (pattern) =>
  gzipSync(
    outputFiles
      .filter((each) => pattern.test(each.path))
      .map(({ text }) => text)
      .join(''),
  ).length;
console.log(
  `The reader with its imports: ${gzipped(/(built-level|chunk)[^/]*$/)} B gzipped. Its lazy decoder: ${gzipped(/unpack-arrays/)} B.`,
);

const large = largeScene(10_000);
const [text, level] = [JSON.stringify(large), await buildLevel(presentFile(large), saved({ 'a.json': '' }), { dist })];
const zipped = gzipSync(text);
const times = [[], []];
for (let round = 0; round < ROUNDS; round++) {
  const asDownloaded = () =>
    new Response(new Blob([zipped]).stream().pipeThrough(new DecompressionStream('gzip'))).json();
  for (const [i, work] of [() => opened(level), asDownloaded].entries()) {
    const start = performance.now();
    await work();
    times[i].push(performance.now() - start);
  }
}
printRatio(
  'Opening a built scene of 10,000 nodes',
  median(times[0]),
  'unzipping and parsing its JSON',
  median(times[1]),
);
