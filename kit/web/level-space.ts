// The user may move a level's root and give the camera a parent. The player knows only the root's own space.
import { Matrix3, Matrix4, Raycaster, type Camera, type Intersection, type Mesh, type Object3D } from 'three';
import type { Vector2, Vector3 } from 'three';
import type { Node } from '../../core/model/nodes/format';
import { detailsOf } from '../../viewer/picking';
import { castAtMesh } from '../../viewer/triangle-runs';
import type { LoadedLevel } from './extension-points';

/** The object's matrix in the space of the level. */
export function matrixIn({ root }: LoadedLevel, object: Object3D): Matrix4 {
  for (const each of [root, object]) each.updateWorldMatrix(true, false);
  return new Matrix4().copy(root.matrixWorld).invert().multiply(object.matrixWorld);
}

/**
 * The nearest surface of the level that the camera shows at a point of its picture, in the space of the level.
 * @param pointer From -1 to 1, with Y up.
 */
export function surfaceAt(
  { root, graph }: LoadedLevel,
  camera: Camera,
  pointer: Vector2,
  skips?: (node: Node) => boolean,
): { node: Node; point: Vector3; normal?: Vector3 } | undefined {
  root.updateWorldMatrix(true, true);
  camera.updateWorldMatrix(true, false);
  const [caster, hits] = [new Raycaster(), [] as Intersection[]];
  caster.setFromCamera(pointer, camera);
  root.traverseVisible((part) => {
    const { isMesh, material, layers } = part as Mesh;
    const isDrawn = isMesh && layers.mask & camera.layers.mask && (Array.isArray(material) || material.visible);
    const node = isDrawn && graph.nodeOf(part);
    if (node && !skips?.(node)) castAtMesh(part as Mesh, caster, hits);
  });
  const [nearest] = hits.sort((a, b) => a.distance - b.distance);
  if (!nearest) return undefined;
  const [{ point, normal }, toLevel] = [detailsOf(nearest, caster.ray), root.matrixWorld.clone().invert()];
  normal?.applyNormalMatrix(new Matrix3().getNormalMatrix(toLevel));
  return { node: graph.nodeOf(nearest.object)!, point: point.applyMatrix4(toLevel), normal };
}
