// A threepp archive with an entry of each kind.
import { flag, glbOf, RED_PNG } from '../unit/model-files';
import { group, matrix, mesh, pretty, scene } from './scenes';
import { zipOf } from './zips';

export const CORNERS = [-2, -2, 0, 2, -2, 0, 0, 2, 0];
export const MODEL = 'assets/0_flag.glb';

const stored = { url: 'buffers/sail.bin', type: 'Float32Array', itemSize: 3, byteOffset: 0, byteLength: 36 };

/** A red triangle whose image and vertices are entries, and a model that is one. */
export function yard(y = 0, others = []) {
  const model = group('Flag', [], { matrix: matrix([4, 0, 0]), threeppAsset: { path: MODEL } });
  const uv = { type: 'Float32Array', itemSize: 2, array: [0, 0, 1, 0, 0, 1] };
  return scene([mesh('Sail', [0, y, 0], { geometry: 'sail' }), model, ...others], {
    geometries: [{ uuid: 'sail', type: 'BufferGeometry', data: { attributes: { position: { ...stored }, uv } } }],
    materials: [{ uuid: 'clay', type: 'MeshBasicMaterial', map: 'paint', side: 2 }],
    textures: [{ uuid: 'paint', image: 'image' }],
    images: [{ uuid: 'image', url: 'images/paint.png' }],
  });
}

export const entriesOf = async (value = yard()) => ({
  'images/paint.png': RED_PNG,
  'scene.json': Buffer.from(typeof value === 'string' ? value : pretty(value)),
  'buffers/sail.bin': Buffer.from(new Float32Array(CORNERS).buffer),
  [MODEL]: await glbOf(flag().gltf),
  'notes/lisez-moi é.txt': Buffer.from('Nothing links to this.'),
});

export const archiveOf = async (value = yard(), changed = {}) => zipOf({ ...(await entriesOf(value)), ...changed });
