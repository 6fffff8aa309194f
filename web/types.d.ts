// The public types of scenewright/web. The build ships this file as it is, so it imports only three.js.
import type { Camera, Group, Object3D, Quaternion, Scene, Vector3, Vector3Like, WebGLRenderer } from 'three';

/**
 * Loads a scene, a world or a built level, with all that it links to. It runs none of the level's code.
 * It rejects if a file is missing or broken, with an error that names the URL.
 */
export function loadScene(url: string | URL, options?: LoadOptions): Promise<Level>;

/** Calls `reload` on each level that was loaded from this URL and has not been disposed of. */
export function reloadScene(url: string | URL): Promise<void>;

export interface LoadOptions {
  /** It gets the level's tone mapping, exposure and shadow settings. Play reads clicks on its canvas. */
  renderer?: WebGLRenderer;
  /** Counts bytes. `total` grows as links are found. */
  onProgress?(progress: { loaded: number; total: number }): void;
  /** Cancels the loading. */
  signal?: AbortSignal;
  /** Whether a scene that holds `root` gets the level's background, environment and fog, where it has none of its own. True by default. */
  environment?: boolean;
  /** Whether meshes that share a geometry and a material are drawn in one call. True by default. */
  instancing?: boolean;
  /** Takes what scripts print, and the level's warnings and errors, in place of the console. */
  onLog?(entry: LogEntry): void;
}

export interface LogEntry {
  level: 'stdout' | 'stderr' | 'info' | 'warning' | 'error';
  text: string;
  /** The node that it is about. */
  object?: Object3D;
}

export interface PlayOptions {
  /** For Python's `random`, and added to each sensor's. 0 by default, as on the command line. */
  seed?: number;
  /** A camera for the walker to move. Without one, the keys do not move the walker. */
  camera?: Camera;
  /** Whether Play reads the page's keyboard. True by default. */
  keyboard?: boolean;
  /** Seconds that one call into a script may take, 5 by default. */
  scriptTimeout?: number;
}

export interface Query {
  name?: string;
  /** One of an entity's tags, or of a node's `userData.tags`. */
  tag?: string;
  /** The key of a component, such as `physics`. */
  component?: string;
}

export type PlayState = 'stopped' | 'starting' | 'playing' | 'paused';

export interface Level {
  /** Absolute. */
  readonly url: string;
  /** Add it to your scene. It stays the same object through a `reload`. */
  readonly root: Group;
  /** The view that the file stores, in the space of `root`. */
  readonly viewpoint: { eye: Vector3; target: Vector3 } | undefined;
  readonly state: PlayState;
  /** Simulated seconds since Play started. */
  readonly time: number;
  /** Keys that Play sees as held, beside the keyboard's, as `KeyboardEvent.code` values such as `KeyW`. */
  readonly keys: Set<string>;

  /** The one node that has this id or, failing that, this name. It throws if there is none, or several. */
  find(nameOrId: string): Object3D;
  /** The nodes that match all of the query, in the document's order. */
  findAll(query?: Query): Object3D[];
  /** The node that an object is a part of, such as for a mesh of a linked model that a `Raycaster` has hit. */
  nodeOf(object: Object3D): Object3D | undefined;
  /** The stored fields of a node's component, with their defaults. Nothing if the node lacks it. */
  component(node: Object3D | string, key: string): Record<string, unknown> | undefined;

  /** Loads what Play needs, and starts it. It resumes a paused run, and does nothing during one. */
  play(options?: PlayOptions): Promise<void>;
  /** Call it once a frame, with the frame's seconds. A frame of over 0.1 s counts as 0.1 s. It does nothing unless the level is playing. */
  update(seconds: number): void;
  /** Runs frames of exactly one step of 1/60 s, as `scenewright play` does, even while paused. */
  step(count?: number): void;
  pause(): void;
  /** Ends Play, and puts back what it changed. */
  stop(): void;

  /** The rigid body that the node is, or is a part of. It lasts until `stop`. Play must have started. */
  body(node: Object3D | string): Body | undefined;
  /** The nearest collider on a ray, in world space. Triggers are passed through. Play must have started. */
  raycast(origin: Vector3Like, direction: Vector3Like, options?: RaycastOptions): RayHit | undefined;
  /** @returns A function that removes the listener. */
  on<Type extends keyof LevelEvents>(type: Type, listener: (event: LevelEvents[Type]) => void): () => void;
  off<Type extends keyof LevelEvents>(type: Type, listener: (event: LevelEvents[Type]) => void): void;

  /** As `renderer.render`, with the level's effects, such as bloom. It needs the `renderer` option. */
  render(scene: Scene, camera: Camera): void;
  /** Loads the files again, and replaces all of the level's objects. If that fails, it stays as it was. A run starts again. */
  reload(): Promise<void>;
  /** Stops it, takes `root` out of its scene, and frees its geometries, materials and textures. */
  dispose(): void;
}

export interface RaycastOptions {
  maxDistance?: number;
  /** Nodes whose colliders the ray passes through. */
  ignore?: readonly Object3D[];
  /** Whether the ray stops at triggers too. */
  triggers?: boolean;
}

export interface RayHit {
  object: Object3D;
  point: Vector3;
  normal: Vector3;
  distance: number;
}

/** In SI units and world axes. To move a body, move its object. Only a dynamic body takes velocities, forces and impulses. */
export interface Body {
  readonly object: Object3D;
  readonly type: 'static' | 'kinematic' | 'dynamic';
  readonly mass: number;
  /** After the last step. The object is shown between the last two. */
  getPosition(): Vector3;
  getQuaternion(): Quaternion;
  getVelocity(): Vector3;
  setVelocity(velocity: Vector3Like): void;
  getAngularVelocity(): Vector3;
  setAngularVelocity(velocity: Vector3Like): void;
  /** For the next step only, so call it from the `step` event. */
  applyForce(force: Vector3Like): void;
  applyImpulse(impulse: Vector3Like): void;
  applyTorqueImpulse(impulse: Vector3Like): void;
}

export interface LevelEvents {
  /** Before each fixed step. */
  step: { time: number; dt: number };
  triggerenter: { trigger: Object3D; other: Object3D };
  triggerexit: { trigger: Object3D; other: Object3D };
  /** Once for each pair. `normal` points into `object`, and `impulse` is on it, in N·s. */
  collisionenter: { object: Object3D; other: Object3D; point: Vector3; normal: Vector3; impulse: Vector3 };
  collisionexit: { object: Object3D; other: Object3D };
  statechange: { state: PlayState };
  /** The objects have been replaced, so find them again. */
  reload: object;
}
