// What crosses between a front end and its player, which is a worker in the editor and a process under the CLI.
import type { AssetReply, AssetRequest } from '../assets';
import type { JsonObject } from '../document/json';
import type { Handle } from '../document/record-tree';

/** The files of `dist/runtime` that a player may ask for. */
export const RUNTIME_FILES = [
  'physx-js-webidl.wasm',
  'pyodide.asm.wasm',
  'pyodide-lock.json',
  'python_stdlib.zip',
  'python.snapshot',
  'threepp.json',
] as const;
export type RuntimeFile = (typeof RUNTIME_FILES)[number];

export interface PlaySetup {
  /** A copy of the document. */
  file: JsonObject;
  handles: Handle[];
  /** For Python's `random`. Absent for different numbers on each run. */
  seed?: number;
  /** Seconds that one call into a script may take. */
  scriptTimeout: number;
}

export interface Tick {
  /** Seconds in each frame. */
  dt: number;
  frames: number;
  /** `KeyboardEvent.code` values. */
  keys: string[];
  /** Whether anyone is watching. */
  wantsChanges: boolean;
}

/** What has changed since the last tick. */
export interface FrameChanges {
  moved: Handle[];
  /** Sixteen numbers for each of `moved`. */
  matrices: Float64Array;
  visibility: [Handle, boolean][];
}

export interface Tally {
  frames: number;
  simTime: number;
  scripts: number;
  errors: number;
  bodies: number;
}

export interface LogEntry {
  /** The first two are a script's own text, in whole lines. */
  level: 'stdout' | 'stderr' | 'info' | 'warning' | 'error';
  text: string;
  node?: Handle;
  /** Where the script on `node` failed, counting lines from 1. `path` is a file's link, and absent for inline source. */
  source?: { line: number; path?: string };
}

export type ToPlayer =
  | { type: 'start'; setup: PlaySetup }
  | { type: 'tick'; tick: Tick }
  | { type: 'stop' }
  | { type: 'asset'; reply: AssetReply };

export type FromPlayer =
  | { type: 'done'; tally: Tally; changes?: FrameChanges }
  | { type: 'failed'; message: string }
  | { type: 'log'; entry: LogEntry }
  | { type: 'alive' }
  /** Which script to blame if nothing more is heard. Without a node, it could be any. */
  | { type: 'running'; node?: Handle; name?: string }
  | { type: 'asset'; request: AssetRequest };

export const DEFAULT_SCRIPT_TIMEOUT = 5;
