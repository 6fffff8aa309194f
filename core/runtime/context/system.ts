import type { Tally } from './protocol';
import type { Stage } from './play-context';

/** Functions that Python calls by name, with `ask` or `find`. Arguments and results cross as JSON. */
export type Requests = Record<string, (...args: never[]) => unknown>;

/** One feature's part in a run. In each phase, sessions are called in the order they were made. */
export interface Session {
  /** For its Python handles, if it comes before the scripts. */
  requests?: Requests;
  /** Before scripts run, with all their source and the files that they name, for what a call could not wait for. */
  prepare?(sources: readonly string[], files: ReadonlyMap<string, Uint8Array>): Promise<void>;
  /** Once every session exists. */
  start?(): void;
  /** Before each fixed step. */
  beforeStep?(): void;
  step?(): void;
  /** After each fixed step, once the clock has counted it. */
  afterStep?(): void;
  /** Once a frame, after its steps. */
  update?(): void;
  stop?(): void;
  tally?(): Partial<Tally>;
}

/** Gives nothing for a scene without the feature, which then costs nothing to load. */
export type SessionFactory = (stage: Stage, earlier: readonly Session[]) => Promise<Session | undefined>;
