// Builds scene graphs without a renderer, and describes them so that two can be compared.
import assert from 'node:assert/strict';
import { setConsoleFunction } from 'three';
import { patchesOf } from '../../core/document/edit';
import { presentFile } from '../../core/model/formats/open';
import { nodesUnder } from '../../core/model/nodes/format';
import { CHECKER } from '../../core/scene/objects/checker';
import { SceneGraph } from '../../core/scene/scene-graph';
import { assetsOf, bytesFrom, named } from './documents';

/** Stands in for a browser's decoder. The picture is its own bytes, as text. */
export async function decodeImage(bytes) {
  const content = Buffer.from(bytes).toString();
  if (content === 'damaged') throw new Error('It is not a picture.');
  return { content };
}

decodeImage.standIn = CHECKER;

export const embeddedImage = (content) => `data:image/png;base64,${btoa(content)}`;

suiteTeardown(() => setConsoleFunction(null));

/** What a view or a player makes of a file, once everything has loaded. */
export async function build(content, { assets = assetsOf(), observer = {}, draws = true, ...lent } = {}) {
  const format = presentFile(JSON.parse(bytesFrom(content).toString()));
  const [warnings, logged] = [[], []];
  const services = {
    assets,
    decodeImage: draws ? decodeImage : undefined,
    warn: (text) => warnings.push(text),
    ...lent,
  };
  setConsoleFunction((_, ...parts) => logged.push(parts.join(' ')));
  const graph = new SceneGraph(format, services, observer);
  await graph.settled();
  return {
    format,
    graph,
    warnings,
    /** What three.js would have printed to the console. */
    logged,
    object: (name) => graph.objectOf(named({ format }, name).handle),
    meshes: (name) => graph.partsOf(graph.objectOf(named({ format }, name).handle)).filter((part) => part.isMesh),
    follow: (edit) => patchesOf(edit).forEach((patch) => graph.apply(format.tree.apply(patch))),
  };
}

const rounded = (numbers) => Array.from(numbers ?? [], (value) => Math.round(value * 1e5) / 1e5 + 0);

function describeMaterial(material) {
  const { textures, images, ...json } = material.toJSON();
  const describe = (key, value) =>
    key === 'uuid' || key === 'image' ? undefined : material[key]?.isTexture ? `a ${key}` : value;
  return JSON.stringify([json, textures, images], describe);
}

/** Everything that decides how one object is drawn. */
export function describeObject(object) {
  const { type, visible, castShadow, receiveShadow, renderOrder, intensity, distance, decay, angle, count } = object;
  return {
    ...{ type, visible, castShadow, receiveShadow, renderOrder, intensity, distance, decay, angle, count },
    layers: object.layers.mask,
    world: rounded(object.matrixWorld.elements),
    color: object.color?.getHex(),
    aim: rounded(object.target?.matrixWorld.elements),
    shadow: object.shadow && [object.shadow.bias, ...object.shadow.mapSize, object.shadow.camera.far],
    projection: rounded(object.projectionMatrix?.elements),
    vertices: rounded(object.geometry?.attributes.position?.array).join(),
    instances: rounded(object.instanceMatrix?.array),
    levels: object.levels?.map((level) => [level.distance, level.object.parent === object]),
    bones: object.skeleton?.bones.map((bone) => rounded(bone.matrixWorld.elements)),
    materials: [object.material ?? []].flat().map(describeMaterial),
  };
}

export function describeGraph({ format, graph }) {
  const nodes = nodesUnder(format);
  const parts = nodes.map((node) => graph.partsOf(graph.objectOf(node.handle)));
  let inScene = 0;
  graph.scene.traverse(() => inScene++);
  assert.equal(inScene - 1, parts.flat().length, 'The scene holds objects that belong to no node');
  return parts.map((own) => ({ parent: nodes.indexOf(graph.nodeOf(own[0].parent)), parts: own.map(describeObject) }));
}

const TRIANGLE = Buffer.from(new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]).buffer);

function gltf(buffer) {
  return {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, translation: [0, 2, 0] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{}],
    accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: TRIANGLE.length }],
    buffers: [{ byteLength: TRIANGLE.length, ...buffer }],
  };
}

/** One white triangle, 2 above its origin, with its vertices in a file of their own. */
export const triangleGltf = (uri) => ({ model: gltf({ uri }), vertices: TRIANGLE });

export function triangleGlb() {
  const sized = (length) => Buffer.from(new Uint32Array([length]).buffer);
  const chunk = (type, data) => Buffer.concat([sized(data.length), Buffer.from(type), data]);
  const json = JSON.stringify(gltf({}));
  const chunks = [chunk('JSON', Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)))), chunk('BIN\0', TRIANGLE)];
  const body = Buffer.concat(chunks);
  return Buffer.concat([Buffer.from('glTF'), sized(2), sized(12 + body.length), body]);
}
