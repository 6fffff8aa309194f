import { Matrix4, Vector3 } from 'three';
import type { LevelHooks, PlayedLevel } from '../../../kit/web/extension-points';
import { matrixIn } from '../../../kit/web/level-space';
import { Speakers } from '../view/speakers';

/** The sounds of one run, as the user's camera would hear them. Distances are the level's own, whatever its scale. */
export function speakersOf(level: PlayedLevel): LevelHooks {
  const { graph, services, signal } = level;
  const speakers = new Speakers({
    assets: services.assets,
    signal,
    log: (entry) => level.log(entry),
    state: () => (signal.aborted ? 'stopped' : level.isPaused() ? 'paused' : 'playing'),
    placeOf(node) {
      const object = graph.objectOf(node);
      return object && new Vector3().setFromMatrixPosition(matrixIn(level, object));
    },
    listener() {
      const pose = matrixIn(level, level.camera() ?? level.root);
      return new Matrix4().extractRotation(pose).copyPosition(pose);
    },
  });
  return {
    frame(changes) {
      speakers.frame(changes);
      speakers.placeVoices();
    },
    paused: () => speakers.followState(),
    stop: () => speakers.followState(),
  };
}
