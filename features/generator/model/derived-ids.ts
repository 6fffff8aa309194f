// The same output gets the same uuids, so that regenerating changes only what has changed.
import { uuidFrom } from '../../../core/digest';
import { toUtf8 } from '../../../core/document/bytes';
import { asList, asObject, asString, isObject, type JsonObject } from '../../../core/document/json';
import { LEAVES_FIRST, NewUuids } from '../../../core/model/scene-format/new-uuids';

const uuidOf = (text: string): Promise<string> => uuidFrom(toUtf8(text));

/** A node's uuid comes from its place under `owner`, and an entry's from its content. */
export async function withDerivedIds(content: JsonObject, owner: string): Promise<JsonObject> {
  const uuids = new NewUuids();
  const root = structuredClone(asObject(content.object));
  const rename = async (object: JsonObject, place: string): Promise<void> => {
    uuids.rename(object, await uuidOf(place));
    const camera = asObject(object.shadow).camera;
    if (isObject(camera)) camera.uuid = await uuidOf(`${place}/shadow`);
    await Promise.all(asList(object.children).map((child, i) => rename(asObject(child), `${place}/${i}`)));
  };
  await rename(root, `${owner}/generated`);

  const derived: JsonObject = {};
  for (const table of LEAVES_FIRST) {
    const entries = new Map<string, JsonObject>();
    for (const original of asList(content[table]).filter(isObject)) {
      const entry = uuids.relinked(original) as JsonObject;
      uuids.renameEntry(table, entry, await uuidOf(JSON.stringify({ ...entry, uuid: owner })));
      entries.set(asString(entry.uuid), entry);
    }
    if (entries.size) derived[table] = [...entries.values()];
  }
  return { ...derived, object: uuids.relinked(root) };
}
