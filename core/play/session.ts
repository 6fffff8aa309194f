import type { Tally } from './protocol';
import type { Stage } from './stage';

/** One feature's part in a run. In each phase, sessions are called in the order they were made. */
export interface Session {
  /** Once every session exists. */
  start?(): void;
  /** Before each fixed step. */
  beforeStep?(): void;
  step?(): void;
  /** Once a frame, after its steps. */
  update?(): void;
  stop?(): void;
  tally?(): Partial<Tally>;
}

/** Gives nothing for a scene without the feature, which then costs nothing to load. */
export type SessionFactory = (stage: Stage, earlier: readonly Session[]) => Promise<Session | undefined>;
