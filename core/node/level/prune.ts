// Leaves out of a document what neither drawing nor Play reads.
import { groupBy } from '../../collections';
import { asObject, asString, isObject, objectsIn, sameJson, type JsonObject } from '../../document/json';
import { INSTANCE, instanceMarkOf, OVERRIDDEN, PART, PLACE } from '../../model/nodes/instances';
import { IMPORT_PART, IMPORT_RECORD } from '../../model/scene-format/import-marks';
import { referencesIn, TABLES } from '../../model/scene-format/shared-tables';
import { isThreeppFile } from '../../model/scene-format/threepp-numbers';

const NODE_DEFAULTS = Object.entries({
  layers: 1,
  up: [0, 1, 0],
  visible: true,
  castShadow: false,
  receiveShadow: false,
  frustumCulled: true,
  matrixAutoUpdate: true,
  matrixWorldAutoUpdate: true,
  static: false,
  renderOrder: 0,
  children: [],
  userData: {},
});

/** three.js Object JSON, or a project of the three.js editor, without unused entries, stamps and defaults. */
export function prunedScene(file: JsonObject): JsonObject {
  if (!isObject(file.object)) {
    const { camera, controls, project, scene } = file;
    return { metadata: { type: 'App' }, camera, controls, project, scene: prunedScene(asObject(scene)) };
  }
  const entries = TABLES.flatMap((table) => objectsIn(file[table]));
  const byUuid = groupBy(entries, ({ uuid }) => asString(uuid));
  // A clip that no node lists belongs to the root.
  const used = new Set(objectsIn(file.animations));
  const named = referencesIn(file.object);
  for (const uuid of named) {
    for (const entry of byUuid.get(uuid) ?? []) {
      used.add(entry);
      referencesIn(entry, named);
    }
  }
  const tables = TABLES.map((table) => [table, objectsIn(file[table]).filter((entry) => used.has(entry))] as const);
  // The version and threepp's stamp say how the entries are read.
  const metadata = {
    version: asObject(file.metadata).version,
    type: 'Object',
    ...(isThreeppFile(file) && { generator: 'threepp' }),
  };
  return {
    metadata,
    ...Object.fromEntries(tables.filter(([, kept]) => kept.length)),
    object: withoutDefaults(file.object),
  };
}

function withoutDefaults(node: JsonObject): JsonObject {
  const lean = { ...node };
  // Play needs to know only which nodes are instances, since names are looked up in those first.
  for (const key of [PART, OVERRIDDEN, PLACE]) if (key in lean) lean[key] = undefined;
  for (const key of [IMPORT_PART, IMPORT_RECORD]) if (key in lean) lean[key] = undefined;
  const mark = instanceMarkOf(lean);
  if (mark) lean[INSTANCE] = { path: mark.path, error: mark.error };
  // Undefined, and not deleted, since deleting makes an object slow.
  for (const [key, value] of NODE_DEFAULTS) if (key in lean && sameJson(lean[key], value)) lean[key] = undefined;
  if (Array.isArray(lean.children))
    lean.children = lean.children.map((child) => (isObject(child) ? withoutDefaults(child) : child));
  return lean;
}
