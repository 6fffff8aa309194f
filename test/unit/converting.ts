// Runs the built converter, and loads its results with stock three.js.
import { decode } from 'fast-png';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { AnimationMixer, Matrix4, ObjectLoader, Texture, TextureSource, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { presentFile } from '../../core/model/formats/open';
import { nodesUnder } from '../../core/model/nodes/format';
import { exportGlb, importModel } from '../../core/node/converter';
import { assetsBeside } from '../../core/node/disk-assets';
import { buildConverter } from '../../scripts/build/converter.mjs';
import { scratchFolder } from '../support/places';

export const validator = createRequire(import.meta.url)('gltf-validator');
let built;

export async function optionsBeside(file) {
  built ??= ((dist) => buildConverter(dist).then(() => dist))(scratchFolder());
  return { assets: assetsBeside(file), dist: await built };
}

/** Writes `files` to a new folder. @returns The path of the first. */
export function saved(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return path.join(folder, Object.keys(files)[0]);
}

/** @param model A path, or files of which the first is the model. */
export async function imported(model, importing?) {
  const file = typeof model === 'string' ? model : saved(model);
  const result = await importModel(path.basename(file), { ...(await optionsBeside(file)), importing });
  const text = JSON.stringify(result.content);
  assert.deepEqual(JSON.parse(text), result.content, 'It holds nothing that JSON cannot spell.');
  assert.doesNotMatch(text, /[:,[]null\b|isInterleaved/);
  return result;
}

/** Whatever the document, its GLB must pass the Khronos validator. */
export async function exported(file, { only, beside = saved({ 'scene.json': '' }) } = {}) {
  const format = presentFile(file);
  const nodes = only?.map((name) => nodesUnder(format).find((node) => format.nameOf(node) === name).handle);
  const { bytes, warnings } = await exportGlb(
    { file, handles: format.tree.handles(), nodes },
    await optionsBeside(beside),
  );
  const { issues } = await validator.validateBytes(bytes, { maxIssues: 0 });
  assert.deepEqual(
    issues.messages.filter(({ severity }) => severity === 0),
    [],
  );
  const glb = Buffer.from(bytes);
  const end = 20 + glb.readUInt32LE(12);
  const json = JSON.parse(glb.toString('utf8', 20, end));
  const imageOf = ({ index }) => {
    const { source, extensions } = json.textures[index];
    const { byteOffset = 0, byteLength } =
      json.bufferViews[json.images[source ?? Object.values(extensions)[0].source].bufferView];
    return glb.subarray(end + 8 + byteOffset, end + 8 + byteOffset + byteLength);
  };
  return { bytes, warnings, json, imageOf, model: await loadGlb(bytes) };
}

/** Each texture's image is its URL, since Node decodes none. */
export function loadObject(content) {
  const loader = new ObjectLoader();
  loader.parseImages = (images = []) =>
    Object.fromEntries(images.map(({ uuid, url }) => [uuid, new TextureSource(url)]));
  return loader.parse(structuredClone(content));
}

export async function loadGlb(bytes) {
  const loader = new GLTFLoader().register((parser) => {
    parser.loadImageSource = async () => new Texture();
    return { name: 'blank-images' };
  });
  const { scene, animations } = await loader.parseAsync(new Uint8Array(bytes).buffer, '');
  return Object.assign(scene, { animations });
}

export const bytesOfUri = (uri) => Buffer.from(uri.split(',')[1], 'base64');
export const pixelsOf = (bytes) => [...decode(bytes).data];

export function drawnIn(root) {
  const drawn = [];
  root.traverseVisible((object) => object.geometry && drawn.push(object));
  return drawn;
}

/** Where each corner of each face is drawn, with skins, morphs and instances, `time` seconds into a clip. */
export function cornersOf(root, clip, time = 0) {
  const mixer = new AnimationMixer(root);
  if (clip) mixer.clipAction(root.animations.find(({ name }) => name === clip)).play();
  mixer.setTime(time);
  root.updateMatrixWorld(true);
  const numbers = [];
  for (const object of drawnIn(root)) {
    const { index, attributes } = object.geometry;
    for (let instance = 0; instance < (object.isInstancedMesh ? object.count : 1); instance++) {
      const matrix = new Matrix4();
      if (object.isInstancedMesh) object.getMatrixAt(instance, matrix);
      matrix.premultiply(object.matrixWorld);
      for (let i = 0; i < (index ?? attributes.position).count; i++) {
        const vertex = index?.getX(i) ?? i;
        const point = object.isMesh
          ? object.getVertexPosition(vertex, new Vector3())
          : new Vector3().fromBufferAttribute(attributes.position, vertex);
        numbers.push(...point.applyMatrix4(matrix));
      }
    }
  }
  mixer.stopAllAction();
  return numbers;
}

export function assertNear(actual, expected, tolerance = 1e-5) {
  assert.equal(actual.length, expected.length);
  assert.ok(expected.length > 0);
  const at = [...expected].findIndex((value, i) => !(Math.abs(value - actual[i]) <= tolerance * (1 + Math.abs(value))));
  assert.equal(at, -1, `Number ${at} is ${actual[at]}, not ${expected[at]}.`);
}

/** The two stand alike, move alike in every clip, and have the same colors and maps. */
export function assertSameModel(actual, expected, tolerance) {
  assertNear(cornersOf(actual), cornersOf(expected), tolerance);
  assert.deepEqual(
    actual.animations.map(({ name }) => name),
    expected.animations.map(({ name }) => name),
  );
  for (const { name, duration } of expected.animations) {
    assertNear(cornersOf(actual, name, 0.4 * duration), cornersOf(expected, name, 0.4 * duration), tolerance);
  }
  const looks = (root) =>
    drawnIn(root)
      .flatMap(({ material }) => material)
      .map(({ color, opacity, map }) => [color.getHex(), opacity, map?.colorSpace, map?.flipY, map?.wrapS]);
  assert.deepEqual(looks(actual), looks(expected));
}
