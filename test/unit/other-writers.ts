// A project of the three.js editor, and a scene as three.js and its exporters wrote them at version 4.3.
import { group, matrix, mesh, scene, sun } from '../support/scenes';

export function project(content, rest = {}) {
  const object = { uuid: 'id-camera', type: 'PerspectiveCamera', matrix: matrix([0, 4, 4], [-45, 0, 0]), fov: 50 };
  return {
    metadata: { type: 'App' },
    project: { shadows: true, vr: false },
    camera: { metadata: { version: 4.5, type: 'Object' }, object },
    scene: content,
    scripts: { 'id-Crate': [{ name: 'Spin', source: 'function update() {}' }] },
    ...rest,
  };
}

/** A square with everything on each corner and the second material, then a bare triangle with a color. */
export const PACKED = {
  vertices: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0, 0, 0, 1],
  normals: [0, 0, 1, 0, 0.6, 0.8],
  colors: [0xff0000, 0x00ff00, 0x0000ff],
  uvs: [[0, 0, 1, 0, 1, 1, 0, 1]],
  faces: [
    [1 + 2 + 8 + 32 + 128, [0, 1, 2, 3], 1, [0, 1, 2, 3], [0, 0, 1, 1], [0, 0, 1, 1]],
    [64, [0, 4, 1], 2],
  ].flat(2),
};

const keys = [0, 15, 30].map((time) => ({ time, value: [time / 30, 0, 0] }));

export const legacyScene = (rest = {}) =>
  scene(
    [
      group('Lamp', [], { type: 'PointLight', matrix: matrix([2, 6, 4]), intensity: 3, distance: 0, decay: 1 }),
      group('Empty', [mesh('Sail', [0, 0, 0], { geometry: 'packed', material: 'both' })], { type: 'Object' }),
      mesh('Crate', [3, 0, 0]),
      mesh('Ball', [-3, 0, 0], { geometry: 'ball', material: 'both' }),
    ],
    {
      metadata: { version: 4.3, type: 'Object', generator: 'ObjectExporter' },
      geometries: [
        { uuid: 'packed', type: 'Geometry', data: PACKED },
        { uuid: 'cube', type: 'BoxBufferGeometry', width: 1, height: 1, depth: 1 },
        { uuid: 'ball', type: 'SphereBufferGeometry', radius: 0.5 },
      ],
      materials: [
        {
          uuid: 'clay',
          type: 'MeshPhongMaterial',
          color: 0xd08b52,
          ambient: 255,
          shading: 1,
          vertexColors: 0,
          blending: 'NormalBlending',
        },
        {
          uuid: 'both',
          type: 'MeshFaceMaterial',
          materials: [
            { uuid: 'blue', type: 'MeshLambertMaterial', color: 0x0000ff },
            { type: 'MeshBasicMaterial', vertexColors: 2, side: 'DoubleSide' },
          ],
        },
      ],
      animations: [{ name: 'Slide', fps: 30, tracks: [{ name: 'Crate.position', type: 'vector3', keys }] }],
      ...rest,
    },
  );

export const OTHER_WRITERS = {
  'three.js editor project': project(
    scene([sun(), group('Shelf', [mesh('Crate')]), mesh('Ball', [2, 0, 0], { geometry: 'ball' })]),
  ),
  'legacy scene': legacyScene(),
};
