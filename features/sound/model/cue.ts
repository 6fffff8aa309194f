import type { Handle } from '../../../core/document/record-tree';
import type { SoundSettings } from './component';
import type { Effect } from './effects';

declare module '../../../core/runtime/context/protocol' {
  interface FrameChanges {
    sounds?: SoundCue[];
  }
}

/** A command for a node's voice. Each node has one. */
export type SoundCue = { node: Handle } & (
  | { kind: 'load'; file: string }
  /** Plays the file from its start. */
  | { kind: 'play'; file: string; settings: SoundSettings }
  | { kind: 'adjust'; settings: SoundSettings }
  | { kind: 'stop' }
  /** A behavior's sound effect, which plays beside that voice. */
  | { kind: 'effect'; effect: Effect }
);
