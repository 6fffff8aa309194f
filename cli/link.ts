import path from 'node:path';
import { merged } from '../core/collections';
import { UserError } from '../core/errors';
import { ASSET_EXTENSIONS, assetKindOf, extensionOf } from '../core/model/files/asset-kinds';
import type { Intent } from '../core/model/intents';
import { assetsBeside } from '../core/node/disk-assets';
import { linkBetween } from '../core/node/link-between';
import { instanceContent, requireInstantiable } from '../core/prefabs/new-instance';
import { linkContent } from '../core/scene/models/link-content';
import { ADDERS, type AddTarget } from '../kit/cli/extension-points';
import { readLinkedModel } from './linked-model';

/** As Link Model does in a scene, and as placing a model does in a world. */
export async function linkIntents(model: string, target: AddTarget): Promise<Intent[]> {
  const { file, format, at, parent, warn } = target;
  const [folder, own] = [path.resolve(file, '..'), await assetsBeside(file).ownArchive?.()];
  const direct = linkBetween(folder, path.resolve(model));
  const link = own?.archive.linkBeside(direct, folder) ?? direct;
  if (format.kind === 'scene' && extensionOf(model) === 'json') {
    await requireInstantiable(link, path.basename(file), assetsBeside(file));
    return [{ kind: 'insert', verb: 'Link', content: instanceContent(link), at, parent }];
  }
  if (assetKindOf(model) !== 'model') {
    const kinds = [...ASSET_EXTENSIONS.model, ...(format.kind === 'scene' ? ['json'] : [])];
    throw new UserError(`${model} cannot be linked. Only these can: .${kinds.join(', .')}.`);
  }
  const loaded = await readLinkedModel(link, assetsBeside(file), warn);
  if (format.kind === 'scene')
    return [{ kind: 'insert', verb: 'Link', content: linkContent(link, loaded), at, parent }];
  const { linkInWorld } = merged(ADDERS.all);
  if (linkInWorld) return linkInWorld(link, target);
  throw new UserError(`This build of Scenewright cannot add to a ${format.kind}.`);
}
