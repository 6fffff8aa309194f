// What the editor keeps in the document alone, and a three.js program expects to find on the objects.
import { asList, asObject, type JsonObject } from '../document/json';
import type { Format, Node } from '../model/nodes/format';
import type { SceneGraph } from './scene-graph';

/** A game finds a world's entities by their ids and tags, which three.js has no other place for. */
export function userDataOf(format: Format, { kind, value }: Node): JsonObject {
  if (format.kind === 'scene') return asObject(value.userData);
  if (kind === 'file') return asObject(value.metadata);
  return { bloom: { id: value.id ?? kind, tags: asList(value.tags) }, ...asObject(value.userData) };
}

/** Puts a node's children in the document's order, since an object that waited for an image has moved to the end. */
export function orderChildren(graph: SceneGraph, node: Node): void {
  const object = graph.objectOf(node.handle)!;
  if (object.children.length < 2) return;
  const children = graph.format.childrenOf(node).map(({ handle }) => graph.objectOf(handle)!);
  object.children = [...object.children.filter((part) => graph.nodeOf(part) === node), ...children];
}
