import type { DirectionalLight, Object3D } from 'three';
import { uuidFrom } from '../../digest';
import { toUtf8 } from '../../document/bytes';
import { asList, asObject, asString, type JsonObject } from '../../document/json';
import { serialize } from '../import/serialize';
import type { ConvertServices } from '../import/services';
import { nodesIn, Tables, withoutNulls } from '../import/tables';

/**
 * What the editor has built, as the tables and the `object` of a scene file. The objects get the uuids that they have there.
 * @param seed The same text gives the same uuids.
 * @param stem What messages call a node without a name.
 */
export async function objectsToJson(
  root: Object3D,
  seed: string,
  stem: string,
  services: ConvertServices,
): Promise<JsonObject> {
  const shadows = new Map<Object3D, JsonObject>();
  root.traverse((object) => shadows.set(object, shadowSettingsOf(object)));
  const start = (await uuidFrom(toUtf8(seed))).slice(0, -8);
  const file = { ...services, path: '', stem, bytes: new Uint8Array() };
  const raw = serialize(root, file, (index) => start + index.toString(16).padStart(8, '0'));

  const tables = new Tables(raw, file);
  const shadowsByUuid = new Map([...shadows].map(([{ uuid }, settings]) => [uuid, settings]));
  const clips = new Map<unknown, string>();
  for (const clip of asList(raw.json.animations).map(asObject))
    clips.set(clip.uuid, await tables.add('animations', clip));
  for (const node of nodesIn(asObject(raw.json.object))) {
    await tables.adopt(node);
    node.animations &&= asList(node.animations).map((uuid) => clips.get(uuid)!);
    // The editor moves its objects by their matrices, and a game will want their positions.
    Object.assign(node, { matrixAutoUpdate: undefined }, shadowsByUuid.get(asString(node.uuid)));
  }
  return { ...tables.toJson(), object: withoutNulls(raw.json.object) };
}

/** `serialize` drops shadow settings, since no imported model has any. */
function shadowSettingsOf(object: Object3D): JsonObject {
  const { castShadow, receiveShadow, shadow } = object as Partial<DirectionalLight>;
  const settings = castShadow && shadow ? (shadow.toJSON() as unknown as JsonObject) : undefined;
  if (settings) delete asObject(settings.camera).uuid;
  return { castShadow: castShadow || undefined, receiveShadow: receiveShadow || undefined, shadow: settings };
}
