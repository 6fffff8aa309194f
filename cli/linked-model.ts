import type { Object3D } from 'three';
import { messageOf, UserError } from '../core/errors';
import type { AssetSource } from '../core/model/files/assets';
import { withModelConverter } from '../core/node/converter';
import { modelConverter } from '../core/scene/models/converted';
import { loadModel } from '../core/scene/models/load-model';
import { DIST } from '../kit/cli/command';

/** A linked model as the editor has it, without its images. */
export function readLinkedModel(link: string, files: AssetSource, warn: (message: string) => void): Promise<Object3D> {
  const assets = withModelConverter(files, DIST);
  return loadModel(link, { assets, convertModel: modelConverter(assets), warn }).catch((error: unknown) => {
    throw new UserError(
      `${link} could not be loaded (${messageOf(error).replace(/\.$/, '')}). Check the path, or export it again.`,
    );
  });
}
