// Sweeps rings along the skeleton.
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Surface } from '../../../core/model/components/derivation';
import { hash } from './seeded-random';
import type { TreeSettings } from './settings';
import type { Joint, Skeleton } from './skeleton';
import { SurfaceBuilder } from './surface-builder';

/** Thresholds, as shares of the trunk's radius. Thinner wood gets fewer rings and sides. */
const [LIMB, TWIG] = [0.3, 0.12];
/** With the material's repeat, a tile of bark is a meter tall. */
const V_PER_METER = 2;

/** The trunk and branches. With `isCoarse`, twigs are left out. */
export function woodOf(skeleton: Skeleton, settings: TreeSettings, isCoarse: boolean): Surface {
  const builder = new SurfaceBuilder();
  const starts = [skeleton.joints[0]!];
  for (const start of starts) {
    const branch = start.parent ? [start.parent, start] : [start];
    for (let joint = start; joint.children.length;) {
      const { children } = joint;
      joint = children.reduce((thickest, child) => (child.radius > thickest.radius ? child : thickest));
      branch.push(joint);
      for (const child of children) if (child !== joint) starts.push(child);
    }
    const isTwig = start.radius < TWIG * settings.trunkRadius;
    const isHidden = isTwig && ((isCoarse && settings.leafDensity > 0) || branch.length < 3);
    if (branch.length > 1 && !isHidden) sweep(builder, branch, start, settings);
  }
  return builder.finish();
}

function sweep(builder: SurfaceBuilder, branch: readonly Joint[], start: Joint, settings: TreeSettings): void {
  const { trunkRadius, radialSegments, trunkTwist, twigShade } = settings;
  const share = start.radius / trunkRadius;
  const isTrunk = !start.parent;
  const branchSides = share > LIMB ? radialSegments : share > TWIG ? Math.min(4, radialSegments) : 3;
  const sides = isTrunk ? 3 * radialSegments : branchSides;
  const rings = branch.filter(
    ({ radius }, i) => i === branch.length - 1 || i % (radius < TWIG * trunkRadius ? 3 : 1) === 0,
  );
  // The ring's frame, which is carried along the branch so that it does not twist.
  const [along, across, third] = [new Vector3(), new Vector3(1, 0, 0), new Vector3()];
  const [normal, point] = [new Vector3(), new Vector3()];
  let length = 0;
  rings.forEach((joint, i) => {
    const { position } = joint;
    length += i && position.distanceTo(rings[i - 1]!.position);
    along.subVectors((rings[i + 1] ?? joint).position, (rings[i - 1] ?? joint).position).normalize();
    // The foot lies flat on the ground.
    if (!joint.parent || !along.lengthSq()) along.set(0, 1, 0);
    if (Math.abs(along.dot(across)) > 0.99) across.set(across.y, across.z, -across.x).add(third.set(0.3, 0.2, 0.1));
    across.addScaledVector(along, -along.dot(across)).normalize();
    third.crossVectors(along, across);
    const radius = Math.min(joint.radius, start.radius);
    const shade = twigShade + (1 - twigShade) * Math.min((radius / (LIMB * trunkRadius)) ** 2, 1);
    for (let side = 0; side <= sides; side++) {
      const angle = (2 * Math.PI * side) / sides;
      const turned = angle + (isTrunk ? trunkTwist * length : 0);
      const bulge = share > LIMB ? ridgeAt(angle, settings) * (isTrunk ? flareAt(angle, length, settings) : 1) : 1;
      normal.copy(across).multiplyScalar(Math.cos(turned)).addScaledVector(third, Math.sin(turned));
      point.copy(position).addScaledVector(normal, radius * bulge);
      builder.vertex(point, normal, side / sides, length * V_PER_METER, shade);
      const last = builder.count - 1;
      if (i && side) builder.quad(last - sides - 2, last - sides - 1, last, last - 1);
    }
  });
}

function ridgeAt(angle: number, { barkBumpAmp, barkBumpLobes, barkBumpAmp2, barkBumpLobes2 }: TreeSettings): number {
  return 1 + barkBumpAmp * Math.sin(barkBumpLobes * angle) + barkBumpAmp2 * Math.sin(barkBumpLobes2 * angle + 1);
}

function flareAt(angle: number, height: number, { seed, rootFlareAsym, trunkRadius }: TreeSettings): number {
  const roots = (1 + Math.sin(4 * angle + 7 * hash(seed, 1)) * (0.7 + 0.3 * Math.sin(angle + 7 * hash(seed, 2)))) / 2;
  const butt = 0.35 * Math.exp(-height / (14 * trunkRadius));
  return 1 + butt + (0.15 + 1.2 * rootFlareAsym * roots) * Math.exp(-height / (1.6 * trunkRadius));
}
