import path from 'node:path';
import { defineFeature } from '../../core/facet';
import { copyModel } from '../../core/model/formats/project-copies';
import type { Intent } from '../../core/model/intents';
import { findProject } from '../../core/model/world-format/project';
import { writableAssetsBeside } from '../../core/node/disk-assets';
import { linkBetween } from '../../core/node/link-between';
import { ADDERS, type AddTarget } from '../../kit/cli/extension-points';
import { contentFor, isInPlace, modelItem, requireBloomModel } from './model/catalog';

async function linkInWorld(link: string, { file, at, parent, warn }: AddTarget): Promise<Intent[]> {
  requireBloomModel(link);
  const assets = writableAssetsBeside(file);
  const project = await findProject(assets);
  let ref = linkBetween(path.resolve(file, '..', project.root), path.resolve(file, '..', link));
  if (!isInPlace(project, ref)) {
    ({ ref } = await copyModel(assets, link, { project, assets }));
    warn(`Bloom finds models only in the project's own folder, so it uses a copy, ${ref}.`);
  }
  const content = contentFor(modelItem(project, ref), [{ position: at, quaternion: [0, 0, 0, 1], scale: [1, 1, 1] }]);
  return [{ kind: 'insert', verb: 'Place', content, parent }];
}

export default defineFeature(ADDERS.of([{ linkInWorld }]));
