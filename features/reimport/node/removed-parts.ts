// The parts that the file no longer has.
import { asList } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { USER_DATA } from '../../../core/io/import/fingerprints';
import { labelOf, nodesUnder, type Node } from '../../../core/model/nodes/format';
import { handOverLevel } from '../../../core/model/nodes/lod-references';
import { MORPH_WEIGHTS } from '../../../core/model/properties/morphs';
import { IMPORT_PART } from '../../../core/model/scene-format/import-marks';
import type { Materials } from './materials';
import type { Merge } from './merge';

/** What a node keeps when it becomes an empty one. */
const KEPT = /^(uuid|name|visible|userData|layers|matrix|position|rotation|quaternion|scale|children|animations)$/;

/**
 * Deletes them. One stays as an empty node if it has the user's userData or nodes, or if something names it.
 * @param named The nodes that components name.
 */
export function removeParts(merge: Merge, materials: Materials, named: ReadonlySet<Handle>): void {
  const { format, draft, judge, store } = merge;
  const gone = new Map(
    [...merge.handles].flatMap(([id, handle]) => (merge.snapshot.parts.has(id) ? [] : [[handle, id]])),
  );
  // A duplicate is the user's own node from now on.
  for (const [id, handles] of merge.copies)
    for (const handle of merge.snapshot.parts.has(id) ? [] : handles)
      draft.remove(merge.nodeOf({ handle }), [IMPORT_PART]);
  if (!gone.size) return;
  const skinned = nodesUnder(format).filter(({ handle, value }) => value.skeleton && !gone.has(handle));
  const bones = new Set(skinned.flatMap(({ value }) => asList(store.inScene('skeletons', value.skeleton)?.bones)));

  for (const node of nodesUnder(format, merge.root).reverse()) {
    const id = gone.get(node.handle);
    if (id === undefined) continue;
    const label = labelOf(format, node);
    draft.remove(node, [IMPORT_PART]);
    if (!merge.isRecorded) {
      judge.tell('unknown', label);
      continue;
    }
    const [base, mine] = merge.versionsOf(id, node.handle);
    const changed = [...new Set([...base.keys(), ...mine.keys()])].filter(
      (field) => base.get(field) !== mine.get(field) && field !== 'material' && field !== 'skeleton',
    );
    const stays =
      changed.some((field) => field.startsWith(USER_DATA) && mine.has(field)) ||
      format.childrenOf(node).length > 0 ||
      named.has(node.handle) ||
      bones.has(format.idOf(node));
    const isKept = (field: string): boolean => stays && (KEPT.test(field) || /^(parent$|userData\.)/.test(field));
    const lost = [...changed.filter((field) => !isKept(field)), ...materials.editsOn(node, base)];
    for (const field of judge.policy === 'reset' ? [] : lost)
      judge.tell('lost', label, field === MORPH_WEIGHTS ? 'morph weights' : field);
    if (stays) {
      judge.tell('emptied', label);
      empty(merge, node);
    } else {
      handOverLevel(draft, node);
      // Not `format.delete`, which would search the whole file for each part's entries.
      store.drop(node.value);
      if (asList(node.parent!.value.children).length === 1) draft.remove(node.parent!, ['children']);
      else draft.removeRecord(node);
    }
  }
}

function empty({ draft, store }: Merge, node: Node): void {
  for (const [key, value] of Object.entries(node.value)) {
    if (KEPT.test(key) || key === 'type') continue;
    store.drop(value);
    draft.remove(node, [key]);
  }
  if (node.value.type !== 'Bone' && node.value.type !== 'Group') draft.set(node, ['type'], 'Object3D');
}
