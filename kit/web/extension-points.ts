// What a feature's `web` entry may add to a level on a user's page. Every page loads these entries, so each is a few
// lines that import the rest only for a level that needs it.
import type { BufferGeometry, Camera, Object3D } from 'three';
import { Facet } from '../../core/facet';
import type { Node } from '../../core/model/nodes/format';
import type { LogEntry } from '../../core/runtime/context/protocol';
import type { BuildServices } from '../../core/scene/objects/builder';
import type { SceneGraph } from '../../core/scene/scene-graph';
import type { PlayHooks } from '../../viewer/extension-points';

/** A level that has loaded. Its objects are the user's, who may change them at any time and tells nobody. */
export interface LoadedLevel {
  graph: SceneGraph;
  /** Holds the document's root. The player's world space is this object's local space. */
  root: Object3D;
  services: BuildServices;
  nodes: readonly Node[];
  /** Each node's object and the parts inside it, as they were loaded. */
  parts: readonly Object3D[];
  /** Tells a page that draws on demand that the picture has changed by itself. */
  requestFrame(): void;
  /** Draws the part with another geometry, or with `NOTHING`. Raycasts keep its own. @returns Whether that is a change. */
  substitute(part: Object3D, standIn: BufferGeometry | undefined): boolean;
  /** Adds what is drawn, and is no part of the level to a raycast or a traversal. It is placed by its `matrixWorld`. */
  addDrawn(object: Object3D): void;
}

/** Whether any node has this key in its userData. */
export const hasEntry = ({ graph, nodes }: LoadedLevel, key: string): boolean =>
  nodes.some((node) => node.value.userData && graph.format.entryOf(node, key) !== undefined);

export const hasClips = ({ parts }: LoadedLevel): boolean => parts.some(({ animations }) => animations.length);

export interface DrawPlugin {
  /** Called within each render of the level, once world matrices are up to date. */
  beforeDraw(camera: Camera): void;
  /** Play changes the geometry's vertices, until `endReshaping`. */
  reshape?(geometry: BufferGeometry): void;
  endReshaping?(): void;
  dispose(): void;
}

/** Each is called for every level, and gives nothing if the level does not need it. */
export const DRAW_PLUGINS = new Facet<(level: LoadedLevel) => Promise<DrawPlugin> | undefined>('web');

/** One run of a level. */
export interface PlayedLevel extends LoadedLevel {
  /** Where the pointer is read. Absent if the user gave no renderer. */
  canvas?: HTMLElement;
  /** The camera that the user lets Play move. */
  controlledCamera?: Camera;
  /** That camera, or else the one that the level was last drawn with. */
  camera(): Camera | undefined;
  isPaused(): boolean;
  log(entry: LogEntry): void;
  /** Aborts as the run stops. Give it to every `addEventListener`. */
  signal: AbortSignal;
}

export interface LevelHooks extends Omit<PlayHooks, 'connect'> {
  /** The run has been paused or resumed. */
  paused?(isPaused: boolean): void;
  /** Whether it is moving `controlledCamera`. */
  hasCamera?(): boolean;
}

/** Each is called as a run starts. */
export const LEVEL_HOOKS = new Facet<(level: PlayedLevel) => Promise<LevelHooks> | undefined>('web');
