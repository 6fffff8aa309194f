import { asList, asObject, asString, isObject, objectsIn, type JsonObject } from '../../document/json';
import { messageOf, UserError } from '../../errors';
import {
  hasKeyedTracks,
  isLegacyFile,
  materialsWithin,
  modernClip,
  modernGeometry,
  modernMaterial,
  modernNode,
  modernTexture,
  texturesOnSecondUvs,
} from './entries';
import { cloneSharingVertices, referencesIn } from './shared-tables';
import { isThreeppFile } from './threepp-numbers';

const GROUPED_PRIMITIVES = /^(Box|Cone|Cylinder|Extrude)Geometry$/;

/**
 * A copy of a scene file that stock ObjectLoader reads. Entries that are not legacy stay equal.
 * @throws UserError for a geometry that is damaged.
 */
export function migrateLegacy(file: JsonObject): JsonObject {
  const copy = cloneSharingVertices(file);
  if (isThreeppFile(file)) return copy;
  const rewrite = (table: string, change: (entry: JsonObject, index: number) => JsonObject | JsonObject[]): void => {
    if (Array.isArray(copy[table])) copy[table] = objectsIn(copy[table]).flatMap<JsonObject>(change);
  };

  const onSecondUvs = texturesOnSecondUvs(file);
  rewrite('textures', (entry) => modernTexture(entry, onSecondUvs.has(entry.uuid)));
  rewrite('geometries', geometryOrError);

  const materials = new Map(objectsIn(copy.materials).map((entry) => [entry.uuid, entry]));
  const lists = new Map<unknown, string[]>();
  rewrite('materials', (entry) => {
    const members = materialsWithin(entry, (uuid) => materials.get(uuid));
    if (!members) return modernMaterial(entry);
    lists.set(
      entry.uuid,
      members.map(({ uuid }) => asString(uuid)),
    );
    return members
      .filter((member) => !materials.has(member.uuid) && materials.set(member.uuid, member))
      .map(modernMaterial);
  });

  const grouped = new Set(
    objectsIn(copy.geometries)
      .filter(hasGroups)
      .map(({ uuid }) => uuid),
  );
  const modernTree = (original: JsonObject): JsonObject => {
    const node = modernNode(original, isLegacyFile(file));
    const list = lists.get(node.material);
    // With a list of materials, three.js draws only the faces that are in a group.
    if (list) node.material = grouped.has(node.geometry) ? [...list] : list[0];
    if (Array.isArray(node.children)) node.children = node.children.filter(isObject).map(modernTree);
    return node;
  };
  const root = (copy.object = modernTree(asObject(copy.object)));

  // Old clips had no uuid, and all belonged to the root.
  const named = referencesIn(root);
  rewrite('animations', (entry, index) => {
    if (entry.uuid !== undefined && !hasKeyedTracks(entry)) return entry;
    const uuid = asString(entry.uuid) || `${asString(root.uuid)}-clip-${index}`;
    if (!named.has(uuid)) root.animations = [...asList(root.animations), uuid];
    return { ...modernClip(entry), uuid };
  });
  if (isLegacyFile(file)) asObject(copy.metadata).version = 4.5;
  return copy;
}

function geometryOrError(entry: JsonObject): JsonObject {
  try {
    return modernGeometry(entry);
  } catch (error) {
    const name = asString(entry.name) || asString(entry.uuid);
    throw new UserError(
      `The geometry "${name}" is damaged. ${messageOf(error)} Correct it in the text, or export it again.`,
    );
  }
}

function hasGroups({ type, data }: JsonObject): boolean {
  return GROUPED_PRIMITIVES.test(asString(type)) || asList(asObject(data).groups).length > 0;
}
