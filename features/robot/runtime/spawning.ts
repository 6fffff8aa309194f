// Builds a robot that is not in the document, as a script would build it. It gets colors, but no textures.
import { Color, Matrix4, ObjectLoader, type BufferAttribute, type BufferGeometry } from 'three';
import { getOrInsert } from '../../../core/collections';
import { asList, asNumber, asObject, asString, type JsonObject } from '../../../core/document/json';
import { readMatrix } from '../../../core/model/scene-format/scene-transform';
import type { ObjectId, Value } from '../../../core/runtime/changes/operations';
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { floatsOf } from '../../../core/scene/objects/geometry-entry';
import { childrenIn } from '../model/meshes';
import { movingJoints, resolved } from '../model/table';
import type { LinkShape } from './link-shapes';
import { PlayedRobot } from './played-robot';

/** Far below the ids of what scripts make. */
let lastId = -1e9;

function geometriesIn(content: JsonObject): Record<string, BufferGeometry> {
  return new ObjectLoader().parseGeometries(content.geometries, {});
}

/** @param host The robot's root, if the document has that. */
export function spawnRobot(
  play: PlayContext,
  content: JsonObject,
  host?: Actor,
  values?: readonly number[],
): PlayedRobot {
  const geometries = geometriesIn(content);
  const [things, actors] = [new Map<string, Value>(), new Map<string, Actor>()];
  const shared = (uuid: string, make: () => ObjectId): Value => getOrInsert(things, uuid, () => ({ thing: make() }));

  function spawn(node: JsonObject, parent?: Actor): Actor {
    const material = asString([node.material].flat()[0]);
    const entry = asList(content.materials)
      .map(asObject)
      .find(({ uuid }) => uuid === material);
    const parts = entry
      ? [
          shared(asString(node.geometry), () => makeGeometry(play, geometries[asString(node.geometry)]!)),
          shared(material, () => makeMaterial(play, entry)),
        ]
      : [];
    const actor = play.spawn((id) => ({ op: 'make', id, type: asString(node.type), with: parts }));
    const { object, index: id } = actor;
    Object.assign(actor, { name: asString(node.name), userData: { ...asObject(node.userData) } });
    object.matrix.fromArray(readMatrix(node)).decompose(object.position, object.quaternion, object.scale);
    for (const key of ['visible', 'castShadow', 'receiveShadow'])
      if (typeof node[key] === 'boolean') play.perform({ op: 'set', id, key, value: node[key] });
    if (parent) play.perform({ op: 'attach', id, parent: parent.index });
    actors.set(asString(node.uuid), actor);
    for (const child of childrenIn(node)) spawn(child, actor);
    return actor;
  }

  const top = asObject(content.object);
  if (host) play.registerNode(host);
  for (const child of host ? childrenIn(top) : []) spawn(child, host);
  const model = resolved(host ?? spawn(top), asObject(top.threeppRobot), (uuid) => actors.get(uuid), play);
  const shown = movingJoints(model).map(({ value }) => value);
  movingJoints(model).forEach((joint, i) => (joint.value = values?.[i] ?? joint.value));
  return new PlayedRobot(play, model, shown);
}

function makeGeometry(play: PlayContext, geometry: BufferGeometry): ObjectId {
  const id = --lastId;
  // Each of these classes lists its parameters in the order that its constructor takes them.
  const { parameters } = geometry as { parameters?: Record<string, Value> };
  play.perform({ op: 'make', id, type: geometry.type, with: Object.values(parameters ?? {}) });
  if (parameters) return id;
  for (const [name, attribute] of Object.entries(geometry.attributes as Record<string, BufferAttribute>))
    play.perform({ op: 'attribute', id, name, itemSize: attribute.itemSize, numbers: floatsOf(attribute) });
  if (geometry.index) play.perform({ op: 'index', id, corners: Array.from(geometry.index.array) });
  return id;
}

function makeMaterial(play: PlayContext, entry: JsonObject): ObjectId {
  const id = --lastId;
  play.perform({ op: 'make', id, type: entry.wireframe ? 'MeshBasicMaterial' : 'MeshStandardMaterial', with: [] });
  const color = { make: 'Color', with: new Color(asNumber(entry.color, 0xffffff)).toArray() };
  play.perform({ op: 'set', id, key: 'color', value: color });
  for (const key of ['roughness', 'metalness', 'transparent', 'opacity', 'wireframe', 'vertexColors', 'side']) {
    const value = entry[key];
    if (typeof value === 'number' || typeof value === 'boolean') play.perform({ op: 'set', id, key, value });
  }
  return id;
}

/** Each link's collision shapes by its name, for a document that does not hold them. */
export function collisionShapesIn(content: JsonObject): Map<string, LinkShape[]> {
  const [geometries, shapes] = [geometriesIn(content), new Map<string, LinkShape[]>()];
  const matrixOf = (node: JsonObject): Matrix4 => new Matrix4().fromArray(readMatrix(node));
  const visit = (node: JsonObject): void => {
    const groups = childrenIn(node).filter(({ userData }) => asObject(userData).collider);
    const found = groups.flatMap((group) =>
      childrenIn(group).map((mesh) => ({
        geometry: geometries[asString(mesh.geometry)]!,
        matrix: matrixOf(group).multiply(matrixOf(mesh)),
        isStandIn: Boolean(asObject(mesh.userData).missingMesh),
      })),
    );
    if (found.length) shapes.set(asString(node.name), found);
    childrenIn(node).forEach(visit);
  };
  visit(asObject(content.object));
  return shapes;
}
