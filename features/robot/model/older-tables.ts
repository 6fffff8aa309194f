// What a joint table of threepp's, or of version 1, lacks is taken from the URDF. What it has is kept.
import { sameJson } from '../../../core/document/json';
import { dynamicsOf, type Inertial, type JointRule } from './table';

export function completedJoint<J extends JointRule>(stored: J, described: JointRule | undefined): J {
  if (described?.type !== stored.type) return stored;
  const { mimic, freedom, limit, axis } = described;
  return {
    ...dynamicsOf(described),
    ...stored,
    mimic: stored.mimic ?? mimic,
    // Those tables gave a continuous joint any range that its <limit> had, and a planar joint no axis.
    limit: limit && stored.limit,
    ...(freedom && { freedom, axis }),
  };
}

export function completedInertial(stored: Inertial | undefined, described: Inertial | undefined): Inertial | undefined {
  const isSameTensor = stored && described && sameJson(stored.moments, described.moments);
  return isSameTensor ? { ...stored, products: stored.products ?? described.products } : (stored ?? described);
}
