import type { Material, Matrix4, Mesh, Object3D } from 'three';

/** Instance matrices are 32-bit, and begin to jitter beyond this many meters. */
const MAX_INSTANCE_DISTANCE = 1e4;

/** Whether a mesh can be instanced. Others are depth-sorted, deformed, or have a shader without instancing. */
export function isPlainMesh(part: Object3D): part is Mesh & { material: Material } {
  if (part.type !== 'Mesh' || 'isInstancedMesh' in part || 'isBatchedMesh' in part) return false;
  const { material, morphTargetInfluences } = part as Mesh;
  if (Array.isArray(material) || morphTargetInfluences || 'isShaderMaterial' in material) return false;
  const transmits = 'transmission' in material && material.transmission !== 0;
  return !material.transparent && !transmits && material.depthTest && material.depthWrite;
}

const dot = (e: ArrayLike<number>, a: number, b: number): number =>
  e[a]! * e[b]! + e[a + 1]! * e[b + 1]! + e[a + 2]! * e[b + 2]!;
const isSquare = (e: readonly number[], a: number, b: number): boolean =>
  dot(e, a, b) ** 2 < 1e-6 * dot(e, a, a) * dot(e, b, b);

/** three.js lights an instance wrongly if its matrix mirrors or shears. */
export function isInstanceMatrix(matrix: Matrix4): boolean {
  const e = matrix.elements;
  const isUpright = isSquare(e, 0, 4) && isSquare(e, 0, 8) && isSquare(e, 4, 8) && matrix.determinant() > 0;
  return isUpright && dot(e, 12, 12) < MAX_INSTANCE_DISTANCE ** 2;
}

/** The square of the largest scale of the matrix that starts at `at`. */
export const maxScaleSq = (m: ArrayLike<number>, at = 0): number =>
  Math.max(dot(m, at, at), dot(m, at + 4, at + 4), dot(m, at + 8, at + 8));
