// The clips that a document holds, without three.js.
import { asList, asString, type JsonObject } from '../../document/json';
import { nodesUnder, type Format, type Node } from '../nodes/format';
import type { SceneFormat } from './scene-format';

/** A linked model's clips are in its own file, and not among these. */
export function clipEntriesOf(format: Format, node: Node): JsonObject[] {
  if (format.kind !== 'scene' || (node.value.animations === undefined && node !== format.root)) return [];
  const entries = (format as SceneFormat).entries('animations').map(({ value }) => value);
  const own = asList(node.value.animations).flatMap((id) => entries.filter(({ uuid }) => uuid === id).slice(0, 1));
  if (node !== format.root || !entries.length) return own;
  // Old files list no clips on their nodes.
  const listed = new Set(nodesUnder(format).flatMap(({ value }) => asList(value.animations)));
  return [...own, ...entries.filter(({ uuid }) => !listed.has(asString(uuid)))];
}

/** A flat string cannot hold `;` or `=`, so threepp leaves them out of a clip's name. */
export const storedClipName = (name: string): string => name.replace(/[;=]/g, '');
