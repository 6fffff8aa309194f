import { useThree } from '@react-three/fiber';
import { useEffect, useReducer } from 'react';
import type { EventDispatcher } from 'three';
import type { WebLevel } from '../level';
import { Load } from './loads';
import type { LevelOptions } from './types';

/** Suspends until the level is there, and keeps it for as long as the component is mounted. */
export function useLoad(url: string | URL, options: LevelOptions, copy?: string): [WebLevel, Load] {
  const renderer = useThree(({ gl }) => gl);
  const invalidate = useThree((state) => state.invalidate);
  const [, renderAgain] = useReducer((count: number) => count + 1, 0);
  const load = Load.of(url, renderer, options, copy);
  const level = load.read();

  useEffect(() => {
    if (!load.shownBy) load.options = options;
  });
  useEffect(() => {
    // A hidden `Activity` has let go of its level, and comes back without a render.
    if (load.isDropped) return renderAgain();
    const [letGo, stopListening] = [load.hold(), level.on('reload', () => (renderAgain(), invalidate()))];
    // A level of detail has arrived, which matters to a canvas that draws on demand.
    const [root, redraw] = [level.root as EventDispatcher<{ change: object }>, () => invalidate()];
    root.addEventListener('change', redraw);
    return () => (root.removeEventListener('change', redraw), stopListening(), letGo());
  }, [load, level, invalidate]);
  return [level, load];
}
