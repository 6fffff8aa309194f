// A scanner's own frame is three.js's: it looks along -Z, with Y up.
import type { Quat } from '../../../core/model/nodes/transform';

/** ROS names a camera's second frame so, as in `camera_depth_optical_frame`. */
export const OPTICAL_FRAME = /(^|[^a-z])optical([^a-z]|$)/i;

/** `turn` takes the scanner's frame into its node's, where it then has these axes. The last two are those of ROS's REP 103. */
export const MOUNTS = {
  three: { forward: '-Z', up: 'Y', turn: [0, 0, 0, 1] },
  body: { forward: 'X', up: 'Z', turn: [0.5, -0.5, -0.5, 0.5] },
  optical: { forward: 'Z', up: '-Y', turn: [1, 0, 0, 0] },
} satisfies Record<string, { forward: string; up: string; turn: Quat }>;

export type Mount = keyof typeof MOUNTS;
