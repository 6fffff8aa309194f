import { Vector3 } from 'three';
import type { Node } from '../../../core/model/nodes/format';
import type { Start } from '../model/messages';

/** In meters: how far back from a wall the walker starts, and the least room between the two. */
const [STANDOFF, CLEARANCE] = [2, 0.6];
/** A surface is a wall if the Y of its normal is smaller than this. */
const MAX_WALL_NORMAL_Y = 0.2;

/** The walker starts on what is under it. */
export const isWater = ({ kind }: Node): boolean => kind === 'water' || kind === 'river';

/** A start on the point that the user looks at. If that is on a wall or a door, the walker stands back and faces it. */
export function startAt(point: Vector3, normal: Vector3 | undefined, heading: number): Start {
  const ground = point.clone();
  if (normal && Math.abs(normal.y) < MAX_WALL_NORMAL_Y) {
    const back = new Vector3().setFromCylindricalCoords(STANDOFF, heading, 0);
    ground.add(back).addScaledVector(normal, Math.max(0, CLEARANCE - back.dot(normal)));
  }
  return { feet: [ground.x, ground.y + 0.5, ground.z], heading };
}
