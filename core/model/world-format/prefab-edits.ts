// Making a prefab from entities, unpacking an instance, and what follows from any edit to a prefab.
import { withExactNumbers } from '../../document/exact-numbers';
import { asObject, asString, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { labelOf, type Format, type Node } from '../nodes/format';
import { isSkewed } from '../nodes/placement';
import { anglesOf, decompose, withoutNoise, type Transform, type Vec3 } from '../nodes/transform';
import { completeEntity, idFrom, isBox, threeNumbers } from './entities';
import type { Library, WorldWork } from './library';
import { newId } from './member-ids';
import { placeholderRgb } from './placeholders';
import { childrenOf, cycleThrough, describeChain, partOf, usedBy, type Part } from './prefabs';
import { faultsOfMember } from './validation';
import { isOldLight, LATEST_VERSION } from './versions';
import { entityTransform, WORLD_EULER_ORDER } from './world-transform';

export interface NewPrefab {
  prefab: JsonObject;
  /** Where an instance stands to take the place of the entities. */
  origin: Vec3;
  /** One line for each entity whose userData the prefab cannot hold. */
  losses: string[];
}

export const prefabIdFor = (name: string): string => idFrom(name) || 'prefab';

/** Its origin is under the middle of the entities, at the height of the lowest. The library must have read them. */
export function prefabFrom(format: Format, nodes: readonly Node[], name: string, library: Library): NewPrefab {
  for (const node of nodes) {
    const label = labelOf(format, node);
    if (node.kind !== 'entity' || isOldLight(format, node))
      throw new UserError(`A prefab holds only entities. Leave "${label}" out of the selection.`);
    if (faultsOfMember('entity', { ...node.value, id: 'any' }).length)
      throw new UserError(`"${label}" has a fault that Bloom would refuse. Repair it first.`);
  }
  const positions = nodes.map(({ value }) => entityTransform(value).position);
  const origin = [0, 1, 2].map((axis) => {
    const along = positions.map((position) => position[axis]!).sort((a, b) => a - b);
    return axis === 1 ? along[0]! : Math.round(500 * (along[0]! + along.at(-1)!)) / 1000 + 0;
  }) as Vec3;
  const children = nodes.map(({ value }) => childFrom(value, origin, library));
  const prefab: JsonObject = { schemaVersion: LATEST_VERSION, id: prefabIdFor(name), name, children };
  for (const used of usedBy(prefab)) refuseCycle(prefabIdFor(name), used, library);
  const losses = nodes.flatMap((node) => {
    const keys = Object.keys(asObject(node.value.userData)).filter(
      (key) => key !== 'halfExtents' || !isBox(node.value),
    );
    return keys.length ? [`${labelOf(format, node)}: ${keys.map((key) => `userData.${key}`).join(', ')}`] : [];
  });
  return { prefab: { ...prefab, bounds: library.boundsOf(prefab) }, origin, losses };
}

/** A box owes its size and color to userData, so they go into its scale and tint. */
function childFrom(entity: JsonObject, origin: Vec3, library: Library): JsonObject {
  const { position, scale } = entityTransform(entity);
  const { kind, halfExtents } = asObject(isBox(entity) ? entity.userData : null);
  const [sides, colors] = [threeNumbers(halfExtents), library.project?.settings.kindColors];
  const color = kind && placeholderRgb(entity, colors).map((channel) => Number((channel / 255).toFixed(3)));
  const transform = {
    ...asObject(entity.transform),
    position: position.map((value, axis) => withoutNoise(Number((value - origin[axis]!).toFixed(10)))),
    scale: scale.map((factor, axis) => (sides ? withoutNoise(2 * factor * sides[axis]!) : factor)),
  };
  const tint = entity.tint ?? (color ? [...color, 1] : null);
  return { ...completeEntity(entity), id: newId('entity'), transform, tint, name: undefined, userData: undefined };
}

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
  const { position, quaternion, scale } = decompose(matrix.elements);
  const tidy = (numbers: Vec3) => numbers.map((value) => withoutNoise(Number(value.toPrecision(12)))) as Vec3;
  const rotation = anglesOf(quaternion, WORLD_EULER_ORDER).map(withoutNoise) as Vec3;
  return { position: tidy(position), rotation, scale: tidy(scale) };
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

function refuseCycle(id: string, used: string, { prefabs, unsaved }: Library): void {
  const onceSaved = new Map([...prefabs, ...unsaved().map((prefab) => [asString(prefab.id), prefab] as const)]);
  const chain = cycleThrough(id, used, prefabs) ?? cycleThrough(id, used, onceSaved);
  if (chain) throw new UserError(`A prefab cannot contain itself, so nothing was changed: ${describeChain(chain)}.`);
}
