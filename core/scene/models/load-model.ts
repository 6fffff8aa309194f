import type { Object3D } from 'three';
import { messageOf, UserError } from '../../errors';
import { isGltfName } from '../../model/files/asset-kinds';
import type { BuildServices } from '../objects/builder';
import { readConverted } from './converted';

export { disposeModel } from './contents';

/**
 * One model, with its clips, that belongs to the caller: end with `disposeModel`.
 * @throws UserError, which says why but does not name the model.
 */
export async function loadModel(path: string, services: BuildServices): Promise<Object3D> {
  try {
    const model = await read(path, services);
    model.traverse((part) => (part.castShadow = part.receiveShadow = 'isMesh' in part));
    model.updateMatrixWorld(true);
    return model;
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(messageOf(error).replace(/^THREE\.\w+: /, ''));
  }
}

async function read(path: string, services: BuildServices): Promise<Object3D> {
  const { convertModel } = services;
  const convert = convertModel && (async () => readConverted(await convertModel(path), path, services));
  if (isGltfName(path)) {
    const { CompressedError, readGltf } = await import('./gltf');
    return readGltf(path, services).catch((error: unknown) => {
      if (convert && error instanceof CompressedError) return convert();
      throw error;
    });
  }
  if (!convert) throw new UserError('Only glTF and GLB models can be read here.');
  return convert();
}
