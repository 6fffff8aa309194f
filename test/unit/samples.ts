const inWorlds = (name) => `worlds/demo/assets/${name}.json`;

export const OLD_BLENDER_SCENE = 'scenes/threejs/blender-scene-animation.json';

/** Those with nothing to report. */
export const CLEAN_SAMPLES = [
  'scenes/hover-arena.json',
  'scenes/timber-yard.json',
  'scenes/threejs/quarks-prefab.json',
  'scenes/threejs-editor/arkanoid.app.json',
  'scenes/threejs-editor/camera.app.json',
  ...['yard_v1', 'yard_v2'].map((name) => inWorlds(`worlds/${name}.world`)),
  ...['fence', 'pen'].map((name) => inWorlds(`prefabs/${name}.prefab`)),
];

export const LIGHTMAP = 'scenes/threejs/lightmap/lightmap.json';
export const MEADOW = inWorlds('worlds/meadow.world');

export const EXTENDED_YARD = inWorlds('worlds/yard_extended.world');

export const SAMPLES = [...CLEAN_SAMPLES, OLD_BLENDER_SCENE, LIGHTMAP, MEADOW, EXTENDED_YARD];
