import { defineFeature } from '../../../core/facet';
import { NotNow, selectedWhileStopped } from '../../../kit/editor/commands/guards';
import type { Editor } from '../../../kit/editor/editor';
import { COMMANDS, INSPECTOR_SECTIONS, PLAY_HOOKS, type Command } from '../../../kit/editor/extension-points';
import { onClick } from '../../../viewer/clicks';
import type { PlayHooks } from '../../../viewer/extension-points';
import { rayOf } from '../../../viewer/picking';
import { hasClips } from '../../animation/editor/animation-section';
import { ClipPreview } from '../../animation/editor/clip-preview';
import type { Click } from '../model/click';
import { devicesOf, timingOf } from '../model/devices';
import { rehearsedPose } from '../model/state';
import { BehaviorSection } from './behavior-section';

const previewBehavior: Command = (editor) => {
  const [node, clipPreview] = [selectedWhileStopped(editor), editor.get(ClipPreview)];
  const deviceNow = () => devicesOf(editor.viewport.graph!, node)[0];
  if (!deviceNow()?.clip) throw new NotNow('Select something with a behavior, such as a door.');
  if (clipPreview.isRehearsing.peek()) return clipPreview.stop();
  clipPreview.rehearse(node, (seconds) => {
    // An edit may change the behavior while it is previewed.
    const device = deviceNow();
    const pose = device?.clip && rehearsedPose(timingOf(device), seconds);
    return pose && { time: pose.time, clip: pose.isClosing ? device.closeClip : device.clip };
  });
};

/** Tells Play what the user clicks on, for the behaviors. */
function sendClicksToPlay({ viewport, playback }: Editor): PlayHooks {
  const clicks: Click[] = [];
  const send = (event: PointerEvent): void => {
    const hit = playback.state.peek() === 'playing' && viewport.view.cast(rayOf(viewport.aimOf(event)));
    if (hit) clicks.push({ node: hit.node.handle, point: hit.point.toArray() });
  };
  // The walker stops a press before the canvas's other listeners get it.
  onClick(viewport.canvas, send, { ancestor: window });
  return { tick: () => ({ clicks: clicks.splice(0) }), stop: () => void clicks.splice(0) };
}

export default defineFeature(
  COMMANDS.of([{ previewBehavior }]),
  INSPECTOR_SECTIONS.of([
    { order: 410, Section: ({ inspected }) => hasClips(inspected) && <BehaviorSection inspected={inspected} /> },
  ]),
  PLAY_HOOKS.of([sendClicksToPlay]),
);
