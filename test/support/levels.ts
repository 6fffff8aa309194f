// Builds levels, opens them again, and says what a scene graph would draw.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { openFile, presentFile } from '../../core/model/formats/open';
import { withModelConverter } from '../../core/node/converter';
import { assetsBeside } from '../../core/node/disk-assets';
import { buildLevel } from '../../core/node/level/build-level';
import { expandFile } from '../../core/prefabs/expand';
import { openBuiltLevel } from '../../core/scene/built-level';
import { modelConverter } from '../../core/scene/models/converted';
import { textureSlotsOf } from '../../core/scene/models/contents';
import { clipsOf } from '../../core/scene/clips';
import { SceneGraph } from '../../core/scene/scene-graph';

export const opened = ({ manifest, files }) =>
  openBuiltLevel(JSON.parse(manifest), async (name) => files.get(name).bytes);

/** @param options Has `dist`. */
export const built = (file, options) => buildLevel(openFile(fs.readFileSync(file)).format, file, options);

export const sourceOf = async (file, dist) => ({
  file: await expandFile(openFile(fs.readFileSync(file)).format.tree.root.value, assetsBeside(file)),
  assets: withModelConverter(assetsBeside(file), dist),
});

/** All that a visitor can download, unpacked, as one text. */
export const publishedText = ({ manifest, files }) =>
  [
    manifest,
    ...[...files].map(([name, { bytes }]) => (name.endsWith('.bin') ? gunzipSync(bytes) : Buffer.from(bytes))),
  ].join('\n');

const digest = (array) =>
  createHash('sha256')
    .update(new Uint8Array(array.buffer, array.byteOffset, array.byteLength))
    .digest('hex');

const plainKeysOf = (object) =>
  Object.entries(object).flatMap(([key, value]) => {
    if (/^(uuid|id|version|_.*)$/.test(key)) return [];
    return value?.toArray
      ? [[key, value.toArray()]]
      : typeof value === 'object' || typeof value === 'function'
        ? []
        : [[key, value]];
  });

function partOf(object) {
  const { geometry, material = [], instanceMatrix } = object;
  const arrays = geometry && {
    ...geometry.attributes,
    ...Object.fromEntries(
      Object.entries(geometry.morphAttributes).flatMap(([name, all]) => all.map((each, i) => [name + i, each])),
    ),
    index: geometry.index,
    instanceMatrix,
  };
  const textureOf = ([slot, texture]) => [
    slot,
    plainKeysOf({ ...texture, name: '' }),
    texture.image?.data ? digest(texture.image.data) : texture.image,
  ];
  return {
    own: [...plainKeysOf(object), object.layers.mask, geometry?.groups],
    arrays: Object.entries(arrays ?? {}).map(
      ([name, each]) => each && [name, each.array.constructor.name, digest(each.array)],
    ),
    materials: [material].flat().map((each) => [plainKeysOf(each), textureSlotsOf(each).map(textureOf)]),
    maps: textureSlotsOf(object).map(textureOf),
  };
}

/** Every object with its arrays, materials, images and clips. An image is the hash of its file. */
export async function drawnFrom({ file, assets }) {
  const [warnings, images] = [[], []];
  const decodeImage = async (bytes) => (images.push(digest(bytes)), { width: 1, height: 1, file: digest(bytes) });
  decodeImage.standIn = {};
  const format = presentFile(file);
  const graph = new SceneGraph(format, {
    assets,
    decodeImage,
    convertModel: modelConverter(assets),
    warn: (text) => warnings.push(text),
  });
  await graph.settled();
  const nodes = format.tree
    .records()
    .filter(format.isNode)
    .map((node) => ({
      parts: graph.partsOf(graph.objectOf(node.handle)).map(partOf),
      clips: clipsOf(graph, node).map(({ name, duration, tracks }) => [
        name,
        duration,
        tracks.map(({ times, values }) => [[...times], [...values]]),
      ]),
    }));
  return { nodes, warnings, look: graph.look, images: [...new Set(images)].sort() };
}
