// From the shapes that PhysX has to Rapier's, whichever system made them.
import type * as R from '@dimforge/rapier3d-simd-compat';
import type PhysX from 'physx-js-webidl';
import { Quaternion } from 'three';
import { addressOf, type Engine } from '../../../core/runtime/physics/engine';
import { QUARTER_TURN } from '../../../core/runtime/physics/poses';
import type { Rapier } from '../../../core/runtime/physics/rapier';

/** Rapier colliders for an actor's shapes, without triggers. Their density is 0, since the proxy gets PhysX's mass. */
export function collidersLike(rapier: Rapier, engine: Engine, rigid: PhysX.PxRigidActor): R.ColliderDesc[] {
  const { px } = engine;
  return engine.shapesOf(rigid).flatMap((shape) => {
    const collider = shape.getFlags().isSet(px.PxShapeFlagEnum.eSIMULATION_SHAPE) && shapeLike(rapier, engine, shape);
    if (!collider) return [];
    const pose = engine.floatsAt(shape.getLocalPose(), 7);
    const turn = new Quaternion().fromArray(pose);
    if (collider.shape instanceof rapier.Capsule || collider.shape instanceof rapier.RoundCylinder)
      turn.multiply(QUARTER_TURN);
    collider.setTranslation(pose[4]!, pose[5]!, pose[6]!).setRotation(turn).setDensity(0);
    const material = engine.wrap(addressOf(shape.getMaterialFromInternalFaceIndex(0)), px.PxMaterial);
    if (material.getFrictionCombineMode() === px.PxCombineModeEnum.eMIN)
      collider.setFrictionCombineRule(rapier.CoefficientCombineRule.Min);
    return collider.setFriction(material.getDynamicFriction());
  });
}

function shapeLike(
  { ColliderDesc, TriMeshFlags }: Rapier,
  engine: Engine,
  shape: PhysX.PxShape,
): R.ColliderDesc | null {
  const { px } = engine;
  const [type, address] = [shape.getGeometry().getType(), addressOf(shape.getGeometry())];
  const types = px.PxGeometryTypeEnum;
  if (type === types.eSPHERE) return ColliderDesc.ball(engine.wrap(address, px.PxSphereGeometry).radius);
  if (type === types.eBOX) {
    const { x, y, z } = engine.wrap(address, px.PxBoxGeometry).halfExtents;
    return ColliderDesc.cuboid(x, y, z);
  }
  if (type === types.eCAPSULE) {
    const { halfHeight, radius } = engine.wrap(address, px.PxCapsuleGeometry);
    return ColliderDesc.capsule(halfHeight, radius);
  }
  if (type === types.eCONVEXCORE) {
    const tire = engine.wrap(address, px.PxConvexCoreGeometry);
    const [height, radius] = engine.floatsAt(tire.getCoreData() as object, 2);
    return ColliderDesc.roundCylinder(height! / 2, radius!, tire.getMargin());
  }
  if (type === types.eCONVEXMESH) {
    const { convexMesh, scale } = engine.wrap(address, px.PxConvexMeshGeometry);
    return ColliderDesc.convexHull(engine.verticesOf(convexMesh, scale));
  }
  if (type !== types.eTRIANGLEMESH) return null;
  const { triangleMesh, scale } = engine.wrap(address, px.PxTriangleMeshGeometry);
  const corners = engine.cornersOf(triangleMesh);
  return ColliderDesc.trimesh(
    engine.verticesOf(triangleMesh, scale),
    corners,
    TriMeshFlags.DELETE_DEGENERATE_TRIANGLES,
  );
}
