// What passes between the page and the walker.
import type { Vec3 } from '../../../core/model/nodes/transform';

declare module '../../../core/runtime/context/protocol' {
  interface PlaySetup {
    /** Where the walker starts if the file has no Player Start. */
    start?: Start;
  }
  interface Tick {
    gaze?: Gaze;
  }
  interface FrameChanges {
    /** Absent without a walker. */
    visit?: WalkerView;
  }
}

/** In radians, as with a camera: a heading of 0 looks along -Z, and a positive one turns left. */
export interface Start {
  feet: Vec3;
  heading: number;
}

export interface Gaze {
  /** Yaw in radians, relative to the heading that the walker started with. */
  turn: number;
  pitch: number;
  /** The user has stepped out to the editor's camera, and the keys are not for the walker. */
  isWatching?: boolean;
}

export interface WalkerView {
  eye: Vec3;
  startHeading: number;
  isFlying: boolean;
}

export const FLIGHT_KEY = 'KeyG';
