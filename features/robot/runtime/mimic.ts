// The binding has none of PhysX's mimic joints. A stiff fixed tendon does the same, and pulls on both joints.
import type PhysX from 'physx-js-webidl';
import type { Limb } from './limbs';

const [STIFFNESS, DAMPING] = [1e6, 1e3];
/** A leaky integrator removes the tendon's error. Each substep adds `GAIN` of the error to `DECAY` of the sum. */
const [GAIN, DECAY] = [0.25, 0.995];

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
  const joints = new Map([[top, tendon.createTendonJoint(none, follower.joint!.axis, 0, 0, top.link)]]);
  for (const limb of [first, second].flatMap((chain) => chain.slice(chain.indexOf(top) + 1))) {
    const weight = weights.get(limb) ?? 0;
    if (!joints.has(limb))
      joints.set(
        limb,
        tendon.createTendonJoint(joints.get(limb.parent!)!, limb.joint!.axis, weight, weight, limb.link),
      );
  }
  let correction = 0;
  return () => {
    correction =
      DECAY * correction + GAIN * (follower.joint!.position() - multiplier * leader.joint!.position() - offset);
    tendon.setOffset(correction);
  };
}
