import type { JsonObject } from '../document/json';
import { UserError } from '../errors';
import { fileNameOf } from '../model/files/asset-kinds';
import type { AssetSource } from '../model/files/assets';
import { readVersion, stemOfDocument } from '../model/formats/open';
import { IDENTITY } from '../model/nodes/transform';
import { resolveLink } from './expand';
import { pathOfLink, Sources } from './sources';
import { Template } from './template';

/** What an `insert` intent takes. A bare `scene.json` is named after its folder. */
export function instanceContent(path: string): JsonObject {
  const name = stemOfDocument(fileNameOf(path.replace(/[\\/]scene\.json$/i, ''))) || 'Prefab';
  return {
    object: { uuid: '', type: 'Group', name, layers: 1, matrix: [...IDENTITY], threeppAsset: { path, nodes: [] } },
  };
}

/**
 * @param own The name of the document, in the folder of `assets`.
 * @throws UserError unless the document can have an instance of `link`.
 */
export async function requireInstantiable(link: string, own: string, assets: AssetSource): Promise<void> {
  const sources = await new Sources().including([link], assets);
  const folder = await assets.folder();
  const chain = sources.chainTo(link, (path) => pathOfLink(path, folder) === pathOfLink(own, folder));
  if (chain) throw new UserError(`A prefab cannot contain itself: ${[own, ...chain].join(' → ')}.`);
  const resolved = resolveLink(sources, link);
  if (resolved instanceof Template) return;
  if (typeof resolved === 'object') throw new UserError(resolved.error);
  const bytes = await assets.read(link);
  try {
    readVersion(bytes);
  } catch (error) {
    if (error instanceof UserError) throw new UserError(`${link}: ${error.message}`);
    throw error;
  }
  throw new UserError(
    `${link} is no three.js scene, so a scene cannot have an instance of it. Export it as one first.`,
  );
}
