// Version 0.1.0 stored a mesh with three vertices to a face, and with normals in place of flat shading. The same file now
// imports under other uuids, which Re-import must not take for a change.
import { uuidFrom } from '../../../core/digest';
import { toUtf8 } from '../../../core/document/bytes';
import { asList, asObject, asString, sameJson, type JsonObject } from '../../../core/document/json';

/** For each flat-shaded material of an import, the uuid that version 0.1.0 gave it. */
export async function formerMaterialsOf(content: JsonObject): Promise<Record<string, string>> {
  const former: Record<string, string> = {};
  for (const { uuid, flatShading, ...rest } of asList(content.materials).map(asObject))
    if (flatShading) former[asString(uuid)] = await uuidFrom(toUtf8(`materials${JSON.stringify(rest)}`));
  return former;
}

/** Whether a stored geometry has the same corners as an imported one, in the same order. */
export function isUnwelded(stored: JsonObject, imported: JsonObject): boolean {
  const [old, fresh] = [asObject(stored.data), asObject(imported.data)];
  if (old.index || !fresh.attributes || !sameJson(old.groups ?? [], fresh.groups ?? [])) return false;
  const [oldAttributes, attributes] = [asObject(old.attributes), asObject(fresh.attributes)];
  const corners = fresh.index && asList(asObject(fresh.index).array);
  return Object.keys({ ...oldAttributes, ...attributes }).every((name) => {
    if (!attributes[name]) return name === 'normal';
    const { itemSize, array } = asObject(attributes[name]);
    const [size, welded, values] = [Number(itemSize), asList(array), asList(asObject(oldAttributes[name]).array)];
    if (!corners) return sameJson(values, welded);
    return (
      values.length === size * corners.length &&
      values.every((value, i) => value === welded[size * Number(corners[Math.floor(i / size)]) + (i % size)])
    );
  });
}
