// Making and unpacking an instance, and what follows from any edit to a prefab.
import { withExactNumbers } from '../../document/exact-numbers';
import { asString, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { entriesOf } from '../components/component';
import { script } from '../components/script';
import { keepingNodeRefs, nodeRefsIn } from '../node-refs';
import { labelOf, nodeFor, nodesUnder, type Node } from '../nodes/format';
import { instanceMarkOf, isPart, OVERRIDDEN, PART, whyWaiting } from '../nodes/instances';
import { isSkewed } from '../nodes/placement';
import { transformFrom, withoutNoise, type Transform, type Vec3 } from '../nodes/transform';
import { hasUserData } from './entities';
import type { Library, WorldWork } from './library';
import { childrenOf, cycleThrough, describeChain, partOf, usedBy, type Part } from './prefabs';
import { WORLD_EULER_ORDER } from './world-transform';

/** Puts an instance of a prefab that holds the nodes in their place. What named one of them then names that part. */
export function pack({ format, draft }: WorldWork, nodes: readonly Node[], instance: JsonObject): Node {
  const [packed, refs] = [new Set(nodes.map(({ handle }) => handle)), nodeRefsIn(format)];
  const [made] = format.insert(draft, { entities: [instance] }, () => ({ parent: format.root, before: nodes[0] }));
  for (const { node, field, target } of refs) {
    if (packed.has(node) || !packed.has(target)) continue;
    const name = format.nameOf(nodeFor(format, target));
    const place = nodes.filter((each) => format.nameOf(each) === name).findIndex(({ handle }) => handle === target);
    const reference = `${format.nameOf(made!)}/${name}${place ? `#${place + 1}` : ''}`;
    format.setEntry(draft, nodeFor(format, node), field.pick.entry, reference);
  }
  format.delete(draft, nodes);
  return made!;
}

/** Puts an instance's children in its place. Those that are instances themselves stay so. */
export function unpack(work: WorldWork, node: Node): Node[] {
  const { format, draft, note, library } = work;
  const [label, id] = [labelOf(format, node), asString(node.value.prefabRef)];
  const prefab = library?.prefabs.get(id);
  const [mark, expanded] = [instanceMarkOf(node.value), format.childrenOf(node)];
  if (!id) throw new UserError(`"${label}" is not an instance of a prefab.`);
  if (isPart(node.value)) throw new UserError(`"${label}" is inside another prefab. Unpack that one first.`);
  if (!prefab) throw new UserError(`"${label}" uses the prefab "${id}", which was not found. Restore it first.`);
  if (mark?.error) throw new UserError(`"${label}" was not unpacked. ${mark.error}`);
  if (mark?.waitsFor) throw new UserError(`"${label}" was not unpacked. ${whyWaiting(mark)}`);
  const instance = partOf(node.value);
  const parts = (mark ? expanded.map(({ value }) => value) : childrenOf(prefab)).map((child) =>
    partOf(child, instance),
  );
  if (parts.some(({ matrix }) => isSkewed(matrix.elements)))
    note(
      `The uneven scale of "${label}" skewed some of its parts, which an entity cannot be. They have changed shape.`,
    );
  if (hasUserData(node.value) || mark?.lost)
    note(`The userData of "${label}" went with the instance. Undo brings it back.`);
  const entities = parts.map((part) => {
    const { entity, tint = null, tags } = part;
    const marks = { [PART]: undefined, [OVERRIDDEN]: undefined };
    return { ...withExactNumbers(entity), transform: transformOf(part), tint, tags, ...marks };
  });
  return keepingNodeRefs(work, (refs) => {
    const made = format.insert(draft, { entities }, () => ({ parent: format.root, before: node }));
    const [originals, copies] = [expanded, made].map((tops) => tops.flatMap((top) => nodesUnder(format, top)));
    const heirs = new Map(originals!.map(({ handle }, i) => [handle, copies![i]!.handle]));
    for (const ref of refs)
      [ref.node, ref.target] = [heirs.get(ref.node) ?? ref.node, heirs.get(ref.target) ?? ref.target];
    const renamed = expanded.filter((part, i) => format.nameOf(part) !== format.nameOf(made[i]!));
    if (renamed.length && originals!.some((part) => script.isOn(entriesOf(format, part))))
      note(
        `The name "${format.nameOf(renamed[0]!)}" was taken, so that part has a number now. Check the scripts of "${label}" that look for a part by name.`,
      );
    format.delete(draft, [node]);
    return made;
  });
}

function transformOf({ matrix }: Part): Transform {
  const { position, rotation, scale } = transformFrom(matrix.elements, WORLD_EULER_ORDER);
  const tidy = (numbers: Vec3) => numbers.map((value) => withoutNoise(Number(value.toPrecision(12)))) as Vec3;
  return { position: tidy(position), rotation: rotation.map(withoutNoise) as Vec3, scale: tidy(scale) };
}

/**
 * Call it before an edit to a prefab.
 * @returns What ends that edit: it refuses a new cycle, and brings the bounds up to date.
 */
export function watchPrefab({ format, draft, library }: WorldWork): () => void {
  if (format.kind !== 'prefab' || !library) return () => {};
  const { root } = format;
  const [oldId, oldUses] = [format.idOf(root), new Set(usedBy(root.value))];
  return () => {
    if (!draft.hasChanges) return;
    const id = format.idOf(root);
    for (const used of new Set(usedBy(root.value)))
      if (id !== oldId || !oldUses.has(used)) refuseCycle(id, used, library);
    for (const [end, corner] of Object.entries(library.boundsOf(root.value))) draft.set(root, ['bounds', end], corner);
  };
}

export function refuseCycle(id: string, used: string, { prefabs, unsaved }: Library): void {
  const onceSaved = new Map([...prefabs, ...unsaved().map((prefab) => [asString(prefab.id), prefab] as const)]);
  const chain = cycleThrough(id, used, prefabs) ?? cycleThrough(id, used, onceSaved);
  if (chain) throw new UserError(`A prefab cannot contain itself, so nothing was changed: ${describeChain(chain)}.`);
}
