// Prefabs for small scenes.
import { group, matrix, mesh, scene } from './scenes';

export function instance(name, path, position = [0, 0, 0], overrides = undefined, rest = {}) {
  const threeppAsset = { path, nodes: [], ...(overrides && { overrides }) };
  return { uuid: `id-${name}`, type: 'Group', name, layers: 1, matrix: matrix(position), threeppAsset, ...rest };
}

export const cell = (mass = 5) =>
  scene([
    mesh('Post', [0, 3, 0], { material: 'slate', userData: { physics: 'body=static' } }),
    group('Rig', [
      mesh('Crate', [0, 1, 0], { userData: { physics: `body=dynamic;mass=${mass};friction=0.5` } }),
      mesh('Lamp', [2, 0, 0], { geometry: 'ball' }),
    ]),
  ]);
