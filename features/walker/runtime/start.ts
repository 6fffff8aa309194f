import { Vector3 } from 'three';
import type { Start } from '../model/messages';

/** In meters: how far back from a wall the walker starts, and the least room between the two. */
const [STANDOFF, CLEARANCE] = [2, 0.6];
/** The most that the normal of a wall points up. */
const UPRIGHT = 0.2;

/** On the point that the user looks at. A wall or a door is something to stand back from, with it still straight ahead. */
export function startAt(point: Vector3, normal: Vector3 | undefined, heading: number): Start {
  const ground = point.clone();
  if (normal && Math.abs(normal.y) < UPRIGHT) {
    const back = new Vector3().setFromCylindricalCoords(STANDOFF, heading, 0);
    ground.add(back).addScaledVector(normal, Math.max(0, CLEARANCE - back.dot(normal)));
  }
  return { feet: [ground.x, ground.y + 0.5, ground.z], heading };
}
