// Makes a prefab from the selected entities.
import { asObject, type JsonObject } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { labelOf, type Format, type Node } from '../../../core/model/nodes/format';
import { withoutNoise, type Vec3 } from '../../../core/model/nodes/transform';
import { completeEntity, idFrom, isBox, threeNumbers } from '../../../core/model/world-format/entities';
import type { Library } from '../../../core/model/world-format/library';
import { newId } from '../../../core/model/world-format/member-ids';
import { placeholderRgb } from '../../../core/model/world-format/placeholders';
import { refuseCycle } from '../../../core/model/world-format/prefab-edits';
import { usedBy } from '../../../core/model/world-format/prefabs';
import { problemsOfMember } from '../../../core/model/world-format/validation';
import { isOldLight, LATEST_VERSION } from '../../../core/model/world-format/versions';
import { entityTransform } from '../../../core/model/world-format/world-transform';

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
    if (problemsOfMember('entity', { ...node.value, id: 'any' }).length)
      throw new UserError(`"${label}" has a problem that Bloom would refuse. Repair it first.`);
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
