import { useEffect, useState } from 'preact/hooks';
import { defineFeature } from '../../../core/facet';
import { entriesOf } from '../../../core/model/components/component';
import { assetKindOf, fileNameOf } from '../../../core/model/files/asset-kinds';
import { requireLinkable } from '../../../kit/editor/commands/files';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import {
  COMMANDS,
  COMPONENT_BUTTONS,
  FILE_HANDLERS,
  ON_START,
  type FileHandler,
  type Inspected,
} from '../../../kit/editor/extension-points';
import { assets } from '../../../kit/editor/state/host';
import { sound } from '../model/component';
import { Audition } from './audition';
import { addSound, SOUND_COMMANDS } from './commands';

/** The Sound section's file, with a way to hear it. */
function SoundTools({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const files = new Set(nodes.map((node) => sound.fileOf(entriesOf(format, node))));
  const [file = ''] = files.size === 1 ? files : [];
  const [missing, setMissing] = useState<string>();
  useEffect(() => {
    const isThere = file ? assets.exists(file).catch(() => false) : Promise.resolve(true);
    void isThere.then((exists) => setMissing(exists ? undefined : file));
  }, [file, editor.links.latest.value]);
  const isHeard = editor.get(Audition).link.value === file;
  return (
    <>
      {file === missing && <p class="summary warning">{file} was not found. Restore the file or choose another.</p>}
      <div class="field" title={file}>
        <span class="label">File</span>
        <span class="with-buttons">
          <span class="reading truncated">{files.size > 1 ? 'Mixed' : fileNameOf(file) || 'None'}</span>
          <CommandButton
            icon={isHeard ? 'debug-stop' : 'play'}
            label={isHeard ? 'Stop Audition' : 'Audition'}
            disabled={!file || editor.playback.state.value !== 'stopped'}
            command="auditionSound"
            onlyReads
          />
          <CommandButton icon="folder-opened" label="Choose Sound File…" command="chooseSound" />
        </span>
      </div>
    </>
  );
}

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
