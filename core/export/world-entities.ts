// What a world implies about its entities, and an export must spell out.
import type { Object3D } from 'three';
import type { SceneGraph } from '../build/scene-graph';
import { isExcused, makesBodies } from '../components/bodies';
import { entriesOf } from '../components/component';
import { physics } from '../components/physics';
import { script } from '../components/script';
import type { Format, Node } from '../formats/format';
import { isBox, isMarker } from '../formats/world/entities';

/** A marker with no model is a box only so that the editor can show it. With Physics, the box is its shape. */
export function isBareMarker(format: Format, node: Node): boolean {
  const { kind, value } = node;
  const hasModel = Boolean(value.prefabRef || (value.modelRef && !isBox(value)));
  return kind === 'entity' && isMarker(value) && !hasModel && !physics.isOn(entriesOf(format, node));
}

/** In a world things are solid unless they say otherwise, and in a scene only Physics stops a body. */
export function spellOutSolidity(graph: SceneGraph, node: Node): void {
  const object = graph.objectOf(node.handle)!;
  const entries = entriesOf(graph.format, node);
  const parts: Object3D[] = [];
  object.traverse((part) => parts.push(part));
  if (node === graph.format.root || !parts.some((part) => 'isMesh' in part)) return;
  if (physics.isOn(entries) || makesBodies(entries) || isExcused(entries)) return;
  const isSolid = node.kind === 'terrain' || (node.kind === 'entity' && !isMarker(node.value));
  // A fixed body would stay shut when a door opens.
  if (isSolid && parts.some(({ animations }) => animations.length)) return;
  const body = script.isOn(entries) ? 'body=kinematic;shape=trimesh' : 'body=static';
  object.userData = { ...object.userData, ...(isSolid ? { physics: body } : { collider: 'none' }) };
}
