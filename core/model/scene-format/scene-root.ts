import { asObject, type JsonObject } from '../../document/json';

const OF_A_SCENE = /^(background|environment|fog)/;
const SCENE_ENTRIES = ['editorView', 'editorFollow', 'render'];

/** Takes from a node, in place, what only the root of a scene can use. */
export function asGroup(node: JsonObject): void {
  for (const key of SCENE_ENTRIES) delete asObject(node.userData)[key];
  if (!Object.keys(asObject(node.userData)).length) delete node.userData;
  if (node.type !== 'Scene') return;
  for (const key in node) if (OF_A_SCENE.test(key)) delete node[key];
  node.type = 'Group';
}
