// Small documents, built inline.
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';

export function matrix(position = [0, 0, 0], degrees = [0, 0, 0], scale = [1, 1, 1]) {
  const turn = new Quaternion().setFromEuler(new Euler(...degrees.map((angle) => (angle * Math.PI) / 180)));
  return new Matrix4()
    .compose(new Vector3(...position), turn, new Vector3(...scale))
    .elements.map((value) => value + 0);
}

export function mesh(name, position = [0, 0, 0], rest = {}) {
  return {
    uuid: `id-${name}`,
    type: 'Mesh',
    name,
    layers: 1,
    matrix: matrix(position),
    geometry: 'cube',
    material: 'clay',
    ...rest,
  };
}

export function group(name, children = [], rest = {}) {
  return { uuid: `id-${name}`, type: 'Group', name, layers: 1, matrix: matrix(), ...rest, children };
}

export const sun = () => ({
  uuid: 'id-sun',
  type: 'DirectionalLight',
  name: 'Sun',
  matrix: matrix([-4, 20, 6]),
  color: 0xffffff,
  intensity: 3,
});

/** Its top is at y = 0. */
export const floor = (physics = 'body=static') =>
  mesh('Floor', [0, -0.5, 0], { geometry: 'slab', material: 'slate', userData: { physics } });

export const VIEWPOINT = { eye: [6, 5, 8], target: [0, 1, 0] };
const editorView = `${VIEWPOINT.eye.join()}@${VIEWPOINT.target.join()}`;

export function scene(children, rest = {}) {
  return {
    metadata: { version: 4.7, type: 'Object', generator: 'Object3D.toJSON' },
    geometries: [
      { uuid: 'cube', type: 'BoxGeometry', width: 1, height: 1, depth: 1 },
      { uuid: 'slab', type: 'BoxGeometry', width: 12, height: 1, depth: 12 },
      { uuid: 'ball', type: 'SphereGeometry', radius: 0.4 },
      { uuid: 'pill', type: 'CapsuleGeometry', radius: 0.25, height: 1 },
    ],
    materials: [
      { uuid: 'clay', type: 'MeshStandardMaterial', color: 0xd08b52 },
      { uuid: 'slate', type: 'MeshStandardMaterial', color: 0x66707a },
    ],
    object: { uuid: 'id-root', type: 'Scene', name: 'Scene', userData: { editorView }, matrix: matrix(), children },
    ...rest,
  };
}

/** A triangle called Face. Its first morph target moves it 4 m along X, and its second 2 m along Y. */
export function morphing(keys = {}, names = ['Smile', 'Blink']) {
  const corners = (array, name = undefined) => ({ itemSize: 3, type: 'Float32Array', array, ...(name && { name }) });
  const shifts = [
    [4, 0, 0],
    [0, 2, 0],
  ].map((shift, i) => corners([...shift, ...shift, ...shift], names[i]));
  const attributes = { position: corners([0, 0, 0, 1, 0, 0, 0, 1, 0]), normal: corners([0, 0, 1, 0, 0, 1, 0, 0, 1]) };
  const data = { attributes, morphAttributes: { position: shifts }, morphTargetsRelative: true };
  const geometries = [{ uuid: 'face', type: 'BufferGeometry', data }];
  return scene([mesh('Face', [0, 0, 0], { geometry: 'face', ...keys }), sun()], { geometries });
}

export function entity(name, position = [0, 0, 0], rest = {}) {
  const transform = { position, rotation: [0, 0, 0], scale: [1, 1, 1] };
  const modelRef = 'assets/models/_gizmo_box.glb';
  return { id: `id-${name}`, name, modelRef, prefabRef: null, transform, tint: null, tags: [], userData: {}, ...rest };
}

export function world(entities, rest = {}) {
  return {
    schemaVersion: 2,
    name: 'Yard',
    id: 'yard',
    bounds: { min: [-10, -5, -10], max: [10, 10, 10] },
    environment: {
      skyColor: [0.5, 0.7, 0.9],
      ambientColor: [1, 1, 1],
      ambientIntensity: 0.4,
      sunDirection: [-0.5, -1, -0.3],
      sunColor: [1, 1, 1],
      sunIntensity: 1,
      fogStart: 40,
      fogEnd: 120,
      fogColor: [0.7, 0.8, 0.9],
      shadowsEnabled: true,
    },
    terrain: null,
    entities,
    lights: [],
    water: [],
    rivers: [],
    metadata: {},
    ...rest,
  };
}

export const pretty = (value) => `${JSON.stringify(value, null, 2)}\n`;

/** A script's source from an indented template. */
export function python(strings, ...values) {
  const lines = String.raw(strings, ...values)
    .replace(/^\n/, '')
    .trimEnd()
    .split('\n');
  const indent = /^ */.exec(lines[0])[0].length;
  return `${lines.map((line) => line.slice(indent)).join('\n')}\n`;
}
