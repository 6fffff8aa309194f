import { defineFeature } from '../../../core/facet';
import { assetKindOf } from '../../../core/model/files/asset-kinds';
import { requireLinkable } from '../../../kit/editor/commands/files';
import type { FileHandler } from '../../../kit/editor/extension-points';
import { COMMANDS, COMPONENT_BUTTONS, FILE_HANDLERS, ON_START } from '../../../kit/editor/extension-points';
import { sound } from '../model/component';
import { Audition } from './audition';
import { addSound, SOUND_COMMANDS } from './commands';
import { SoundTools } from './sound-tools';

const soundFiles: FileHandler = {
  accepts: (_, link) => assetKindOf(link) === 'sound',
  use(editor, link, spot) {
    if (!spot) return editor.get(Audition).toggle(link);
    requireLinkable(link);
    return addSound(editor, link, spot);
  },
  isPlaying: (editor, link) => editor.get(Audition).link.value === link,
};

export default defineFeature(
  ON_START.of([(editor) => editor.get(Audition)]),
  COMMANDS.of([SOUND_COMMANDS]),
  COMPONENT_BUTTONS.of([{ component: sound, Buttons: SoundTools }]),
  FILE_HANDLERS.of([soundFiles]),
);
