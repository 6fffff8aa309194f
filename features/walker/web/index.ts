import { defineFeature } from '../../../core/facet';
import { LEVEL_HOOKS } from '../../../kit/web/extension-points';

export default defineFeature(
  LEVEL_HOOKS.of([
    async (level) =>
      level.controlledCamera
        ? new (await import('./walker-camera')).WalkerCamera(level, level.controlledCamera)
        : { tick: () => ({ gaze: { turn: 0, pitch: 0, isWatching: true } }) },
  ]),
);
