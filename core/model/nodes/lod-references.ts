// A level names another node by its id: in `userData.lod`, and in the `levels` of a three.js LOD.
import type { Draft } from '../../document/draft';
import { asList, asObject, asString, isObject, valueAt, type Json, type JsonObject } from '../../document/json';
import { labelOf, nodesUnder, warningAt, type Diagnostic, type Format, type Node } from './format';
import { nestedValueOf } from './nested-entries';

/** The new id of a node, if it has one. */
type Successor = (id: string) => string | undefined;

const refOf = (level: Json): string => (isObject(level) && level.source === 'object' ? asString(level.ref) : '');
const levelsIn = (lod: Json | undefined): Json[] => asList(nestedValueOf(lod)?.levels);

function relinked(lod: Json, successorOf: Successor): Json {
  const successors = levelsIn(lod).map((level) => (refOf(level) && successorOf(refOf(level))) || undefined);
  if (!successors.some(Boolean)) return lod;
  if (typeof lod !== 'string') {
    const levels = levelsIn(lod).map((level, i) =>
      successors[i] ? { ...asObject(level), ref: successors[i] } : level,
    );
    return { ...asObject(lod), levels };
  }
  // A world's JSON text keeps its spacing and its digits.
  const ids = new Map(levelsIn(lod).map((level, i) => [refOf(level), successors[i]]));
  return lod.replace(/("ref"\s*:\s*)("(?:[^"\\]|\\.)*")/g, (whole, head: string, quoted: string) => {
    const id = ids.get(JSON.parse(quoted) as string);
    return id ? head + JSON.stringify(id) : whole;
  });
}

/** A node's userData, with levels that follow the nodes whose ids have changed. */
export function withLevelsRelinked(userData: Json | undefined, successorOf: Successor): Json | undefined {
  if (!isObject(userData) || userData.lod === undefined) return userData;
  const lod = relinked(userData.lod, successorOf);
  return lod === userData.lod ? userData : { ...userData, lod };
}

/** Makes every level that names `old` name `id`. */
export function followId(format: Format, draft: Draft, old: string, id: string): void {
  for (const node of nodesUnder(format)) {
    const lod = format.entryOf(node, 'lod');
    const wanted = lod && relinked(lod, (ref) => (ref === old ? id : undefined));
    if (wanted !== lod) format.setEntry(draft, node, 'lod', wanted);
  }
}

const lodLevelsOf = (node: Node | undefined): JsonObject[] =>
  node?.value.type === 'LOD' ? asList(node.value.levels).map(asObject) : [];

/** Whether its parent is a LOD that lists it. */
export const isLevel = ({ parent, value }: Node): boolean =>
  lodLevelsOf(parent).some(({ object }) => object === value.uuid);

/** Call it before a child leaves a LOD. Its level passes to `heir`, or is removed. */
export function handOverLevel(draft: Draft, { parent, value }: Node, heir?: Node): void {
  for (const [i, { object }] of [...lodLevelsOf(parent).entries()].reverse()) {
    if (object !== value.uuid) continue;
    if (heir) draft.set(parent!, ['levels', i, 'object'], asString(heir.value.uuid));
    else draft.remove(parent!, ['levels', i]);
  }
}

export function* levelDiagnostics(format: Format): Generator<Diagnostic> {
  const nodes = nodesUnder(format);
  let ids: Set<string> | undefined;
  for (const record of nodes) {
    for (const ref of levelsIn(valueAt(record.value, ['userData', 'lod'])).map(refOf)) {
      if (!ref || (ids ??= new Set(nodes.map((node) => format.idOf(node)))).has(ref)) continue;
      const message = `"${labelOf(format, record)}": A level of detail names the node "${ref}", which is not in the file, so a generated level stands in. Correct its ref in userData.lod.`;
      yield warningAt(record, ['userData', 'lod'], message);
    }
    for (const [i, { object }] of lodLevelsOf(record).entries()) {
      if (format.childrenOf(record).some(({ value }) => value.uuid === object)) continue;
      const message = `"${labelOf(format, record)}": A level of detail names "${asString(object)}", which is not one of its children, so that level is skipped. Correct it with Open as Text.`;
      yield warningAt(record, ['levels', i], message);
    }
  }
}
