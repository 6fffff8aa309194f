// All that the Add menu can put in a scene.
import type { JsonObject } from '../../document/json';
import { Facet } from '../../facet';
import type { Component } from '../components/component';
import type { Addable } from '../nodes/format';
import type { Vec3 } from '../nodes/transform';
import { newMesh, placement, PRIMITIVES } from './primitives';

export interface SceneAddable extends Addable {
  /** A scene file with the one new node, standing on or over the ground at `at`. */
  content(at: Vec3): JsonObject;
  /** threepp would drop it on load. */
  isThreeOnly?: boolean;
}

/** The same settings for every light that casts, since three.js's own defaults give coarse, striped shadows. */
export function shadowOf(type: string, lens: JsonObject, size = 1024): JsonObject {
  const camera = { uuid: crypto.randomUUID(), type, ...lens };
  return { bias: -0.0005, normalBias: 0.02, radius: 1, mapSize: [size, size], camera };
}

export const SUN_LENS = { zoom: 1, left: -12, right: 12, top: 12, bottom: -12, near: 0.5, far: 50 };
const LAMP_LENS = { fov: 90, zoom: 1, near: 0.1, far: 100, aspect: 1 };

interface Spec {
  type: string;
  offset: Vec3;
  rotation?: Vec3;
  castShadow?: true;
  keys?: () => JsonObject;
}

export function plain(
  section: string,
  label: string,
  { type, offset, rotation, castShadow, keys }: Spec,
): SceneAddable {
  const content = (at: Vec3): JsonObject => {
    const matrix = placement(at.map((value, axis) => value + offset[axis]!) as Vec3, rotation);
    return { object: { uuid: '', type, name: label, castShadow, layers: 1, matrix, ...keys?.() } };
  };
  return { id: label.toLowerCase().replaceAll(' ', '-'), label, section, content };
}

const WHITE = 0xffffff;

const LIGHTS = [
  plain('Lights', 'Directional Light', {
    type: 'DirectionalLight',
    offset: [5, 10, 7.5],
    castShadow: true,
    keys: () => ({ color: WHITE, intensity: 2, shadow: shadowOf('OrthographicCamera', SUN_LENS, 2048) }),
  }),
  plain('Lights', 'Point Light', {
    type: 'PointLight',
    offset: [0, 3, 0],
    castShadow: true,
    keys: () => ({
      color: WHITE,
      intensity: 10,
      distance: 0,
      decay: 2,
      shadow: shadowOf('PerspectiveCamera', LAMP_LENS),
    }),
  }),
  plain('Lights', 'Spot Light', {
    type: 'SpotLight',
    offset: [0, 5, 0],
    castShadow: true,
    keys: () => ({
      ...{ color: WHITE, intensity: 20, distance: 0, angle: (35 * Math.PI) / 180, penumbra: 0.4, decay: 2 },
      shadow: shadowOf('PerspectiveCamera', LAMP_LENS),
    }),
  }),
  plain('Lights', 'Area Light', {
    type: 'RectAreaLight',
    offset: [0, 3, 0],
    rotation: [-Math.PI / 2, 0, 0],
    keys: () => ({ color: WHITE, intensity: 5, width: 2, height: 2 }),
  }),
  plain('Lights', 'Ambient Light', {
    type: 'AmbientLight',
    offset: [0, 4, 0],
    keys: () => ({ color: WHITE, intensity: 0.4 }),
  }),
];

/** A hemisphere light's position is its up direction, so it must stay above the origin. */
const hemisphere = plain('Lights', 'Hemisphere Light', {
  type: 'HemisphereLight',
  offset: [0, 5, 0],
  keys: () => ({ color: 0xbfd4ff, intensity: 1, groundColor: 0x6b5a44 }),
});

const CAMERAS = [
  plain('Cameras', 'Perspective Camera', {
    type: 'PerspectiveCamera',
    offset: [0, 2, 5],
    keys: () => ({ fov: 50, zoom: 1, near: 0.1, far: 1000, focus: 10, aspect: 16 / 9, filmGauge: 35, filmOffset: 0 }),
  }),
  plain('Cameras', 'Orthographic Camera', {
    type: 'OrthographicCamera',
    offset: [0, 2, 5],
    keys: () => ({ zoom: 1, left: -4, right: 4, top: 2.25, bottom: -2.25, near: 0.1, far: 1000 }),
  }),
];

const SHAPES = PRIMITIVES.map((shape): SceneAddable => ({
  id: shape.id,
  label: shape.label,
  section: 'Shapes',
  isThreeOnly: /^(dodeca|tetra)hedron$/.test(shape.id),
  content(at) {
    const { geometry, material, object } = newMesh(shape, shape.label, at);
    return { geometries: [geometry], materials: [material], object };
  },
}));

const sprite: SceneAddable = {
  id: 'sprite',
  label: 'Sprite',
  section: 'Shapes',
  content([x, y, z]) {
    const material = { uuid: crypto.randomUUID(), type: 'SpriteMaterial', color: WHITE, transparent: true };
    const matrix = placement([x, y + 0.5, z]);
    const object = { uuid: '', type: 'Sprite', name: 'Sprite', layers: 1, matrix, material: material.uuid };
    return { materials: [material], object };
  },
};

/** The section of the Add menu for nodes that a component defines, such as splines and text. */
export const CONTENT = 'Content';

export const defaultsOf = (component: Component): JsonObject => component.add(() => undefined);

export function newNode(type: string, name: string, at: Vec3, userData?: JsonObject): JsonObject {
  return { uuid: '', type, name, userData, layers: 1, matrix: placement(at) };
}

export const SCENE_ADDABLES = new Facet<SceneAddable>('model');

export const sceneAddables = (): SceneAddable[] => [
  ...SHAPES,
  sprite,
  ...LIGHTS,
  { ...hemisphere, content: () => hemisphere.content([0, 0, 0]) },
  ...CAMERAS,
  ...SCENE_ADDABLES.all,
  plain('Others', 'Group', { type: 'Group', offset: [0, 0, 0] }),
];
