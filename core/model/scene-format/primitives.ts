import type { JsonObject } from '../../document/json';
import { compose, quaternionOf, withoutNoise, type Vec3 } from '../nodes/transform';

export interface Primitive {
  id: string;
  label: string;
  /** Every parameter is written, because three.js and threepp assume different defaults. */
  geometry: JsonObject;
  /** How high the centre is when the shape rests on the ground. */
  lift: number;
  liesFlat?: boolean;
}

const FULL_TURN = 2 * Math.PI;
const WHOLE_WAY_ROUND = { thetaStart: 0, thetaLength: FULL_TURN };
const ROUND_SIDES = { height: 1, radialSegments: 32, heightSegments: 1, openEnded: false, ...WHOLE_WAY_ROUND };
const POLYHEDRON = { radius: 0.5, detail: 0 };
// prettier-ignore
const VASE = [[0, 0], [0.25, 0], [0.4, 0.3], [0.35, 0.6], [0.15, 0.85], [0.22, 1], [0, 1]] as const;

function primitive(label: string, lift: number, parameters: JsonObject, liesFlat = false): Primitive {
  const geometry = { type: `${label.replace(' ', '')}Geometry`, ...parameters };
  return { id: label.toLowerCase().replace(' ', '-'), label, lift, liesFlat, geometry };
}

export const BOX = primitive('Box', 0.5, {
  width: 1,
  height: 1,
  depth: 1,
  widthSegments: 1,
  heightSegments: 1,
  depthSegments: 1,
});
export const PLANE = primitive('Plane', 0, { width: 2, height: 2, widthSegments: 1, heightSegments: 1 }, true);

export const PRIMITIVES: readonly Primitive[] = [
  BOX,
  primitive('Sphere', 0.5, {
    radius: 0.5,
    widthSegments: 32,
    heightSegments: 16,
    phiStart: 0,
    phiLength: FULL_TURN,
    thetaStart: 0,
    thetaLength: Math.PI,
  }),
  // threepp reads `length` and three.js reads `height`.
  primitive('Capsule', 1, { radius: 0.5, length: 1, height: 1, capSegments: 8, radialSegments: 16 }),
  primitive('Cylinder', 0.5, { radiusTop: 0.5, radiusBottom: 0.5, ...ROUND_SIDES }),
  primitive('Cone', 0.5, { radius: 0.5, ...ROUND_SIDES }),
  primitive('Torus', 0.7, { radius: 0.5, tube: 0.2, radialSegments: 16, tubularSegments: 48, arc: FULL_TURN }),
  primitive('Torus Knot', 0.8227, { radius: 0.5, tube: 0.12, tubularSegments: 96, radialSegments: 12, p: 2, q: 3 }),
  PLANE,
  primitive('Circle', 0, { radius: 1, segments: 32, ...WHOLE_WAY_ROUND }, true),
  primitive(
    'Ring',
    0,
    { innerRadius: 0.5, outerRadius: 1, thetaSegments: 32, phiSegments: 1, ...WHOLE_WAY_ROUND },
    true,
  ),
  primitive('Tetrahedron', 0.2887, POLYHEDRON),
  primitive('Octahedron', 0.5, POLYHEDRON),
  primitive('Dodecahedron', 0.4671, POLYHEDRON),
  primitive('Icosahedron', 0.4253, POLYHEDRON),
  primitive('Lathe', 0, { points: VASE.map(([x, y]) => ({ x, y })), segments: 32, phiStart: 0, phiLength: FULL_TURN }),
];

export function placement(position: Vec3, rotation: Vec3 = [0, 0, 0]): number[] {
  return compose({ position, quaternion: quaternionOf(rotation, 'XYZ'), scale: [1, 1, 1] }).map(withoutNoise);
}

/** A mesh with a geometry and a material of its own. */
export function newMesh(
  shape: Primitive,
  name: string,
  [x, y, z]: Vec3,
  color = 0xcccccc,
): Record<'geometry' | 'material' | 'object', JsonObject> {
  const geometry = { uuid: crypto.randomUUID(), ...shape.geometry };
  const material = { uuid: crypto.randomUUID(), type: 'MeshStandardMaterial', color, roughness: 0.6, metalness: 0 };
  const object = {
    uuid: crypto.randomUUID(),
    type: 'Mesh',
    name,
    castShadow: shape.liesFlat ? undefined : true,
    receiveShadow: true,
    layers: 1,
    matrix: placement([x, y + shape.lift, z], [shape.liesFlat ? -Math.PI / 2 : 0, 0, 0]),
    geometry: geometry.uuid,
    material: material.uuid,
  };
  return { geometry, material, object };
}
