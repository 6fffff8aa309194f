// Space colonisation (Runions, Lane and Prusinkiewicz, 2007): branches grow towards targets, and use them up.
import { Vector3 } from 'three/src/math/Vector3.js';
import { SeededRandom, smoothNoise } from './seeded-random';
import type { TreeSettings } from './settings';
import { CROWN_PROFILES, Skeleton, type Joint } from './skeleton';

/** How far up the crown the trunk goes on as one stem. */
const LEADERS = { sphere: 0.12, ellipsoid: 0.3, cone: 0.9, hemisphere: 0.05, cylinder: 0.7 };
const MAX_FORKS = 3;
/** The lift below which the tips trail, and the lift at which they nearly reach the ground. */
const [WEEPS_FROM, WEEPS_FULLY] = [-0.04, -0.08];

interface Target {
  x: number;
  y: number;
  z: number;
  nearest?: Joint;
  distanceSq: number;
}

export function colonise(settings: TreeSettings): Skeleton {
  const skeleton = new Skeleton();
  const { trunkHeight, crownHeight, crownShape } = settings;
  const trunk = skeleton.growTrunk(settings, trunkHeight + LEADERS[crownShape] * crownHeight);
  const buds = trunk.filter((joint) => joint.position.y >= 0.8 * trunkHeight || joint === trunk.at(-1));
  branchOut(skeleton, buds, targetsOf(settings, trunk.at(-1)!.position), settings);
  smooth(skeleton);
  addFoliage(skeleton, settings);
  return skeleton;
}

function targetsOf(settings: TreeSettings, top: Vector3): Target[] {
  const { seed, attractorCount, trunkHeight, crownHeight, crownShape, crownRadiusX, crownRadiusZ } = settings;
  const random = new SeededRandom(seed, 2);
  const height = crownShape === 'sphere' ? 0.8 * (crownRadiusX + crownRadiusZ) : crownHeight;
  const bottom = trunkHeight + (crownHeight - height) / 2;
  const profile = (t: number): number =>
    crownShape === 'cone' ? 1.1 * (1 - t) ** 0.5 * Math.min(1, 0.45 + 2 * t) : CROWN_PROFILES[crownShape](t);
  const targets: Target[] = [];
  for (let tries = 0; targets.length < attractorCount && tries < 30 * attractorCount; tries++) {
    const [u, t, w] = [1.2 * random.signed(), random.next(), 1.2 * random.signed()];
    const y = bottom + t * height;
    if (y < 0.9 * trunkHeight || Math.hypot(u, w) > 1.25 * profile(t)) continue;
    // No real crown has a smooth outline.
    const billow = smoothNoise(seed, 1.7 * u, 3 * t, 1.7 * w);
    if (Math.hypot(u, w) > profile(t) * (0.95 + 0.22 * billow)) continue;
    const [x, z] = [top.x + u * crownRadiusX, top.z + w * crownRadiusZ];
    targets.push({ x, y: y + 0.1 * t * height * billow, z, distanceSq: Infinity });
  }
  return targets;
}

function branchOut(skeleton: Skeleton, buds: Joint[], targets: Target[], settings: TreeSettings): void {
  const { seed, segmentLength, killDistance, influenceDistance, maxIterations, randomness, tropism } = settings;
  const random = new SeededRandom(seed, 3);
  // A branch would step over a target that it had to come nearer to than half a step.
  const usedUpSq = Math.max(killDistance, 0.6 * segmentLength) ** 2;
  for (let step = 0, fresh = buds; step < maxIterations && fresh.length && !skeleton.isFull; step++) {
    targets = nearestAmong(fresh, targets, usedUpSq);
    // While no target is in reach, the nearest ones draw all the same.
    const nearestSq = targets.reduce((least, { distanceSq }) => Math.min(least, distanceSq), Infinity);
    const reachSq = Math.max(influenceDistance ** 2, skeleton.joints.at(-1)!.reach < 1 ? 1.1 * nearestSq : 0);
    const pulls = new Map<Joint, Vector3>();
    for (const { x, y, z, nearest, distanceSq } of targets) {
      if (distanceSq > reachSq || nearest!.children.length >= MAX_FORKS) continue;
      const [from, weight] = [nearest!.position, 1 / Math.sqrt(distanceSq)];
      let pull = pulls.get(nearest!);
      if (!pull) pulls.set(nearest!, (pull = new Vector3()));
      pull.set(pull.x + (x - from.x) * weight, pull.y + (y - from.y) * weight, pull.z + (z - from.z) * weight);
    }
    fresh = [];
    for (const [joint, pull] of pulls) {
      // Limbs leave the trunk at a steep angle, and bend away under their weight.
      pull
        .normalize()
        .addScaledVector(joint.heading, 0.35)
        .addScaledVector(random.offset(), 4 * randomness);
      pull.y += 3 * tropism + 0.45 * Math.exp(-joint.reach);
      pull.normalize();
      const isTwin = joint.children.some(({ heading }) => heading.dot(pull) > 0.9);
      if (!isTwin && !skeleton.isFull) fresh.push(skeleton.extend(joint, pull, segmentLength));
    }
  }
}

