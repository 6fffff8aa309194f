import { terrainNodeOf } from '../../core/model/world-format/terrain';
import { world } from '../support/scenes';

export const grid = (width, depth, valueAt) =>
  Array.from({ length: width * depth }, (_, i) => valueAt(i % width, Math.floor(i / width)));

export function terrain(width, depth, heightAt = () => 0, ...weightAts) {
  const layers = weightAts.map((weightAt, i) => ({
    id: `layer${i}`,
    textureRef: `layer${i}.png`,
    weights: grid(width, depth, weightAt),
    tileScale: 1,
  }));
  return { width, depth, cellSize: 1, origin: [0, 0, 0], heights: grid(width, depth, heightAt), layers };
}

export const hills = (x, z) => Math.round(300 * Math.sin(x / 2) * Math.cos(z / 3)) / 100 + 0;
export const landscape = (ground, rest = {}) => world([], { terrain: ground, ...rest });
export const groundOf = ({ format }) => terrainNodeOf(format);
export const brush = (mode, rest = {}) => ({ mode, radius: 5, strength: 0.5, target: 0, layer: 0, ...rest });
