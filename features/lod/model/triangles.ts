// Every page of scenewright/web loads this file, to tell whether a level needs the rest.
import type { BufferGeometry, Mesh } from 'three';

const AUTOMATIC_FROM_TRIANGLES = 3000;

export function trianglesOf({ index, attributes }: BufferGeometry): number {
  return Math.floor(((index ?? attributes.position)?.count ?? 0) / 3);
}

export const isLarge = ({ geometry }: Mesh): boolean => trianglesOf(geometry) >= AUTOMATIC_FROM_TRIANGLES;
