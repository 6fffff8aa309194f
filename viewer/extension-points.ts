// What a feature's `view` entry may add to any page that shows a scene.
import type { BufferGeometry, Camera, Object3D } from 'three';
import { Facet } from '../core/facet';
import type { Node } from '../core/model/nodes/format';
import type { FrameChanges, PlaySetup, Tick } from '../core/runtime/context/protocol';
import { Supervisor } from '../core/runtime/supervisor';
import type { Playback, PlayServices } from './playback';
import type { RenderScene, RenderSceneServices } from './render-scene';
import type { Viewport } from './viewport';

/** Follows the objects of a `RenderScene`, and may change how they are drawn. A part is any object inside a node's. */
export interface RenderPlugin {
  /** The node is new, or its userData has changed. */
  read(node: Node): void;
  forget(node: Node, object: Object3D): void;
  /** Some node has been given another id. */
  reindex(): void;
  /** The part is new, has moved, or has another geometry or parent. */
  update(part: Object3D): void;
  remove(part: Object3D): void;
  /** Play changes the geometry's vertices, until `endReshaping`. */
  reshape(geometry: BufferGeometry): void;
  endReshaping(): void;
  /** Called before each frame. @returns Whether shadows must be drawn again. */
  follow(camera: Camera): boolean;
  dispose(): void;
}

/** Each is called for every new `RenderScene`, and returns nothing if the page lacks a service that it needs. */
export const RENDER_PLUGINS = new Facet<
  (
    scene: Pick<RenderScene, 'graph' | 'instancer'>,
    services: RenderSceneServices,
    requestFrame: () => void,
  ) => RenderPlugin | undefined
>('view');

/** Takes part in each run of Play. They are called in this order. */
export interface PlayHooks {
  /** Called as the user presses Play. */
  setup?(): Partial<PlaySetup>;
  /** Called before the player starts. */
  connect?(player: Supervisor): void;
  /** @param seconds Real time since the last tick. */
  tick?(seconds: number, keys: readonly string[]): Partial<Tick>;
  frame?(changes: FrameChanges): void;
  stop?(): void;
}

/** For what any page has during Play, such as sound. */
export const PLAY_PLUGINS = new Facet<(playback: Playback, viewport: Viewport, services: PlayServices) => PlayHooks>(
  'view',
);
