import { defineFeature } from '../../../core/facet';
import { clipsOf } from '../../../core/scene/clips';
import { NotNow, selectedWhileStopped } from '../../../kit/editor/commands/guards';
import { COMMANDS, INSPECTOR_SECTIONS, ON_START, type Command } from '../../../kit/editor/extension-points';
import { animation } from '../model/component';
import { AnimationSection, hasClips } from './animation-section';
import { ClipPreview } from './clip-preview';

const previewClip: Command = (editor) => {
  const node = selectedWhileStopped(editor);
  if (!clipsOf(editor.viewport.graph!, node).length)
    throw new NotNow("Select a node with clips, such as a model's top node.");
  editor.get(ClipPreview).toggle(node);
};

export default defineFeature(
  ON_START.of([(editor) => editor.get(ClipPreview)]),
  COMMANDS.of([{ previewClip, endClipPreview: (editor) => editor.get(ClipPreview).stop() }]),
  INSPECTOR_SECTIONS.of([
    {
      order: 420,
      Section: ({ inspected }) => hasClips(inspected) && <AnimationSection inspected={inspected} />,
      replaces: (component, inspected) => component === animation && hasClips(inspected),
    },
  ]),
);
