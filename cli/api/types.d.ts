// The package's public types. The build ships this file as it is, so it imports nothing.

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];
export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

/** Reads a scene, world or prefab, and runs none of its code. */
export function open(file: string): Promise<SceneDocument>;

/** What every function here throws for a bad file or a bad argument. The message says what to do. */
export class ScenewrightError extends Error {}

export interface SceneDocument {
  /** Absolute. Linked files are found from here. */
  readonly file: string;
  readonly kind: 'scene' | 'world' | 'prefab';
  readonly root: SceneNode;
  /** What `add` can make in this kind of file. */
  readonly addable: string[];
  /** Parents first. */
  nodes(): SceneNode[];
  /** The one node that has this id or, failing that, this name. `West/Crate` is a part of a prefab instance. */
  find(nameOrId: string): SceneNode;
  /** As the editor's Add menu does. */
  add(addable: string, options?: Placement): Promise<SceneNode>;
  /** As `scenewright import --link`, so a scene becomes a prefab instance. A world's model is copied into its project at once, unless it is there. */
  link(model: string, options?: Placement): Promise<SceneNode>;
  /** As `scenewright place`. `pack` is `starter`, a folder or a zip. A world's model is copied into its project at once. */
  place(pack: string, item: string, options?: Placement): Promise<SceneNode>;
  /** Takes back the last edit, byte for byte. @returns Whether there was one. */
  undo(): boolean;
  /** What `save` would write: the file as it was read, but for what has been edited. */
  bytes(): Uint8Array;
  /** Atomic. It refuses to replace the document's own file if something else has changed that meanwhile. */
  save(file?: string): Promise<void>;
  /** Plays a copy with the edits so far, in this thread. **It runs the document's scripts with this process's rights.** */
  play(options?: PlayOptions): Promise<PlayResult>;
}

export interface Placement {
  /** A point of the world, which the node stands on. */
  at?: Vec3;
  parent?: SceneNode;
}

/** The keys of `scenewright set`. */
export interface NodeChanges {
  name?: string;
  visible?: boolean;
  castShadow?: boolean;
  receiveShadow?: boolean;
  showColliders?: boolean;
  position?: Vec3;
  /** In degrees. */
  rotation?: Vec3;
  scale?: Vec3 | number;
  /** A node, or its id or name. This one stays where it is in the world. */
  parent?: SceneNode | string;
  /** Adds or removes the component. Any other goes by its key too. */
  physics?: boolean;
  /** These five are for a world or a prefab. An empty list clears `tags` or `tint`. */
  id?: string;
  modelRef?: string;
  prefabRef?: string;
  tags?: string[];
  tint?: string | number[];
  /** `rotation.y`, `physics.mass`, `material.color`, `script.speed`, `joints.elbow` or `userData.NAME`, which `undefined` removes. */
  [field: `${string}.${string}`]: Json | undefined;
}

export interface SceneNode {
  readonly id: string;
  readonly name: string;
  /** As the hierarchy calls it, such as `Mesh`. */
  readonly type: string;
  readonly parent: SceneNode | undefined;
  readonly children: SceneNode[];
  /** Relative to the parent. */
  readonly position: Vec3;
  /** In degrees. */
  readonly rotation: Vec3;
  readonly scale: Vec3;
  /** A copy of one entry. */
  userData(key: string): Json | undefined;
  /** The fields of a component such as `physics`, with their defaults. Nothing if the node lacks it. */
  component(key: string): Promise<Record<string, unknown> | undefined>;
  /** One edit: either all the changes are made or none is. */
  set(changes: NodeChanges): Promise<void>;
  duplicate(): Promise<SceneNode>;
  /** As `scenewright reimport`, for an imported model. One edit. */
  reimport(options?: ReimportOptions): Promise<ReimportResult>;
  remove(): Promise<void>;
}

