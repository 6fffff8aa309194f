import { Ray, Vector3 } from 'three';
import type { Hit, View } from '../../../viewer/view';
import { WALKABLE } from './resting';

/** The offset of the sample rays in meters. It bridges a joint between paving stones, and fits on top of a fence. */
const SPREAD = 0.03;
const DOWN = new Vector3(0, -1, 0);

/**
 * The height of the ground at `at`, to which snapping has moved a hit sideways. It stays if no ground is within `reach`.
 * On an edge it is the lower side's, so that walls along a floor stand level wherever the pointer was.
 */
export function footingAt(view: Pick<View, 'cast'>, { node, normal }: Hit, at: Vector3, reach: number): number {
  const heightAt = (dx: number, dz: number): number => {
    const from = (lift: number): Ray => new Ray(new Vector3(dx, lift, dz).add(at), DOWN);
    // Only the surface under the pointer may raise the point, so that a pillar does not climb an adjacent wall.
    const own = normal && normal.y > WALKABLE ? view.cast(from(reach), (other) => other !== node) : undefined;
    return (own ?? view.cast(from(SPREAD)))?.point.y ?? 0;
  };
  const heights = [-SPREAD, SPREAD].flatMap((dx) => [heightAt(dx, -SPREAD), heightAt(dx, SPREAD)]);
  const near = heights.filter((height) => Math.abs(height - at.y) <= reach);
  return near.length ? Math.min(...near) : at.y;
}
