/**
 * What a built level uses of the runtime, so that a site ships no more. `play` is there if anything at all happens
 * in Play.
 */
export type Need =
  'play' | 'physics' | 'rapier' | 'python' | 'sound' | 'gltf' | 'meshopt' | 'hdr' | 'exr' | 'area-lights';
