// Small files that ask for more than the limits allow, or for just that.
import { joint, limit, link, urdf } from './robots';
import { group, mesh, scene } from './scenes';

/** A scene whose mesh "Tip" lies at that depth. The root is at 1. */
export function nestedScene(depth, beside = []) {
  let node = mesh('Tip');
  for (let level = depth - 1; level > 1; level--) node = group(`Level ${level}`, [node]);
  return scene([node, ...beside]);
}

/** A straight chain along X, half a meter to a link. */
export function chainUrdf(links) {
  const hinge = (i) => joint(`j${i}`, 'revolute', `l${i - 1}`, `l${i}`, { more: limit(-2, 2) });
  return urdf(...Array.from({ length: links }, (_, i) => link(`l${i}`) + (i ? hinge(i) : '')));
}

export const HUGE_SPHERE = { uuid: 'cube', type: 'SphereGeometry', widthSegments: 32000, heightSegments: 16000 };

/** Its positions have no buffer view, which glTF reads as zeros. */
export const hollowGltf = (vertices, rest = {}) => ({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ componentType: 5126, count: vertices, type: 'VEC3', min: [0, 0, 0], max: [0, 0, 0] }],
  ...rest,
});

export const flatTerrain = (width, depth) => ({
  ...{ width, depth, cellSize: 1, origin: [0, 0, 0] },
  ...{ heights: new Array(width * depth).fill(0), layers: [] },
});

/** Its floats take as many digits as a scan's. */
export function scannedStl(triangles) {
  const bytes = Buffer.alloc(84 + 50 * triangles);
  bytes.writeUInt32LE(triangles, 80);
  for (let i = 0; i < triangles; i++)
    for (let k = 0; k < 12; k++) bytes.writeFloatLE(Math.sin(12 * i + k) * (k < 3 ? 1 : 50), 84 + 50 * i + 4 * k);
  return bytes;
}
