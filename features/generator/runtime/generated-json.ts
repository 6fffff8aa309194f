import {
  type BufferGeometry,
  type DirectionalLight,
  type InstancedMesh,
  type JSONMeta,
  type Material,
  type Mesh,
  type Object3D,
} from 'three';
import { asList, asObject, asString, type JsonObject } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { emptyTables, NEARLY_ZERO, trimMaterial, trimNode } from '../../../core/io/import/serialize';
import { withoutNulls } from '../../../core/io/import/tables';
import type { Format } from '../../../core/model/nodes/format';
import { sameInBothDialects } from '../../../core/model/scene-format/common-dialect';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { materialsUnder, objectsUnder, textureSlotsOf } from '../../../core/scene/models/contents';
import { geometryEntry } from '../../../core/scene/objects/geometry-entry';

/** The kinds that both three.js and threepp can make from their parameters. */
const PARAMETRIC =
  /^(Box|Sphere|Plane|Cylinder|Cone|Circle|Ring|Torus|TorusKnot|Capsule|Icosahedron|Octahedron)Geometry$/;

/** @param reshaped Geometries that their parameters no longer describe. */
export function writeGenerated(play: PlayContext, top: Actor, reshaped: WeakSet<object>): JsonObject {
  const objects = objectsUnder(top.object);
  for (const object of objects) settle(object, play);
  const tables = emptyTables();

  // toJSON skips the entries that are in the tables already.
  for (const { geometry, name, type } of objects as Partial<Mesh>[]) {
    if (geometry && type !== 'Sprite')
      tables.geometries[geometry.uuid] ??= entryOf(geometry, name || type!, reshaped.has(geometry), play);
  }
  const materials = materialsUnder(top.object);
  for (const material of materials) adoptTextures(material, tables, play.graph.format);
  // What toJSON puts in these four tables is dropped.
  const meta = { ...tables, shapes: {}, skeletons: {}, animations: {}, nodes: {} };
  const object = top.object.toJSON(meta as unknown as JSONMeta).object as unknown as JsonObject;
  for (const material of materials) trimMaterial(tables.materials[material.uuid]!, material);
  trim(object, top.object, new Set(objects.map(({ uuid }) => uuid)));

  const lists = Object.entries(tables).map(([name, table]) => [name, Object.values(table)] as const);
  const metadata = { version: 4.7, type: 'Object', generator: 'Scenewright' };
  const used = Object.fromEntries(lists.filter(([, entries]) => entries.length));
  return sameInBothDialects(asObject(withoutNulls({ metadata, ...used, object })));
}

function settle(object: Object3D, play: PlayContext): void {
  const actor = play.actorOf(object);
  if (actor?.node)
    throw new UserError(`The generator added "${actor.label}", which is in the scene already. Add its clone().`);
  if ('isSkinnedMesh' in object) throw new UserError('A generator cannot copy a skinned mesh.');
  if (actor) Object.assign(object, { name: play.nameOf(actor), userData: actor.userData });
  if (!actor?.isFrozen && object.scale.toArray().includes(0)) {
    object.scale.fromArray(object.scale.toArray().map((factor) => factor || NEARLY_ZERO));
    object.updateMatrix();
  }
  if (object.matrixAutoUpdate) object.updateMatrix();
  object.matrixAutoUpdate = true;
}

function entryOf(geometry: BufferGeometry, owner: string, isReshaped: boolean, play: PlayContext): JsonObject {
  const { uuid, type, name, parameters } = geometry as BufferGeometry & { parameters?: JsonObject };
  if (isReshaped || !PARAMETRIC.test(type)) return geometryEntry(geometry, owner, (text) => play.warn(text));
  return { uuid, type, name: name || undefined, ...parameters };
}

/** A texture's picture can only be one that the document has. A slot with any other is emptied. */
function adoptTextures(material: Material, tables: ReturnType<typeof emptyTables>, format: Format): void {
  const stored = (table: 'textures' | 'images', uuid: string): JsonObject | undefined =>
    format instanceof SceneFormat ? format.entries(table).find(({ value }) => value.uuid === uuid)?.value : undefined;
  for (const [slot, texture] of textureSlotsOf(material)) {
    const entry = stored('textures', texture.uuid);
    const image = stored('images', asString(entry?.image));
    if (!entry || !image) {
      Object.assign(material, { [slot]: null });
      continue;
    }
    const { metadata } = (format as SceneFormat).holder.value;
    const spelled = sameInBothDialects({ metadata, textures: [entry], images: [image] });
    const { offset, repeat, center, rotation, wrapS, wrapT, minFilter, magFilter, anisotropy } = texture;
    const transform = { offset: [...offset], repeat: [...repeat], center: [...center], rotation };
    const sampler = { wrap: [wrapS, wrapT], minFilter, magFilter, anisotropy };
    tables.textures[texture.uuid] = { ...asObject(asList(spelled.textures)[0]), ...transform, ...sampler };
    tables.images[asString(image.uuid)] = asObject(asList(spelled.images)[0]);
  }
}

function trim(node: JsonObject, object: Object3D, uuids: ReadonlySet<string>): void {
  const { shadow } = node;
  if ('isInstancedMesh' in object) {
    // A file has room for only the instances that it draws.
    for (const { array, itemSize } of [node.instanceMatrix, node.instanceColor].map(asObject))
      if (Array.isArray(array)) array.length = (object as InstancedMesh).count * Number(itemSize);
  }
  trimNode(node, uuids);
  if (node.layers === 1) delete node.layers;
  if (shadow && (object as DirectionalLight).castShadow) node.shadow = shadow;
  asList(node.children).forEach((child, i) => trim(asObject(child), object.children[i]!, uuids));
}
