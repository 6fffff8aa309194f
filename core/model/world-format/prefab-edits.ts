// Unpacking an instance, and what follows from any edit to a prefab.
import { withExactNumbers } from '../../document/exact-numbers';
import { asObject, asString } from '../../document/json';
import { UserError } from '../../errors';
import { labelOf, type Node } from '../nodes/format';
import { isSkewed } from '../nodes/placement';
import { transformFrom, withoutNoise, type Transform, type Vec3 } from '../nodes/transform';
import type { Library, WorldWork } from './library';
import { childrenOf, cycleThrough, describeChain, partOf, usedBy, type Part } from './prefabs';
import { WORLD_EULER_ORDER } from './world-transform';

/** Puts an instance's children in its place. Those that are instances themselves stay so. */
export function unpack({ format, draft, note, library }: WorldWork, node: Node): Node[] {
  const [label, id] = [labelOf(format, node), asString(node.value.prefabRef)];
  const prefab = library?.prefabs.get(id);
  if (!id) throw new UserError(`"${label}" is not an instance of a prefab.`);
  if (!prefab) throw new UserError(`"${label}" uses the prefab "${id}", which was not found. Restore it first.`);
  const instance = partOf(node.value);
  const parts = childrenOf(prefab).map((child) => partOf(child, instance));
  if (parts.some(({ matrix }) => isSkewed(matrix.elements)))
    note(
      `The uneven scale of "${label}" skewed some of its parts, which an entity cannot be. They have changed shape.`,
    );
  if (Object.keys(asObject(node.value.userData)).length)
    note(`The userData of "${label}" went with the instance. Undo brings it back.`);
  const entities = parts.map((part) => {
    const { entity, tint = null, tags } = part;
    return { ...withExactNumbers(entity), transform: transformOf(part), tint, tags };
  });
  const made = format.insert(draft, { entities }, () => ({ parent: format.root, before: node }));
  format.delete(draft, [node]);
  return made;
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
