import {
  Bone,
  DetachedBindMode,
  Skeleton,
  Vector3,
  type Mesh,
  type Object3D,
  type SkeletonJSON,
  type SkinnedMesh,
} from 'three';
import { asList, asString, type JsonObject } from '../../document/json';

export function bindSkeleton(
  mesh: SkinnedMesh,
  json: JsonObject | undefined,
  objectFor: (uuid: string) => Object3D | undefined,
): void {
  const uuids = asList(json?.bones).map(asString);
  const isWhole = uuids.length > 0 && asList(json?.boneInverses).length === uuids.length;
  const bones = uuids.map((uuid) => (objectFor(uuid) ?? new Bone()) as Bone);
  if (mesh.skeleton instanceof Skeleton) {
    if (bones.every((bone, i) => bone === mesh.skeleton.bones[i])) return;
    mesh.skeleton.dispose();
  }
  if (isWhole) {
    const byUuid = Object.fromEntries(uuids.map((uuid, i) => [uuid, bones[i]!]));
    mesh.bind(new Skeleton().fromJSON(json as unknown as SkeletonJSON, byUuid), mesh.bindMatrix);
    // `bind` resets the inverse bind matrix, and frames do not update world matrices.
    mesh.updateMatrixWorld();
    forgetBounds(mesh);
  }
  // Without all that skinning needs, it has to be drawn and picked as the plain mesh that it holds.
  if (!isWhole || !hasWeightsFor(mesh, bones.length))
    Object.assign(mesh, { isSkinnedMesh: false, applyBoneTransform: (_: number, vertex: unknown) => vertex });
}

/** three.js computes a skinned mesh's bounds once, and goes on culling and picking by them. */
export function remeasureAfterMove(mesh: SkinnedMesh, moved: Object3D): void {
  if (!(mesh.skeleton instanceof Skeleton) || (mesh as { isAnimated?: boolean }).isAnimated) return;
  const hasMoved = (object: Object3D | null): boolean => object === moved || (!!object && hasMoved(object.parent));
  // Bounds are relative to the mesh, so a rig that moves as a whole keeps them.
  const movesAlong = mesh.bindMode !== DetachedBindMode && hasMoved(mesh);
  if (mesh.skeleton.bones.some((bone) => hasMoved(bone) !== movesAlong)) forgetBounds(mesh);
}

export function forgetBounds(mesh: SkinnedMesh): void {
  Object.assign(mesh, { boundingBox: null, boundingSphere: null });
}

function hasWeightsFor({ geometry }: SkinnedMesh, boneCount: number): boolean {
  const { skinIndex, skinWeight } = geometry.attributes;
  if (!skinIndex || !skinWeight) return false;
  for (let i = 0; i < skinIndex.count; i++) {
    for (let n = 0; n < skinIndex.itemSize; n++)
      if (skinWeight.getComponent(i, n) && !(skinIndex.getComponent(i, n) < boneCount)) return false;
  }
  return true;
}

/** Three numbers for each vertex, with the mesh's bones and morph targets applied. */
export function posedPoints(mesh: Mesh): Float32Array {
  const [points, point] = [new Float32Array(3 * (mesh.geometry.attributes.position?.count ?? 0)), new Vector3()];
  for (let i = 0; 3 * i < points.length; i++) mesh.getVertexPosition(i, point).toArray(points, 3 * i);
  return points;
}
