import { useMemo } from 'preact/hooks';
import { decodeFile } from '../../../core/document/encoding';
import { defineFeature } from '../../../core/facet';
import { script } from '../../../core/model/components/script';
import { assetKindOf } from '../../../core/model/files/asset-kinds';
import type { Intent } from '../../../core/model/intents';
import type { Format, Node } from '../../../core/model/nodes/format';
import { holdsJson } from '../../../core/model/nodes/nested-entries';
import { isDropped, targetsOf } from '../../../kit/editor/commands/files';
import { editable, handlesOf } from '../../../kit/editor/commands/guards';
import { Button } from '../../../kit/editor/controls/button';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import type { Editor } from '../../../kit/editor/editor';
import {
  ADD_BUTTONS,
  COMMANDS,
  COMPONENT_BUTTONS,
  CONSOLE_ERROR_TEXT,
  ENTRY_BUTTONS,
  FILE_HANDLERS,
  ON_START,
  PLAY_HOOKS,
} from '../../../kit/editor/extension-points';
import { assets, call } from '../../../kit/editor/state/host';
import type { LogLine } from '../../../kit/editor/state/log';
import type { PlayHooks } from '../../../viewer/extension-points';
import { tracebackParts } from '../model/traceback';
import { SCRIPT_COMMANDS } from './commands';
import { followScriptErrors } from './script-errors';
import { ScriptTools } from './script-tools';

/** A file from outside the workspace has no lasting path, so its text goes into the scene. */
async function attachScript(editor: Editor, nodes: readonly Node[], link: string): Promise<void> {
  editable(editor);
  const source = isDropped(link) ? decodeFile(await assets.read(link)).text : undefined;
  const intents = handlesOf(nodes).flatMap((node): Intent[] => [
    { kind: 'removeComponent', node, component: 'script' },
    source === undefined
      ? { kind: 'addComponent', node, component: 'script', file: link }
      : { kind: 'entry', node, key: 'scriptSource', value: source.replace(/^\ufeff/, '').replaceAll('\r', '') },
  ]);
  await editor.mirror.editAll(intents);
}

/** Lets scripts write files during Play, which the host keeps in one folder for each run. */
const keepWrittenFiles = ({ log }: Editor): PlayHooks => ({
  setup: () => ({ keepsFiles: true }),
  connect(player) {
    const run = crypto.randomUUID();
    player.onFile = (file) =>
      void call('keepWrittenFile', run, file).then((folder) => {
        if (folder) log.add({ level: 'info', text: `A script's ${file.link} is in ${folder}.` });
        else log.add({ level: 'error', text: `A script's ${file.link} could not be kept.` });
      });
  },
});

/** An error's text, in which each file and line of a traceback is a link. */
function Traceback({ line, format }: { line: LogLine; format: Format }) {
  const parts = useMemo(() => tracebackParts(format, line), [format, line]);
  return parts.map(({ text, target }) =>
    target ? (
      <Button kind="link" label={text} title="Go to this line" onClick={() => call('editSource', target)} />
    ) : (
      text
    ),
  );
}

export default defineFeature(
  ON_START.of([followScriptErrors]),
  COMMANDS.of([SCRIPT_COMMANDS]),
  COMPONENT_BUTTONS.of([{ component: script, Buttons: ScriptTools }]),
  ADD_BUTTONS.of([
    ({ inspected: { nodes }, addable }) =>
      nodes.length === 1 &&
      addable.includes(script) && (
        <CommandButton
          label="New Script"
          command="editScript"
          argument="script"
          title="Write a Python script that is stored in the scene"
        />
      ),
  ]),
  ENTRY_BUTTONS.of([
    ({ node, entry, value, name }) =>
      holdsJson(value) && (
        <Button
          icon="json"
          label={`Edit ${name} as JSON`}
          onClick={() => void call('editJsonEntry', node.handle, entry)}
        />
      ),
  ]),
  FILE_HANDLERS.of([
    {
      accepts: (_, link) => assetKindOf(link) === 'script',
      use: (editor, link, spot) => attachScript(editor, targetsOf(editor, spot), link),
    },
  ]),
  PLAY_HOOKS.of([keepWrittenFiles]),
  CONSOLE_ERROR_TEXT.of([Traceback]),
);
