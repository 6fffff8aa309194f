import type { GLTFLoaderPlugin, GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

/** GLTFLoader finalizes a mesh's material again for its instances, which flips `normalScale.y` back. */
export function finishMaterialsOnce(parser: GLTFParser): GLTFLoaderPlugin {
  const finish = parser.assignFinalMaterial.bind(parser);
  parser.assignFinalMaterial = (mesh) => {
    if (!('isInstancedMesh' in mesh)) finish(mesh);
  };
  return { name: 'finish-materials-once' };
}
