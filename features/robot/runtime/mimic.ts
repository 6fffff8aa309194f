// The binding has none of PhysX's mimic joints. A stiff fixed tendon does the same, and pulls on both joints.
import type PhysX from 'physx-js-webidl';
import type { Limb } from './limbs';

const [STIFFNESS, DAMPING] = [1e6, 1e3];
/**
 * The solver leaves a tendon some error. A leaky integrator corrects it: each substep adds this share of the error, and
 * keeps this share of the sum.
 */
const [INTEGRAL_GAIN, INTEGRAL_DECAY] = [0.25, 0.995];

const chainTo = (limb: Limb): Limb[] => (limb.parent ? [...chainTo(limb.parent), limb] : [limb]);

/** Holds `follower` at `multiplier` times `leader` plus `offset`. @returns What to call before each substep. */
export function tie(follower: Limb, leader: Limb): () => void {
  const { multiplier, offset } = follower.joint!.rule.mimic!;
  follower.joint!.isTied = leader.joint!.isTied = true;
  const tendon = follower.tree.articulation.createFixedTendon();
  tendon.setStiffness(STIFFNESS);
  tendon.setDamping(DAMPING);
  tendon.setRestLength(offset);
  const weights = new Map([
    [follower, 1 / follower.joint!.unit],
    [leader, -multiplier / leader.joint!.unit],
  ]);
  // A tendon has to pass through every link from a common ancestor of both joints.
  const [first, second] = [chainTo(follower), chainTo(leader)];
  const top = chainTo(follower.parent!).findLast((limb) => limb !== leader && second.includes(limb))!;
  const none = null as unknown as PhysX.PxArticulationTendonJoint;
  const tendonJoints = new Map([[top, tendon.createTendonJoint(none, follower.joint!.axis, 0, 0, top.link)]]);
  for (const limb of [first, second].flatMap((chain) => chain.slice(chain.indexOf(top) + 1))) {
    const weight = weights.get(limb) ?? 0;
    if (!tendonJoints.has(limb))
      tendonJoints.set(
        limb,
        tendon.createTendonJoint(tendonJoints.get(limb.parent!)!, limb.joint!.axis, weight, weight, limb.link),
      );
  }
  let correction = 0;
  return () => {
    correction =
      INTEGRAL_DECAY * correction +
      INTEGRAL_GAIN * (follower.joint!.position() - multiplier * leader.joint!.position() - offset);
    tendon.setOffset(correction);
  };
}
