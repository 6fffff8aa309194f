// Small models as Object JSON, which imports without a thread, and a scene that holds one.
import { invert } from '../../core/document/edit';
import { modelToDocument } from '../../core/io/import/import-model';
import { recordImport } from '../../core/io/import/import-record';
import { applyIntents } from '../../core/model/intents';
import { reimportIntent } from '../../features/reimport/node/reimport';
import { matrix, scene, sun } from '../support/scenes';
import assert from 'node:assert/strict';
import { loadObject } from './converting';
import { assetsOf, named, open, savedText, savedValue } from './documents';
import { uriOf } from './model-files';

/** A part with a `size` is a triangle, and any other a group. `paint` is the name of a material, or a list. */
export const part = (name, rest = {}, ...children) => ({ name, ...rest, children });

/** @param paints By name. `map` is a picture's bytes. @param clips By name: the part that each lifts, and how far. */
export function contentOf(parts, paints = {}, clips = {}) {
  const [geometries, materials, textures, images] = [[], new Map(), [], []];
  const material = (name) => {
    const { map, repeat, ...rest } = paints[name] ?? {};
    if (map) images.push({ uuid: `${name} image`, url: uriOf(map) });
    if (map) textures.push({ uuid: `${name} map`, image: `${name} image`, repeat });
    materials.set(name, { uuid: name, name, type: 'MeshStandardMaterial', ...rest, map: map && `${name} map` });
    return name;
  };
  const node = ({ name, size, paint = 'Steel', at, turn, scale, children, ...rest }) => {
    const own = { uuid: crypto.randomUUID(), name, matrix: matrix(at, turn, scale), ...rest };
    if (!size) return { type: 'Group', ...own, children: children.map(node) };
    const position = { itemSize: 3, type: 'Float32Array', array: [0, 0, 0, size, 0, 0, 0, size, 0] };
    geometries.push({ uuid: `${own.uuid} shape`, type: 'BufferGeometry', data: { attributes: { position } } });
    const slots = Array.isArray(paint) ? paint.map(material) : material(paint);
    return { type: 'Mesh', geometry: `${own.uuid} shape`, material: slots, ...own, children: children.map(node) };
  };
  const animations = Object.entries(clips).map(([name, [target, height]]) => ({
    ...{ uuid: name, name, duration: 1 },
    tracks: [{ name: `${target}.position`, type: 'vector', times: [0, 1], values: [0, 0, 0, 0, height, 0] }],
  }));
  const object = node(part('', {}, ...parts));
  const file = { geometries, materials: [...materials.values()], textures, images, animations, object };
  const assets = assetsOf({ 'cart.json': JSON.stringify({ metadata: { version: 4.5, type: 'Object' }, ...file }) });
  return modelToDocument('cart.json', { assets, warn() {}, progress() {} });
}

/** @param isRecorded False for a model as format version 1 has it. */
export function sceneWith(content, { isRecorded = true, generator = undefined } = {}) {
  const [start, copy] = [scene([sun()]), structuredClone(content)];
  const file = open(generator ? { ...start, metadata: { ...start.metadata, generator } } : start);
  if (isRecorded) recordImport(copy, 'cart.json', {});
  else copy.object.userData = { ...copy.object.userData, assetSource: 'cart.json' };
  applyIntents(file, [{ kind: 'insert', content: copy }]);
  return file;
}

/** Also checks what holds for every re-import: one undo takes it back, and a second one changes nothing. */
export async function reimport(file, content, { name = 'cart', resets = false } = {}) {
  const run = async () => {
    const request = { content, link: 'cart.json', choices: {}, resets };
    return applyIntents(file, [await reimportIntent(file.format, named(file, name), request)]);
  };
  const before = savedText(file);
  const { edit, notes } = await run();
  const after = savedText(file);
  file.document.apply(invert(edit));
  assert.equal(savedText(file), before);
  file.document.apply(edit);
  assert.deepEqual((await run()).notes, []);
  assert.equal(savedText(file), after);
  return { notes, changed: after !== before };
}

export const loaded = (file, name = 'cart') => loadObject(savedValue(file)).getObjectByName(name);

/** What stock three.js makes of each part, by name. */
export function factsOf(model) {
  const facts = {};
  model.traverse(({ name, type, parent, matrix, visible, geometry, material, userData }) => {
    if (name === model.name) return;
    const looks = [material ?? []]
      .flat()
      .map((each) => [each.name, each.color.getHex(), each.roughness, each.map?.image]);
    const numbers = matrix.elements.map((value) => Math.round(value * 1e4) / 1e4 + 0);
    const size = geometry?.attributes.position.getX(1);
    facts[name] = { type, parent: parent === model ? '' : parent.name, numbers, visible, size, looks, userData };
  });
  return facts;
}
