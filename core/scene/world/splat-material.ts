import { BackSide, DoubleSide, MeshStandardMaterial, type Texture } from 'three';
import { TILE_METERS } from './terrain-colors';

/** WebGL 2 promises 16 samplers, and shadows and three.js's own tables need some. */
export const MAX_SPLATS = 12;

/** A layer that is drawn with its texture. */
export interface Splat {
  layer: number;
  texture: Texture;
  tileScale: number;
}

/** Each attribute holds the weights of four splats. */
export const splatAttribute = (slot: number): string => `splat${slot >> 2}`;

/** Blends the textures by weight, over the vertex colors. Without splats it is a stock material. */
export function splatMaterial(splats: readonly Splat[]): MeshStandardMaterial {
  // Double-sided, for when a brush raises the ground above the camera.
  const sides = { side: DoubleSide, shadowSide: BackSide };
  // The polygon offset lets a floor that is level with the ground win the z-fight. A whole pixel's offset would
  // let the corners of a pond's box, which lie just under the ground, show through.
  const behind = { polygonOffset: true, polygonOffsetFactor: 0.125, polygonOffsetUnits: 2 };
  const material = new MeshStandardMaterial({ name: 'Terrain', vertexColors: true, roughness: 1, ...sides, ...behind });
  if (!splats.length) return material;
  const names = [...new Set(splats.map((_, slot) => splatAttribute(slot)))];
  const lines = <T>(items: readonly T[], line: (item: T, i: number) => string): string => items.map(line).join('\n');
  const varyings = `varying vec2 tilePlace;\n${lines(names, (name) => `varying vec4 ${name}Weights;`)}\n`;
  const blend = `
    vec4 splatted = vec4(0.0);
    vec2 tileDx = dFdx(tilePlace), tileDy = dFdy(tilePlace);
    ${lines(splats, (_, slot) => {
      const [weight, scale] = [`${splatAttribute(slot)}Weights[${slot % 4}]`, `tileScales[${slot}]`];
      const color = `textureGrad(splatMaps[${slot}], tilePlace * ${scale}, tileDx * ${scale}, tileDy * ${scale}).rgb`;
      return `if (${weight} > 0.0) splatted += ${weight} * vec4(${color}, 1.0);`;
    })}
    splatted /= max(splatted.a, 1.0);
    diffuseColor.rgb *= splatted.rgb + (1.0 - splatted.a) * vColor.rgb;`;

  material.customProgramCacheKey = () => `${splats.length} splats`;
  material.onBeforeCompile = (shader) => {
    shader.uniforms.splatMaps = { value: splats.map(({ texture }) => texture) };
    shader.uniforms.tileScales = { value: splats.map(({ tileScale }) => tileScale / TILE_METERS) };
    const copies = `tilePlace = vec2(position.x, -position.z);\n${lines(names, (name) => `${name}Weights = ${name};`)}`;
    shader.vertexShader =
      varyings +
      lines(names, (name) => `attribute vec4 ${name};\n`) +
      shader.vertexShader.replace('#include <begin_vertex>', `$&\n${copies}`);
    shader.fragmentShader =
      `${varyings}uniform sampler2D splatMaps[${splats.length}];\nuniform float tileScales[${splats.length}];\n` +
      shader.fragmentShader.replace('#include <color_fragment>', blend);
  };
  return material;
}
