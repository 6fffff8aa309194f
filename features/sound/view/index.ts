import { Matrix4, Vector3 } from 'three';
import { defineFeature } from '../../../core/facet';
import { PLAY_PLUGINS } from '../../../viewer/extension-points';
import type { Playback, PlayServices } from '../../../viewer/playback';
import type { Viewport } from '../../../viewer/viewport';
import { Speakers } from './speakers';

function speakersOf(playback: Playback, viewport: Viewport, services: PlayServices): Speakers {
  const speakers = new Speakers({
    assets: services.assets,
    log: (entry) => services.log(entry),
    state: () => playback.state.peek(),
    placeOf(node) {
      const pose = viewport.view.poseOf(node);
      return pose && new Vector3().setFromMatrixPosition(pose.parentWorld.multiply(pose.local));
    },
    listener() {
      const { controls, camera } = viewport.orbit;
      // The controls stand where a perspective camera would, and an orthographic one stands very far back.
      return new Matrix4().compose(controls.getPosition(new Vector3(), false), camera.quaternion, new Vector3(1, 1, 1));
    },
  });
  playback.state.subscribe(() => speakers.followState());
  viewport.frames.subscribe(() => speakers.placeVoices());
  return speakers;
}

export default defineFeature(PLAY_PLUGINS.of([speakersOf]));
