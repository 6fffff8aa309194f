import { ObjectLoader } from 'three';
import { TextGeometry } from 'three/addons/geometries/TextGeometry.js';
import { withDoubles } from '../../../document/exact-numbers';
import { asList, asObject, asString, objectsIn, type JsonObject } from '../../../document/json';
import { UserError } from '../../../errors';
import { STOCK_GEOMETRY } from '../../../model/check/stock-diagnostics';
import { oversizedGeometries } from '../../../model/scene-format/geometry-limits';
import { referencesIn } from '../../../model/scene-format/shared-tables';
import { currentGeometry } from '../../../scene/objects/dialects';
import { geometryEntry } from '../../../scene/objects/geometry-entry';
import { readUrl } from '../../../scene/objects/linked-data';
import { withLinkedArrays } from '../../import/linked-arrays';
import { titleOf, type Bake } from './bake';

/** Gives each geometry its numbers, and a type that three.js has. A box replaces one that cannot be built, as in the editor. */
export async function bakeGeometries(bake: Bake): Promise<void> {
  const { file, assets, warn } = bake;
  for (const entry of objectsIn(file.geometries))
    if (entry.type === 'TextGeometry' && asList(entry.shapes).length) asExtrusion(entry);
  const oversized = oversizedGeometries(file);
  const shapes = new ObjectLoader().parseShapes(withDoubles(objectsIn(file.shapes)));

  const baked = async (entry: JsonObject): Promise<JsonObject> => {
    if (oversized.has(entry)) throw new UserError(`It ${oversized.get(entry)}`);
    if (entry.type === 'TextGeometry') return lettered(entry, bake);
    if (!STOCK_GEOMETRY.test(asString(entry.type))) throw new UserError('three.js has no such type.');
    const whole = await withLinkedArrays(entry, async (url) => (await readUrl(url, assets))?.bytes);
    const { data, ...parameters } = currentGeometry(whole, bake.isFromThreepp);
    new ObjectLoader().parseGeometries([{ ...withDoubles(parameters), data }], shapes);
    return { ...parameters, data };
  };
  const used = referencesIn(file.object);
  const geometries = [];
  for (const entry of objectsIn(file.geometries)) {
    try {
      geometries.push(await baked(entry));
    } catch (error) {
      const isUsed = used.has(asString(entry.uuid));
      const reason = error instanceof UserError ? error.message : 'It is damaged.';
      warn(`The geometry "${titleOf(entry)}" is ${isUsed ? 'replaced by a box' : 'left out'}. ${reason}`);
      if (isUsed) geometries.push({ uuid: entry.uuid, type: 'BoxGeometry', name: entry.name });
    }
  }
  file.geometries = geometries;
}

/** A TextGeometry is an extrusion of the outlines that three.js saves with it. Its font is not needed then. */
function asExtrusion(entry: JsonObject): void {
  Object.assign(entry, { type: 'ExtrudeGeometry', options: { ...asObject(entry.options), font: undefined } });
}

/** For a TextGeometry that has only its text and its font. */
function lettered(entry: JsonObject, { warn }: Bake): JsonObject {
  const { uuid, name, userData, options } = entry;
  if (!asObject(asObject(options).font).data) throw new UserError('It holds neither its outlines nor its font.');
  const geometry = (TextGeometry.fromJSON as (json: object) => TextGeometry)({ options: withDoubles(options) });
  return { ...geometryEntry(geometry, titleOf(entry), warn), uuid, name, userData };
}
