import { DEG2RAD } from 'three/src/math/MathUtils.js';
import { Quaternion } from 'three/src/math/Quaternion.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Pen } from '../../../core/model/components/pen';
import type { OverlayContext } from '../../../core/model/components/traits';
import type { SensorSettings } from './component';
import { MOUNTS, type Mount } from './mounts';
import { LIDARS } from './patterns';

const RANGE_COLOR = 0x5fd7c0;
const AXIS_COLORS = [0xff5a5a, 0x6fd66f, 0x5aa9ff];
const AXIS_PIXELS = 40;
const SPOKES = 8;
/** The overlay ends at this many meters, since a camera's far plane may be kilometers away. */
const MAX_DRAWN_RANGE = 200;

/** The space that a lidar or a depth sensor sees, or the axes that an IMU measures along. */
export function drawSensor(pen: Pen, { object, pixel }: OverlayContext, settings: SensorSettings, mount: Mount): void {
  const [origin, turn] = [new Vector3(), new Quaternion()];
  object.matrixWorld.decompose(origin, turn, new Vector3());
  turn.multiply(new Quaternion(...MOUNTS[mount].turn));
  const along = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z).normalize().applyQuaternion(turn);
  const at = (direction: Vector3, range: number): Vector3 => origin.clone().addScaledVector(direction, range);
  const [near, far] = [settings.near, Math.min(settings.far, MAX_DRAWN_RANGE)];
  const axes = [along(1, 0, 0), along(0, 1, 0), along(0, 0, 1)];
  /** Arcs between neighbors at both ranges, and a line from one range to the other at each. */
  const outline = (directions: Vector3[]): void =>
    directions.forEach((direction, i) => {
      const next = directions[(i + 1) % directions.length]!;
      pen.line(at(direction, near), at(direction, far));
      if (i === 1 && directions.length === 2) return;
      for (const range of [near, far]) {
        const spoke = direction.clone().multiplyScalar(range);
        pen.arc(origin, direction.clone().cross(next), spoke, 0, direction.angleTo(next));
      }
    });

  pen.color = RANGE_COLOR;
  if (settings.type === 'imu') {
    axes.forEach((axis, i) => {
      pen.color = AXIS_COLORS[i]!;
      pen.arrow(origin, at(axis, AXIS_PIXELS * pixel));
    });
  } else if (settings.type === 'depth') {
    const y = Math.tan((settings.fov * DEG2RAD) / 2);
    const x = (y * settings.width) / settings.height;
    outline([along(-x, -y, -1), along(x, -y, -1), along(x, y, -1), along(-x, y, -1)]);
  } else if (settings.type === 'lidar' && settings.beams === 'dense') {
    for (const range of [near, far]) for (const axis of axes) pen.circle(origin, axis, range);
  } else if (settings.type === 'lidar' && settings.beams !== 'dense') {
    const { lowest, highest } = LIDARS[settings.beams];
    const elevations = [lowest * DEG2RAD, highest * DEG2RAD];
    for (const range of [near, far])
      for (const up of elevations) pen.circle(at(axes[1]!, range * Math.sin(up)), axes[1]!, range * Math.cos(up));
    for (let spoke = 0; spoke < SPOKES; spoke++) {
      const round = (2 * Math.PI * spoke) / SPOKES;
      outline(elevations.map((up) => along(Math.sin(round), Math.tan(up), -Math.cos(round))));
    }
  }
}
