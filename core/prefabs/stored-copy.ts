// Nodes leave a document in their stored form: an instance as a link with overrides, and a part as an ordinary node.
import { asList, asObject, objectsIn, type JsonObject } from '../document/json';
import { presentScene } from '../model/formats/present-scene';
import { NODE_MARKS } from '../model/nodes/instances';
import { Collapser, release } from './collapse';
import { writeKey } from './scene-rehearsal';
import { nodesOf, type Sources } from './sources';

/** @param content What `copy` of an expanded format gives. It is used up. */
export function storedCopy(content: JsonObject, sources: Sources): JsonObject {
  const root = asObject(content.object);
  if (!nodesOf(root).some((node) => NODE_MARKS.some((key) => key in node))) return content;
  for (const node of objectsIn(root.children)) release(node, writeKey);
  const view = presentScene(content);
  const tables: JsonObject = {};
  const collapser = new Collapser(view, sources, {
    has: () => false,
    find: (table, uuid) => objectsIn(tables[table]).find((entry) => entry.uuid === uuid),
    add: (table, entry) => (tables[table] = asList(tables[table])).push(entry),
  });
  const object = collapser.node({ node: view.root, place: undefined });
  return { metadata: content.metadata, ...tables, object };
}
