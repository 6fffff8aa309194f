// The editor places objects by their matrices and keeps their names in the document. A three.js program expects more.
import type { Object3D } from 'three';
import type { Node } from '../../core/model/nodes/format';
import { clipsOf } from '../../core/scene/clips';
import { userDataOf } from '../../core/scene/describe-objects';
import type { SceneGraph } from '../../core/scene/scene-graph';
import { LevelLayers } from './layers';
import { makeMovable } from './pose';

/** Makes a node's own object behave as one from `ObjectLoader` does. Call `handOverPart` on it too. */
export function handOverNode(graph: SceneGraph, node: Node, object: Object3D): void {
  const { format } = graph;
  object.name = format.nameOf(node);
  if (format.kind !== 'scene' || node.value.userData) {
    // A copy, because Play reads the document. Assigning it would have a lean object make all of its members.
    const value: unknown = structuredClone(userDataOf(format, node));
    Object.defineProperty(object, 'userData', { value, writable: true, enumerable: true, configurable: true });
  }
  const { animations, threeppAsset, modelRef } = node.value;
  if (animations ?? threeppAsset ?? modelRef) object.animations = [...clipsOf(graph, node)];
}

export function handOverPart(part: Object3D): void {
  part.layers = new LevelLayers(part.layers.mask);
  if (!part.matrixAutoUpdate) makeMovable(part);
}
