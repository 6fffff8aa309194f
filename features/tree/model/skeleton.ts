// The center lines of a tree's wood, which both kinds of growth extend.
import { Vector3 } from 'three/src/math/Vector3.js';
import { SeededRandom } from './seeded-random';
import type { TreeSettings } from './settings';

/** Growth stops here, so that no parameters can fill the memory or the file. */
const MAX_JOINTS = 12_000;

export interface Joint {
  position: Vector3;
  /** The way that it grew. */
  heading: Vector3;
  parent?: Joint;
  children: Joint[];
  /** Meters of wood from the trunk, and 0 on it. */
  reach: number;
  radius: number;
  /** Part of a shoot that hangs from a tip. */
  hangs?: boolean;
}

/** A place that bears foliage. */
export interface Sprout {
  position: Vector3;
  heading: Vector3;
  /** A factor on the size of its leaves. */
  scale: number;
  /** It has one sprig, and not a cluster. */
  hangs?: boolean;
}

export class Skeleton {
  /** Parents first. */
  readonly joints: Joint[] = [
    { position: new Vector3(), heading: new Vector3(0, 1, 0), children: [], reach: 0, radius: 0 },
  ];
  readonly sprouts: Sprout[] = [];

  get isFull(): boolean {
    return this.joints.length >= MAX_JOINTS;
  }

  extend(parent: Joint, direction: Vector3, length: number): Joint {
    const heading = direction.lengthSq() > 1e-12 ? direction.clone().normalize() : parent.heading;
    const position = parent.position.clone().addScaledVector(heading, length);
    const joint = { position, heading, parent, children: [], reach: parent.reach + length, radius: 0 };
    parent.children.push(joint);
    this.joints.push(joint);
    return joint;
  }

  /** @returns Its joints, from the ground up. */
  growTrunk({ seed, trunkLean, trunkBend, segmentLength }: TreeSettings, height: number): Joint[] {
    const random = new SeededRandom(seed, 1);
    const lean = new Vector3(Math.tan(trunkLean * random.between(0.4, 1)), 0, 0).applyAxisAngle(UP, 7 * random.next());
    const [phaseX, phaseZ] = [7 * random.next(), 7 * random.next()];
    const trunk = [this.joints[0]!];
    for (let y = 0; y < height - 1e-6;) {
      // Short steps at the foot, where the roots flare.
      const rise = Math.min(segmentLength, 0.1 + y / 2, height - y);
      const bend = new Vector3(Math.sin(1.3 * y + phaseX), 0, Math.sin(0.9 * y + phaseZ));
      const direction = bend
        .multiplyScalar(0.09 * trunkBend)
        .add(lean)
        .setY(1);
      trunk.push(Object.assign(this.extend(trunk.at(-1)!, direction, rise * direction.length()), { reach: 0 }));
      y += rise;
    }
    return trunk;
  }

  /** A joint is as thick as the wood above it needs, from the twigs' radius to the trunk's. */
  thicken({ radiusExponent, minBranchRadius, trunkRadius }: TreeSettings): void {
    const { joints } = this;
    for (let i = joints.length - 1; i >= 0; i--) {
      const joint = joints[i]!;
      const below = joint.parent ? joint.position.distanceTo(joint.parent.position) : 0;
      // For now it is the length of wood that the joint carries.
      if (joint.parent && !joint.hangs) joint.parent.radius += joint.radius + below;
    }
    const [whole, twig] = [joints[0]!.radius || 1, Math.min(minBranchRadius, trunkRadius)];
    for (const joint of joints)
      joint.radius = twig + (trunkRadius - twig) * (joint.radius / whole) ** (1 / radiusExponent);
  }
}

export const UP: Readonly<Vector3> = new Vector3(0, 1, 0);

/** The crown's radius at a height, both from 0 to 1. */
export const CROWN_PROFILES: Record<TreeSettings['crownShape'], (height: number) => number> = {
  sphere: (t) => 2 * Math.sqrt(t * (1 - t)),
  ellipsoid: (t) => 2 * Math.sqrt(t * (1 - t)),
  cone: (t) => 1 - t,
  hemisphere: (t) => Math.sqrt(1 - t * t),
  cylinder: () => 1,
};
