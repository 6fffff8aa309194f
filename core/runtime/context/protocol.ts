// The messages between a front end and its player, which is a worker in the editor and a process under the CLI.
// A feature adds its own members to PlaySetup, Tick, FrameChanges, PlayStats and Jobs with `declare module`.
import type { JsonObject } from '../../document/json';
import type { Handle } from '../../document/record-tree';
import type { Packet } from '../../rpc';
import type { Operation } from '../changes/operations';
import type { Rows } from './rows';

/** The files of `dist/runtime` that a player may ask for. */
export const RUNTIME_FILES = [
  'physx-js-webidl.wasm',
  'pyodide.asm.wasm',
  'pyodide-lock.json',
  'python_stdlib.zip',
  'python.snapshot',
  'rapier_wasm3d_bg.wasm',
  'threepp.json',
] as const;
export type RuntimeFile = (typeof RUNTIME_FILES)[number];

export interface PlaySetup {
  /** A copy of the document. */
  file: JsonObject;
  handles: Handle[];
  /** Added to each sensor's seed, and given to Python's `random`, which without it differs on each run. */
  seed?: number;
  /** Seconds that one call into a script may take. */
  scriptTimeout: number;
  /** A link to a folder whose wheels scripts can import. */
  wheelFolder?: string;
  /** Unsaved text from the tabs of inline scripts. It runs in place of the node's stored source. */
  drafts?: [node: Handle, source: string][];
  /** Local matrices that nodes start with, in place of the document's. */
  poses?: [node: Handle, matrix: number[]][];
  /** How many lines the console keeps, if not all. */
  linesKept?: number;
  /** The convex decompositions that earlier players have computed. */
  pieces?: KnownPieces;
  /** Asks for CSV files, which arrive at `Supervisor.onRows`. */
  records?: boolean;
  /** Lets scripts write files, which arrive at `Supervisor.onFile` as the run stops. */
  keepsFiles?: boolean;
}

/** What the editor's host adds to a run. */
export type PlaySettings = Pick<PlaySetup, 'scriptTimeout' | 'wheelFolder' | 'drafts'>;

export interface WrittenFile {
  /** From the document's folder, with forward slashes. */
  link: string;
  bytes: Uint8Array;
}

export interface Tick {
  /** Seconds in each frame. */
  dt: number;
  frames: number;
  /** For a run in real time, which must drop the steps that it cannot keep up with. Without it, none is dropped. */
  maxSteps?: number;
  /** `KeyboardEvent.code` values. */
  keys: string[];
  /** Whether a view shows the run, and so needs `FrameChanges`. */
  wantsChanges: boolean;
  /** Asks for `physicsLines`. */
  showsPhysics?: boolean;
  /** Starts or ends a recording. */
  records?: boolean;
}

/** What has changed since the last tick. */
export interface FrameChanges {
  /** To be applied first. */
  operations: Operation[];
  /** A node's handle, or `~id` for an object that a script made. */
  moved: number[];
  /** Sixteen numbers for each of `moved`. */
  matrices: Float64Array;
  /** All the debug lines to show: a position and a linear color for each end. */
  lines: Float32Array;
  /** The colliders and joints that PhysX has, in the same form. */
  physicsLines: Float32Array;
  /** Whether scripts have taken over the plain keys. */
  readsKeys: boolean;
}

export interface PlayStats {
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
  /** It comes from the node's generator, and not from Play. */
  isGenerator?: boolean;
  /** It is about the node's collider, and not its script. */
  isCollider?: boolean;
}

/** Work for a player outside a run. Each member is a kind of job, with its `input` and `output`. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Jobs {}

export type Job<Kind extends keyof Jobs = keyof Jobs> = { kind: Kind } & Jobs[Kind]['input'];

/** The points of each convex piece, by a digest of the mesh and its settings. */
export type KnownPieces = Record<string, number[][]>;

export type ToPlayer =
  | { type: 'start'; setup: PlaySetup }
  /** Starts Python ahead of a run. It has no answer. */
  | { type: 'prepare' }
  | { type: 'job'; job: Job; pieces: KnownPieces }
  | { type: 'tick'; tick: Tick }
  | { type: 'stop' }
  | { type: 'asset'; packet: Packet };

export type FromPlayer =
  | { type: 'done'; stats: PlayStats; changes?: FrameChanges }
  | { type: 'worked'; output: unknown }
  | { type: 'failed'; message: string }
  | { type: 'log'; entry: LogEntry }
  | { type: 'rows'; rows: Rows }
  | { type: 'written'; file: WrittenFile }
  | { type: 'alive'; frame: number }
  /** A progress message during a slow start. */
  | { type: 'progress'; text: string }
  | { type: 'split'; key: string; pieces: number[][] }
  /** No script is running, so a long silence must not count against the script timeout. */
  | { type: 'working' }
  /** Which script to blame if nothing more is heard. Without a node, it could be any. */
  | { type: 'running'; node?: Handle; name?: string }
  | { type: 'asset'; packet: Packet };

export const DEFAULT_SCRIPT_TIMEOUT = 5;
/** The default length of a headless run, in simulated seconds. */
export const DEFAULT_SECONDS = 10;