/** Only new joints can be nearer than the one that a target has. @returns The targets that are not used up. */
function nearestAmong(fresh: readonly Joint[], targets: Target[], usedUpSq: number): Target[] {
  const places = new Float64Array(3 * fresh.length);
  fresh.forEach(({ position }, i) => position.toArray(places, 3 * i));
  return targets.filter((target) => {
    const { x, y, z } = target;
    let least = target.distanceSq;
    let nearest = -1;
    for (let at = 0; at < places.length; at += 3) {
      const dx = places[at]! - x;
      const dy = places[at + 1]! - y;
      const dz = places[at + 2]! - z;
      const distanceSq = dx * dx + dy * dy + dz * dz;
      if (distanceSq >= least) continue;
      least = distanceSq;
      nearest = at / 3;
    }
    if (nearest >= 0) target.nearest = fresh[nearest];
    target.distanceSq = least;
    return least > usedUpSq;
  });
}

function smooth({ joints }: Skeleton): void {
  const middle = new Vector3();
  for (const { position, parent, children, reach } of joints)
    if (reach && children[0]) position.lerp(middle.lerpVectors(parent!.position, children[0].position, 0.5), 0.5);
}

function addFoliage(skeleton: Skeleton, settings: TreeSettings): void {
  const { seed, pendantLength, pendantDensity, tropism, leafSize } = settings;
  const random = new SeededRandom(seed, 4);
  const weeping = Math.min(Math.max((tropism - WEEPS_FROM) / (WEEPS_FULLY - WEEPS_FROM), 0), 1);
  // Leaves grow at the tips, and a little way back from them.
  const isNearTip = ({ children }: Joint, steps: number): boolean =>
    steps ? children.length === 1 && isNearTip(children[0]!, steps - 1) : !children.length;
  const tips = skeleton.joints.filter((joint) => isNearTip(joint, 0) || (joint.reach > 0 && isNearTip(joint, 3)));
  const widest = tips.reduce((most, { position: { x, z } }) => Math.max(most, Math.hypot(x, z)), 1e-3);
  // Tips that are nearer together than a sprig is long share their foliage.
  const [taken, cellSize] = [new Set<number>(), 1.1 * leafSize];
  for (const tip of tips.toReversed()) {
    const { position, heading } = tip;
    const [draw, share] = [random.next(), random.between(0.45, 1)];
    const cell = position.clone().divideScalar(cellSize).floor();
    const key = cell.x + 4096 * (cell.y + 4096 * cell.z);
    if (taken.has(key)) continue;
    taken.add(key);
    const outwardness = Math.hypot(position.x, position.z) / widest;
    const trailing = weeping * position.y * Math.min(0.2 + outwardness ** 1.5, 0.92);
    const length =
      draw < pendantDensity ? Math.min(share * Math.max(pendantLength, trailing), position.y - leafSize) : 0;
    const drooping = heading.clone().setY(heading.y - 2 * weeping);
    if (length > leafSize && !skeleton.isFull) hang(skeleton, tip, length, settings);
    else skeleton.sprouts.push({ position, heading: drooping.normalize(), scale: 1 });
  }
}

function hang(skeleton: Skeleton, tip: Joint, length: number, { leafSize, leavesPerCluster }: TreeSettings): void {
  const steps = Math.min(Math.ceil((length * leavesPerCluster) / (4.2 * leafSize)), 24);
  const outward = tip.position.clone().setY(0).normalize().add(tip.heading).setY(0);
  for (let i = 0, joint = tip; i < steps; i++) {
    const spread = 0.6 / 3 ** i;
    const direction = new Vector3(outward.x * spread, -1, outward.z * spread);
    const { position } = joint;
    joint = Object.assign(skeleton.extend(joint, direction, length / steps), { hangs: true });
    skeleton.sprouts.push({ position, heading: joint.heading, scale: 1, hangs: true });
  }
}
