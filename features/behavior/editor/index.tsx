import { defineFeature } from '../../../core/facet';
import { selectedWhileStopped } from '../../../kit/editor/commands/guards';
import { COMMANDS, INSPECTOR_SECTIONS, PLAY_HOOKS, type Command } from '../../../kit/editor/extension-points';
import { NotNow } from '../../../kit/editor/state/notice';
import { hasClips } from '../../animation/editor/animation-section';
import { ClipPreview } from '../../animation/editor/clip-preview';
import { devicesOf, timingOf } from '../model/devices';
import { rehearsedPose } from '../model/state';
import { BehaviorSection } from './behavior-section';
import { sendClicksToPlay } from './clicks';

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

export default defineFeature(
  COMMANDS.of([{ previewBehavior }]),
  INSPECTOR_SECTIONS.of([
    { order: 410, Section: ({ inspected }) => hasClips(inspected) && <BehaviorSection inspected={inspected} /> },
  ]),
  PLAY_HOOKS.of([sendClicksToPlay]),
);
