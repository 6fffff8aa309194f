// Pairs an object's meshes with those of a level file, and fits the level's geometry to them.
import { Box3, BufferAttribute, type BufferGeometry, type Matrix4, type Mesh, type Object3D } from 'three';
import { groupBy } from '../../../core/collections';
import { objectsUnder, texturesOf } from '../../../core/scene/models/contents';
import { boundsOf, floatsOf } from '../../../core/scene/objects/geometry-entry';

/** How far a level's bounding box may be from its mesh's, in box diagonals, to count as the same shape. */
const MAX_MISFIT = 0.5;

export interface Named {
  name: string;
}

export const meshesOf = (model: Object3D) => objectsUnder(model).filter((part): part is Mesh => 'isMesh' in part);

export const isRigid = (part: Mesh): boolean =>
  part.type === 'Mesh' && !('isInstancedMesh' in part || 'isBatchedMesh' in part);

/** For each of `own`, the level's mesh that matches by name, or else by order if the counts agree. */
export function matchMeshes<T extends Named>(own: readonly Named[], level: readonly T[]): (T | undefined)[] {
  const keyOf = ({ name }: Named): string => name.replace(/\s+/g, '_');
  const byName = groupBy(level, (mesh) => keyOf(mesh) || undefined);
  const partners = own.map((mesh) => byName.get(keyOf(mesh))?.shift());
  if (own.length !== level.length) return partners;
  const taken = new Set(partners);
  const spare = level.filter((mesh) => !taken.has(mesh));
  return partners.map((partner) => partner ?? spare.shift());
}

/** Whether the geometry has all that the mesh's own material and morphs read. */
export function canUseGeometry({ geometry: own, material }: Mesh, level: BufferGeometry): boolean {
  if (Array.isArray(material)) return false;
  const maps = texturesOf(material);
  const read = ['normal', material.vertexColors && 'color', ...maps.map(({ channel }) => `uv${channel || ''}`)];
  const morphsOf = ({ morphAttributes }: BufferGeometry): number => Object.values(morphAttributes)[0]?.length ?? 0;
  const isMissing = (name: string | false): boolean => Boolean(name && own.attributes[name] && !level.attributes[name]);
  return !read.some(isMissing) && morphsOf(own) === morphsOf(level);
}

/**
 * The level's geometry in the mesh's own frame. Nothing, if it is not of the same shape.
 * Their places differ if the level was exported so, and also if the user has moved the part. The boxes tell which.
 * @param rest From the mesh to the root of its model.
 */
export function fitted(own: BufferGeometry, rest: Matrix4, level: Mesh): BufferGeometry | undefined {
  const { geometry, matrixWorld } = level;
  const [wanted, given] = [boundsOf(own), boundsOf(geometry)];
  const misfitOf = ({ min, max }: Box3): number =>
    (min.distanceTo(wanted.min) + max.distanceTo(wanted.max)) / wanted.min.distanceTo(wanted.max);
  const change = rest.clone().invert().multiply(matrixWorld);
  const [asItIs, changed] = [misfitOf(given), misfitOf(new Box3().copy(given).applyMatrix4(change))];
  const canChange = change.determinant() > 0 && !Object.keys(geometry.morphAttributes).length;
  if (canChange && changed < Math.min(asItIs - 1e-4, MAX_MISFIT)) return transformed(geometry, change);
  return asItIs < MAX_MISFIT ? geometry : undefined;
}

function transformed(geometry: BufferGeometry, matrix: Matrix4): BufferGeometry {
  const copy = geometry.clone();
  // Quantized values have no room to move.
  for (const name of ['position', 'normal', 'tangent']) {
    const attribute = copy.attributes[name];
    if (attribute) copy.setAttribute(name, new BufferAttribute(floatsOf(attribute), attribute.itemSize));
  }
  return copy.applyMatrix4(matrix);
}
