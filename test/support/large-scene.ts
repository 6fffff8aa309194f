// Scenes of any size, in the text that `JSON.stringify(scene.toJSON())` gives.
import { seededRandom } from 'three/src/math/MathUtils.js';
import { matrix } from './scenes';

const [DEPTH, GEOMETRIES, MATERIALS] = [8, 50, 200];

const SHAPES = [
  (size) => ({ type: 'BoxGeometry', width: size, height: 1, depth: 1 }),
  (size) => ({ type: 'SphereGeometry', radius: size / 2, widthSegments: 8, heightSegments: 4 }),
  (size) => ({ type: 'CylinderGeometry', radiusTop: 0.4, radiusBottom: 0.5, height: size, radialSegments: 8 }),
  (size) => ({ type: 'ConeGeometry', radius: 0.5, height: size, radialSegments: 8 }),
  (size) => ({ type: 'IcosahedronGeometry', radius: size / 2, detail: 0 }),
];

const random = () => seededRandom();
const anyOf = (list) => list[Math.floor(random() * list.length)];
const hex = (digits) => Array.from({ length: digits }, () => Math.floor(16 * random()).toString(16)).join('');
const uuid = () => [8, 4, 4, 4, 12].map(hex).join('-');

/** How many nodes lie at each depth, when every level is the same number of times wider than the one above. */
function levelSizes(count) {
  const sizesAt = (spread) => Array.from({ length: DEPTH - 1 }, (_, i) => Math.round(spread ** (i + 1)));
  const sum = (sizes) => sizes.reduce((a, b) => a + b);
  let spread = 1;
  while (sum(sizesAt(spread)) + spread ** DEPTH < count) spread += 0.001;
  return [...sizesAt(spread), count - sum(sizesAt(spread))];
}

/**
 * Groups seven deep, and meshes under the last. Each mesh draws its geometry and its material by lot, so nearly all
 * 10,000 pairs occur. The materials differ in color, roughness and metalness, and everything casts a shadow.
 * @param sizes The number of nodes at each depth, where another tree is wanted.
 */
export function largeScene(count, sizes = levelSizes(count)) {
  seededRandom(count);
  const geometries = Array.from({ length: GEOMETRIES }, (_, i) => ({ uuid: uuid(), ...SHAPES[i % 5](0.5 + i / 50) }));
  const materials = Array.from({ length: MATERIALS }, () => ({
    uuid: uuid(),
    type: 'MeshStandardMaterial',
    color: Math.floor(0xffffff * random()),
    roughness: random(),
    metalness: random() / 2,
  }));
  const reach = 1.5 * Math.sqrt(count);
  const node = (type, name, place) => ({ uuid: uuid(), type, name, layers: 1, matrix: place, up: [0, 1, 0] });
  const object = { ...node('Scene', 'Scene', matrix()), children: [] };

  let [parents, made] = [[object], 0];
  sizes.forEach((size, depth) => {
    const isLast = depth === sizes.length - 1;
    const spread = () => (random() - 0.5) * reach * 0.6 ** depth;
    parents = Array.from({ length: size }, (_, i) => {
      const place = matrix([spread(), random(), spread()], [0, 360 * random(), 0]);
      const child = isLast ? node('Mesh', `Mesh ${++made}`, place) : node('Group', `Group ${++made}`, place);
      const shadows = { castShadow: true, receiveShadow: true };
      if (isLast) Object.assign(child, shadows, { geometry: anyOf(geometries).uuid, material: anyOf(materials).uuid });
      (parents[Math.floor((i * parents.length) / size)].children ??= []).push(child);
      return child;
    });
  });

  const sides = { left: -reach, right: reach, top: reach, bottom: -reach, near: 1, far: 4 * reach };
  const shadow = { mapSize: [256, 256], camera: { uuid: uuid(), type: 'OrthographicCamera', ...sides } };
  const sun = node('DirectionalLight', 'Sun', matrix([-reach, 2 * reach, reach / 2]));
  object.children.push(
    { ...sun, color: 0xffffff, intensity: 3, castShadow: true, shadow, target: uuid() },
    { ...node('AmbientLight', 'Sky', matrix()), color: 0xffffff, intensity: 0.5 },
  );
  return { metadata: { version: 4.7, type: 'Object', generator: 'Object3D.toJSON' }, geometries, materials, object };
}
