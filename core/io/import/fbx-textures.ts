// FBXLoader reads no rotation or pivot of a texture, and misreads the scale and offset that Autodesk's programs write as text.
import { MathUtils, Matrix3, type Object3D } from 'three';
import { materialsUnder, texturesOf } from '../../scene/models/contents';
import type { FbxRecord } from './fbx-records';
import { aboutPivot, setUvMatrix } from './uv-sets';

type Properties = Map<unknown, number[]>;

const SWAP = new Matrix3().set(0, 1, 0, 1, 0, 0, 0, 0, 1);

/** Gives each texture the transform that the file states. */
export function placeTextures(model: Object3D, records: Iterable<FbxRecord>): void {
  const byId = new Map<unknown, Properties>();
  let properties: Properties = new Map();
  let radiansPerUnit = MathUtils.DEG2RAD;
  for (const { path, values } of records) {
    if (path === 'Objects/Texture') byId.set(values[0], (properties = new Map<unknown, number[]>()));
    else if (path === 'Objects/Texture/Properties70/P') properties.set(values[0], values.slice(4).map(Number));
    // The format has degrees, but Blender writes a texture's angle in radians.
    else if (/^(FBXHeaderExtension\/)?Creator$/.test(path) && typeof values[0] === 'string')
      radiansPerUnit = values[0].startsWith('Blender') ? 1 : radiansPerUnit;
  }
  for (const texture of new Set([...materialsUnder(model)].flatMap(texturesOf))) {
    const stated = byId.get(Reflect.get(texture, 'ID'));
    if (stated) setUvMatrix(texture, matrixOf(stated, radiansPerUnit));
  }
}

/** The UV transform: scale, then rotation, each about its pivot, and then translation. */
function matrixOf(properties: Properties, radiansPerUnit: number): Matrix3 {
  const pair = (name: string, usual = 0): [number, number] => {
    const [u = usual, v = usual] = properties.get(name) ?? [];
    return [u, v];
  };
  const angle = (properties.get('Rotation')?.[2] ?? 0) * radiansPerUnit;
  const matrix = new Matrix3()
    .makeTranslation(...pair('Translation'))
    .multiply(aboutPivot(new Matrix3().makeRotation(angle), ...pair('TextureRotationPivot')))
    .multiply(aboutPivot(new Matrix3().makeScale(...pair('Scaling', 1)), ...pair('TextureScalingPivot')));
  return properties.get('UVSwap')?.[0] ? matrix.premultiply(SWAP) : matrix;
}
