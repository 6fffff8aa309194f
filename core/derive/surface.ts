import type { BufferGeometry } from 'three';
import type { Surface } from './derivation';

export const NO_SURFACE: Surface = { position: [], normal: [] };

export function surfaceOf(geometry: BufferGeometry): Surface {
  const { position, normal, uv, color } = geometry.attributes;
  const index = geometry.index?.array;
  return { position: position!.array, normal: normal!.array, uv: uv?.array, color: color?.array, index };
}
