import { useFrame, useThree } from '@react-three/fiber';
import { createElement, useEffect, useId, useImperativeHandle, useLayoutEffect, useRef, useState } from 'react';
import type { Group } from 'three';
import type { WebLevel } from '../level';
import type { LevelEvents, PlayOptions } from '../types';
import type * as Api from './types';
import { useLoad } from './use-load';

const EVENTS: Record<keyof Api.LevelListeners, keyof LevelEvents> = {
  onStep: 'step',
  onTriggerEnter: 'triggerenter',
  onTriggerExit: 'triggerexit',
  onCollisionEnter: 'collisionenter',
  onCollisionExit: 'collisionexit',
  onStateChange: 'statechange',
  onReload: 'reload',
};
const LISTENERS = Object.keys(EVENTS) as (keyof Api.LevelListeners)[];

export const Level: typeof Api.Level = (props) => {
  const { url, environment, instancing, onProgress, onLog, play = true, paused, effects = true, ref, ...rest } = props;
  const [self, group] = [useId(), useRef<Group>(null)];
  const [copy, setCopy] = useState<string>();
  const [level, load] = useLoad(url, { environment, instancing, onProgress, onLog }, copy);
  const invalidate = useThree((state) => state.invalidate);
  const isOwn = (): boolean => load.shownBy === self && !load.isDropped;

  useLayoutEffect(() => {
    if (load.isDropped) return;
    load.shownBy ??= self;
    if (!isOwn()) return setCopy(self);
    group.current!.add(level.root);
    invalidate();
    return () => void level.root.removeFromParent();
  }, [load]);
  useLayoutEffect(() => void (isOwn() && (load.options = { onProgress, onLog })));
  // The claim lasts longer than a layout effect, which also ends while Suspense hides the component.
  useEffect(() => {
    if (!load.isDropped) load.shownBy ??= self;
    return () => void (isOwn() && (load.shownBy = undefined));
  }, [load]);
  useImperativeHandle(ref, () => level, [level]);

  useListeners(level, props, isOwn);
  usePlay(level, play === true ? {} : play || undefined, paused ?? false, isOwn);
  // A priority above 0 has React Three Fiber leave the drawing to us.
  const draws = effects && !load.isDropped && level.loaded.effects !== undefined;
  useFrame(({ scene, camera }) => void (draws && !load.isDropped && level.render(scene, camera)), Number(draws));

  const groupProps = Object.entries(rest).filter(([key]) => !Object.hasOwn(EVENTS, key));
  return createElement('group', { ...Object.fromEntries(groupProps), ref: group });
};

/** It listens only for the events that have a prop, since reports of contacts cost time. */
function useListeners(level: WebLevel, listeners: Api.LevelListeners, isOwn: () => boolean): void {
  const latest = useRef(listeners);
  useLayoutEffect(() => void (latest.current = listeners));
  const given = LISTENERS.filter((name) => typeof listeners[name] === 'function');
  useEffect(() => {
    if (!isOwn()) return;
    const removers = given.map((name) => level.on(EVENTS[name], (event) => latest.current[name]?.(event as never)));
    return () => removers.forEach((remove) => remove());
  }, [level, given.join()]);
}

function usePlay(level: WebLevel, options: PlayOptions | undefined, paused: boolean, isOwn: () => boolean): void {
  const [, setState] = useState();
  const invalidate = useThree((state) => state.invalidate);
  /** Only an error in a render reaches an error boundary. */
  const fail = (error: unknown): void =>
    setState(() => {
      throw error;
    });
  const run = [level, !options, options?.seed, options?.camera, options?.keyboard, options?.scriptTimeout];

  useEffect(() => {
    if (!options || !isOwn()) return;
    const stopListening = level.on('statechange', () => invalidate());
    return () => (level.stop(), stopListening());
  }, run);
  useEffect(() => {
    if (!options || !isOwn()) return;
    level.play(options).catch(fail);
    if (paused) level.pause();
  }, [...run, paused]);

  useFrame((_, seconds) => {
    // Suspense takes the root out while it hides the component.
    if (level.state !== 'playing' || !level.root.parent || !isOwn()) return;
    try {
      level.update(Math.max(seconds, 0));
      invalidate();
    } catch (error) {
      fail(error);
    }
  });
}