export interface ReimportOptions {
  /** Another file to read, which the model names from then on. */
  from?: string;
  /** Of a glTF file. By default, those that were chosen before. */
  scene?: string;
  variant?: string;
  /** Gives up changes to parts and materials. Components and added nodes are kept. */
  reset?: boolean;
  /** Folders outside the project that may be read too. */
  allow?: string[];
}

export interface ReimportResult {
  /** False if the model already matched its file. */
  changed: boolean;
  /** What was lost or kept against the file, and the import's own warnings. */
  warnings: string[];
}

export interface PlayOptions {
  /** With `frames`, the shorter counts. With neither, 10. */
  seconds?: number;
  frames?: number;
  /** Seconds in a frame, 1/60 by default. Physics keeps its own step of 1/60. */
  dt?: number;
  /** For Python's `random`, and added to each sensor's. 0 by default. */
  seed?: number;
  /** Held from the start, by names such as `W` or `SPACE`. */
  keys?: string[];
  /** Seconds that one call into a script may take, 5 by default. */
  scriptTimeout?: number;
  /** A folder whose wheels scripts can import. */
  wheels?: string;
  /** A folder for the sensors' CSV files. One that holds a recording is refused. */
  record?: string;
  /** An empty or new folder for the files that scripts write. Without it, a write raises. */
  out?: string;
  /** Called in this order, after the document's scripts, and stopped in reverse. */
  sessions?: PlaySession[];
  /** Takes what scripts print and what Play reports, in place of stdout and stderr. */
  onLog?(entry: { level: 'stdout' | 'stderr' | 'info' | 'warning' | 'error'; text: string }): void;
}

export interface PlayResult {
  frames: number;
  simTime: number;
  scripts: number;
  /** How many scripts raised, and how many colliders were missing. */
  errors: number;
  bodies: number;
  sensors?: number;
  conveyors?: number;
  /** The samples that were recorded. */
  rows?: number;
}

/** Your part in a run. If a method throws, the sessions that have started are stopped and `play` rejects. */
export interface PlaySession {
  start?(run: Run): void;
  /** Before each physics step: the place for forces and drive targets. */
  beforeStep?(run: Run): void;
  afterStep?(run: Run): void;
  /** Once a frame, after its steps. It may wait, such as for a controller's answer, and simulated time waits with it. */
  update?(run: Run, dt: number): void | Promise<void>;
  stop?(run: Run): void;
}

export interface Run {
  /** Simulated seconds. */
  readonly time: number;
  readonly frames: number;
  /** A node of the copy that is being played, by id or name. */
  find(nameOrId: string): PlayedNode;
  /** Holds these keys from now on, and no others. */
  holdKeys(...names: string[]): void;
  /** Ends the run after this frame. */
  end(): void;
}

export interface PlayedNode {
  readonly name: string;
  /** Relative to the parent. A kinematic body follows a write, and a dynamic one is teleported by it. */
  position: Vec3;
  quaternion: Quat;
  readonly worldPosition: Vec3;
  /** The dynamic body that the node is, or is a part of. */
  readonly body: PlayedBody | undefined;
  /** The simulated robot that the node is, or is a part of. */
  readonly robot: PlayedRobot | undefined;
  /** The latest sample of the node's own sensor, or one for each joint of an encoder for all. Empty before the first. */
  readings(): Reading[];
}

export interface Reading {
  /** The robot's joint that it is of. */
  joint?: string;
  /** By the columns of its CSV file, such as `t` and `accel_y`. */
  values: Record<string, number>;
  /** Of a lidar or depth sensor: meters for each ray, and Infinity where it met nothing. */
  ranges?: Float32Array;
}

/** In SI units and world axes. */
export interface PlayedBody {
  readonly mass: number;
  velocity: Vec3;
  angularVelocity: Vec3;
  /** For the next step only. */
  applyForce(force: Vec3): void;
  applyImpulse(impulse: Vec3): void;
}

/** By the names of the joints, in radians and meters. */
export interface PlayedRobot {
  readonly positions: Record<string, number>;
  readonly velocities: Record<string, number>;
  /** The other joints keep their targets. */
  setTargets(targets: Record<string, number>): void;
}
