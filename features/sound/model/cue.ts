import type { Handle } from '../../../core/document/record-tree';
import type { SoundSettings } from './component';
import type { Effect } from './effects';

declare module '../../../core/runtime/context/protocol' {
  interface FrameChanges {
    sounds?: SoundCue[];
  }
}

/** An order for the one voice that a node has. */
export type SoundCue = { node: Handle } & (
  | { kind: 'load'; file: string }
  /** From the start. */
  | { kind: 'play'; file: string; settings: SoundSettings }
  | { kind: 'adjust'; settings: SoundSettings }
  | { kind: 'stop' }
  /** A behavior's, which is heard beside that voice. */
  | { kind: 'effect'; effect: Effect }
);
