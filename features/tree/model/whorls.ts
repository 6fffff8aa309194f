// A conifer: one stem, with rings of branches that sag and turn up at their tips.
import { Vector3 } from 'three/src/math/Vector3.js';
import { SeededRandom } from './seeded-random';
import type { TreeSettings } from './settings';
import { CROWN_PROFILES, Skeleton, UP, type Joint } from './skeleton';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const MAX_BRANCHES = 800;

export function growWhorls(settings: TreeSettings): Skeleton {
  const { seed, trunkHeight, crownHeight, crownShape, crownRadiusX, crownRadiusZ, crownProfileExponent } = settings;
  const { whorlSpacing, branchesPerWhorl, whorlJitter, branchLength, leafSize } = settings;
  const [skeleton, random] = [new Skeleton(), new SeededRandom(seed, 5)];
  const stem = { ...settings, segmentLength: Math.min(settings.segmentLength, whorlSpacing / 2) };
  const trunk = skeleton.growTrunk(stem, trunkHeight + crownHeight);
  const whorls = Math.min(Math.ceil(crownHeight / whorlSpacing), Math.floor(MAX_BRANCHES / branchesPerWhorl));
  for (let whorl = 0; whorl < whorls; whorl++) {
    for (let i = 0; i < branchesPerWhorl && !skeleton.isFull; i++) {
      const height = Math.min(Math.max((whorl + 0.5 + 0.6 * whorlJitter * random.signed()) / whorls, 0), 1);
      const angle = whorl * GOLDEN_ANGLE + (2 * Math.PI * (i + 0.6 * whorlJitter * random.signed())) / branchesPerWhorl;
      const outward = new Vector3(Math.cos(angle), 0, (Math.sin(angle) * crownRadiusZ) / crownRadiusX);
      const share = CROWN_PROFILES[crownShape](height) ** (crownProfileExponent / 1.5);
      const length = (branchLength || crownRadiusX) * outward.length() * (0.04 + 0.96 * share);
      const from = trunk.find(({ position }) => position.y >= trunkHeight + height * crownHeight) ?? trunk.at(-1)!;
      const shortened = length * (1 - 0.55 * whorlJitter * random.next());
      growBough(skeleton, { from, outward: outward.normalize(), height, length: shortened }, settings, random);
    }
  }
  const top = trunk.at(-1)!.position;
  const leader = top.clone().addScaledVector(UP, -0.4 * leafSize);
  skeleton.sprouts.push({ position: leader, heading: UP.clone(), scale: 0.6 });
  return skeleton;
}

interface Bough {
  from: Joint;
  outward: Vector3;
  /** In the crown, from 0 to 1. */
  height: number;
  length: number;
}

function growBough(skeleton: Skeleton, bough: Bough, settings: TreeSettings, random: SeededRandom): void {
  const { branchDroop, branchTipUpturn, sideTwigDensity, segmentLength, randomness, tropism, leafSize } = settings;
  const { outward, height, length } = bough;
  const steps = Math.min(Math.ceil(length / segmentLength), 12);
  const scale = Math.min(0.4 + (0.25 * length) / leafSize, 1) * 0.9;
  const side = outward.clone().cross(UP);
  for (let step = 0, joint = bough.from; step < steps; step++) {
    const along = (step + 0.5) / steps;
    // Young branches at the top rise, and old ones sag.
    const sag = branchDroop * (1.3 - height) * Math.sin(Math.PI * (0.2 + 0.6 * along));
    const slope = 0.75 * height ** 2 - sag + 1.4 * branchTipUpturn * along ** 3 + 3 * tropism;
    const direction = outward
      .clone()
      .setY(slope)
      .addScaledVector(random.offset(), 2 * randomness);
    const { position } = joint;
    joint = skeleton.extend(joint, direction, length / steps);
    if (along > 0.25) skeleton.sprouts.push({ position, heading: joint.heading, scale });
    if (random.next() >= sideTwigDensity || along < 0.25 || along > 0.8 || length < leafSize) continue;
    const sideways = joint.heading.clone().addScaledVector(side, step % 2 ? 1.2 : -1.2);
    const twig = skeleton.extend(joint, sideways, 0.35 * length * (1 - along));
    const middle = twig.position.clone().lerp(joint.position, 0.5);
    skeleton.sprouts.push({ position: middle, heading: twig.heading, scale: 0.8 * scale });
  }
}
