// From a plan to PhysX's geometry.
import type PhysX from 'physx-js-webidl';
import { Quaternion, Vector3 } from 'three';
import { boundsOf } from '../../scene/objects/geometry-entry';
import { fitted, type Planned, type Primitive } from './collider-plan';
import type { MeshCooker } from './cooking';
import type { Engine } from './engine';
import { QUARTER_TURN } from './poses';

/** A geometry placed relative to its body. `Solids.attach` destroys the geometry, so attach it only once. */
export interface Collider {
  geometry: PhysX.PxGeometry;
  position?: Vector3;
  quaternion?: Quaternion;
}

/** @param onFailure Called for each mesh that cannot be cooked. That mesh gets a box instead. */
export function collidersFor(cooker: MeshCooker, plan: readonly Planned[], onFailure: () => void): Collider[] {
  return plan.flatMap((planned) => {
    if (!('part' in planned)) return primitiveCollider(cooker.engine, planned);
    const cooked = cooker.cook(planned);
    if (cooked.length) return cooked;
    onFailure();
    return primitiveCollider(cooker.engine, fitted('box', boundsOf(planned.part.geometry), planned.part.matrix));
  });
}

function primitiveCollider({ px }: Engine, { type, half, position, quaternion }: Primitive): Collider {
  if (type === 'box') return { geometry: new px.PxBoxGeometry(half.x, half.y, half.z), position, quaternion };
  if (type === 'sphere') return { geometry: new px.PxSphereGeometry(half.x), position, quaternion };
  const standing = quaternion.clone().multiply(QUARTER_TURN);
  return { geometry: new px.PxCapsuleGeometry(half.x, half.y), position, quaternion: standing };
}
