// Makes a prefab from the selected entities.
import { asObject, asString, type JsonObject } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { nodeRefsIn } from '../../../core/model/node-refs';
import { labelOf, type Node } from '../../../core/model/nodes/format';
import { isPart } from '../../../core/model/nodes/instances';
import { withLevelsRelinked } from '../../../core/model/nodes/lod-references';
import { withoutNoise, type Vec3 } from '../../../core/model/nodes/transform';
import {
  completeEntity,
  hasDefaultName,
  hasUserData,
  idFrom,
  isBox,
  threeNumbers,
} from '../../../core/model/world-format/entities';
import type { Library } from '../../../core/model/world-format/library';
import { newId } from '../../../core/model/world-format/member-ids';
import { placeholderRgb } from '../../../core/model/world-format/placeholders';
import { refuseCycle } from '../../../core/model/world-format/prefab-edits';
import { usedBy } from '../../../core/model/world-format/prefabs';
import { problemsOfMember } from '../../../core/model/world-format/validation';
import { isOldLight, LATEST_VERSION } from '../../../core/model/world-format/versions';
import { entityTransform } from '../../../core/model/world-format/world-transform';
import type { ExpandedFile } from '../../../core/prefabs/expanded-file';
import { storedEntity } from '../../../core/prefabs/world-instances';
import type { WorldSources } from '../../../core/prefabs/world-sources';

export interface NewPrefab {
  prefab: JsonObject;
  /** Where an instance stands to take the place of the entities. */
  origin: Vec3;
}

export const prefabIdFor = (name: string): string => idFrom(name) || 'prefab';

/** Its origin is under the middle of the entities, at the height of the lowest. The library must have read them. */
export function prefabFrom(file: ExpandedFile, nodes: readonly Node[], name: string, library: Library): NewPrefab {
  const [format, sources] = [file.format, file.sources as WorldSources];
  for (const node of nodes) {
    const label = labelOf(format, node);
    if (isPart(node.value)) throw new UserError(`"${label}" is a part of a prefab. Open that one, or unpack it.`);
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
  const children = nodes.map(({ value }) => childFrom(storedEntity(value, sources), origin, library));
  const refs = nodeRefsIn(format);
  const isNamed = (node: Node): boolean => refs.some(({ target }) => target === node.handle);
  // Bloom warns of a child's name and userData, so plain scenery goes without.
  const isPlain = children.every((child) => hasDefaultName(child) && !hasUserData(child)) && !nodes.some(isNamed);
  const ids = new Map(nodes.map((node, i) => [format.idOf(node), asString(children[i]!.id)]));
  for (const child of children) {
    if (isPlain) child.name = undefined;
    child.userData = hasUserData(child) ? withLevelsRelinked(child.userData, (id) => ids.get(id)) : undefined;
  }
  // `Wheel#2` counts within the prefab from now on.
  for (const { node, field, target } of refs) {
    const [from, to] = [node, target].map((handle) => nodes.findIndex((each) => each.handle === handle));
    if (from! < 0 || to! < 0) continue;
    const wanted = asString(children[to!]!.name);
    const count = children.slice(0, to).filter((child) => child.name === wanted).length;
    asObject(children[from!]!.userData)[field.pick.entry] = count ? `${wanted}#${count + 1}` : wanted;
  }
  const prefab: JsonObject = { schemaVersion: LATEST_VERSION, id: prefabIdFor(name), name, children };
  for (const used of usedBy(prefab)) refuseCycle(prefabIdFor(name), used, library);
  return { prefab: { ...prefab, bounds: library.boundsOf(prefab) }, origin };
}

/** A box owes its size and color to userData, which Bloom does not read on a child, so they go into its scale and tint. */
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
  const child = completeEntity(entity);
  if (sides) delete asObject(child.userData).halfExtents;
  return { ...child, id: newId('entity'), transform, tint };
}
