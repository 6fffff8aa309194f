// A part's own values, its geometry and its skin.
import { stableUuid } from '../../../core/digest';
import { asList, asString, type Json } from '../../../core/document/json';
import { plainFieldsOf, USER_DATA } from '../../../core/io/import/fingerprints';
import { isFromFile, ROOT } from '../../../core/io/import/import-record';
import { labelOf, type Node } from '../../../core/model/nodes/format';
import { MORPH_WEIGHTS, morphTargetsOf } from '../../../core/model/properties/morphs';
import { linkedAttributes } from '../../../core/model/scene-format/external-content';
import { OBJECT_KEYS } from '../../../core/model/scene-format/key-order';
import type { Rename } from './clips';
import { isSameEntry } from './entry-store';
import { fieldOf } from './judge';
import type { Merge, Pair } from './merge';

export type Relink = (value: Json, key: string) => Json;

/** Without these the file's geometry cannot be drawn, and the editor changes none of them. */
const STRUCTURAL = ['type', 'bindMode', 'bindMatrix', 'morphTargetDictionary'];
/** The fields that have steps of their own. */
const NOT_PLAIN = ['parent', 'position', 'rotation', 'scale', 'geometry', 'material', 'skeleton'];

function setKey({ draft, store }: Merge, node: Node, key: string, value: Json | undefined): void {
  if (typeof node.value[key] === 'string') store.drop(node.value[key]);
  if (value === undefined) draft.remove(node, [key]);
  else draft.set(node, [key], value, [OBJECT_KEYS.includes(key) ? OBJECT_KEYS : OBJECT_KEYS.toSpliced(-1, 0, key)]);
}

/** @param relinked Gives the file's nodes their uuids in the scene. */
export function updateFields(merge: Merge, pair: Pair, relinked: Relink, rename: Rename): void {
  const { format, draft, judge, store, isRecorded } = merge;
  const { versions, part, isNew } = pair;
  const node = merge.nodeOf(pair);
  const [label, values] = [labelOf(format, node), plainFieldsOf(part.node, relinked)];
  for (const field of new Set(versions.toReversed().flatMap((digests) => [...digests.keys()]))) {
    if (NOT_PLAIN.includes(field) || (part.id === ROOT && !isFromFile(field))) continue;
    const three = fieldOf(versions, field);
    const [base, mine, theirs] = three;
    const isEntry = field.startsWith(USER_DATA);
    // What the user has added to userData outlasts even a reset.
    if (isEntry && theirs === undefined && (base === undefined || !isRecorded)) continue;
    const isGiven = isNew || (!isRecorded && (STRUCTURAL.includes(field) || (isEntry && mine === undefined)));
    if (isGiven ? mine === theirs : !judge.takes(three, label, field)) continue;
    const value = values.get(field);
    if (isEntry) format.setEntry(draft, node, field.slice(USER_DATA.length), value);
    else if (field === 'name' && !isNew) rename(node, asString(value));
    else setKey(merge, node, field, value && store.withEntries(value));
    // The rename has left an empty one.
    if (field === 'name' && value === undefined) draft.remove(node, ['name']);
  }
}

/** @returns What is left to do once the fields are merged, since they may rename the morph targets. */
export function updateGeometry(merge: Merge, pair: Pair): (() => void) | undefined {
  const { format, judge, store, isRecorded } = merge;
  const node = merge.nodeOf(pair);
  const [base, mine, theirs] = fieldOf(pair.versions, 'geometry');
  const [own, uuid] = [store.inScene('geometries', node.value.geometry), pair.part.node.geometry];
  if (!pair.isNew) {
    if (mine === theirs || (judge.policy === 'merge' && base === theirs)) return undefined;
    if (own && isSameEntry(own, store.inFile('geometries', uuid))) return undefined;
    // The editor can change a shape's parameters, but not vertices.
    if (own && !own.data && !judge.takes([base, mine, theirs], labelOf(format, node), 'geometry')) return undefined;
    // Without a record, a node under another name may be the user's own, in the place of a part.
    const [, name, givenName] = fieldOf(pair.versions, 'name');
    const mayBeOwn = judge.policy !== 'reset' && (isRecorded ? base !== mine : name !== givenName);
    if (own?.data && (mayBeOwn || (uuid && linkedAttributes(own).length)))
      judge.tell('replaced', labelOf(format, node));
  }
  const names = morphTargetsOf(format, node);
  setKey(merge, node, 'geometry', uuid && store.adopt('geometries', uuid));
  return () => followMorphs(merge, pair, names);
}

/** The user's weights follow their targets by name. */
function followMorphs(merge: Merge, pair: Pair, oldNames: readonly string[]): void {
  const { format, judge, isRecorded } = merge;
  const [base, mine, theirs] = fieldOf(pair.versions, MORPH_WEIGHTS);
  if (mine === undefined || judge.policy === 'reset' || (isRecorded ? mine === base : mine === theirs)) return;
  const node = merge.nodeOf(pair);
  const [names, weights] = [morphTargetsOf(format, node), asList(node.value[MORPH_WEIGHTS])];
  for (const [i, name] of oldNames.entries())
    if (weights[i] && !names.includes(name)) judge.tell('lost', labelOf(format, node), `morph ${name}`);
  const given = asList(pair.part.node[MORPH_WEIGHTS]);
  const followed = names.map((name, i) => weights[oldNames.indexOf(name)] ?? given[i] ?? 0);
  setKey(merge, node, MORPH_WEIGHTS, names.length ? followed : undefined);
}

export function updateSkin(merge: Merge, pair: Pair, relinked: Relink): void {
  const { store, judge } = merge;
  const [base, , theirs] = fieldOf(pair.versions, 'skeleton');
  if (!pair.isNew && judge.policy === 'merge' && base === theirs) return;
  const node = merge.nodeOf(pair);
  const given = store.inFile('skeletons', pair.part.node.skeleton);
  if (!given) return setKey(merge, node, 'skeleton', undefined);
  const skeleton = { ...given, uuid: '', bones: relinked(given.bones ?? [], 'bones') };
  if (!isSameEntry(store.inScene('skeletons', node.value.skeleton), skeleton))
    setKey(
      merge,
      node,
      'skeleton',
      store.add('skeletons', { ...skeleton, uuid: stableUuid(JSON.stringify(skeleton)) }),
    );
}
