// A scene or world as the editor saves it, with its links beside it on the server.
import { asObject, isObject, objectsIn, type JsonObject } from '../../core/document/json';
import { parseFile } from '../../core/document/parse';
import { UnreadableError } from '../../core/document/unreadable';
import { messageOf, UserError } from '../../core/errors';
import { isRemotePath } from '../../core/model/files/assets';
import { kindOf } from '../../core/model/formats/kind';
import { prefabLinkOf } from '../../core/model/nodes/instances';
import type { Downloads } from './downloads';
import { httpAssets, urlOfLink } from './http-assets';

const hasLinkBelow = (node: JsonObject): boolean =>
  prefabLinkOf(node) !== '' || objectsIn(node.children).some(hasLinkBelow);

export async function openUnbuilt(
  url: string,
  bytes: Uint8Array,
  downloads: Downloads,
  onError: (error: unknown) => void,
) {
  const locate = (link: string): string => (isRemotePath(link) ? link : urlOfLink(link, url));
  if (/\.(glb|gltf|obj|fbx|stl|ply|dae)$/i.test(new URL(url).pathname))
    throw new UserError(`${url} is a model, and not a level. Link or import it in a scene, and load that.`);
  let assets = httpAssets(url, downloads, onError);
  try {
    const file = parseFile(bytes).value as JsonObject;
    const kind = isObject(file) && kindOf(file);
    if (kind === 'world' || kind === 'prefab')
      assets = await (await import('./named-prefabs')).withPrefabs(file, assets, locate);
    const hasPrefabs =
      kind === 'scene'
        ? hasLinkBelow(asObject(file.object ?? asObject(file.scene).object))
        : objectsIn(file.entities ?? file.children).some(({ prefabRef }) => prefabRef);
    return { file: hasPrefabs ? await (await import('./instances')).expandFile(file, assets) : file, assets, locate };
  } catch (error) {
    const at = error instanceof UnreadableError && error.position;
    throw new UserError(`${url}${at ? `, line ${at.line}` : ''}: ${messageOf(error)}`);
  }
}
