// The public types of scenewright/react. The build ships this file as it is, beside those of scenewright/web.
import type { ThreeElements } from '@react-three/fiber';
import type { ReactElement, Ref } from 'react';
import type { Level as LoadedLevel, LevelEvents, LoadOptions, PlayOptions } from '../types.js';

export type Level = LoadedLevel;

export type LevelOptions = Pick<LoadOptions, 'environment' | 'instancing' | 'onProgress' | 'onLog'>;

/**
 * Suspends until the level has loaded, and throws if it cannot. It neither shows nor plays it.
 * Components that ask for the same level share it, and it is disposed of after the last has unmounted.
 * They render again after a reload.
 */
export function useLevel(url: string | URL, options?: LevelOptions): Level;

/** Shows and plays a level inside a group, which takes all other props, such as `position` and `onClick`. */
export function Level(props: LevelProps): ReactElement;

export interface LevelProps extends LevelOptions, LevelListeners, Omit<ThreeElements['group'], 'ref' | 'args'> {
  url: string | URL;
  /** True by default. Turning it off puts back what Play changed, and other options start it again. */
  play?: boolean | PlayOptions;
  paused?: boolean;
  /** Whether a level that has effects, such as bloom, takes over the drawing of the canvas. True by default. */
  effects?: boolean;
  ref?: Ref<Level>;
}

export interface LevelListeners {
  onStep?(event: LevelEvents['step']): void;
  onTriggerEnter?(event: LevelEvents['triggerenter']): void;
  onTriggerExit?(event: LevelEvents['triggerexit']): void;
  onCollisionEnter?(event: LevelEvents['collisionenter']): void;
  onCollisionExit?(event: LevelEvents['collisionexit']): void;
  onStateChange?(event: LevelEvents['statechange']): void;
  onReload?(event: LevelEvents['reload']): void;
}
