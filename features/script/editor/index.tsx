import { defineFeature } from '../../../core/facet';
import { script } from '../../../core/model/components/script';
import { assetKindOf } from '../../../core/model/files/asset-kinds';
import { holdsJson } from '../../../core/model/nodes/nested-entries';
import { targetsOf } from '../../../kit/editor/commands/files';
import { Button } from '../../../kit/editor/controls/button';
import { CommandButton } from '../../../kit/editor/controls/command-button';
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
import { call } from '../../../kit/editor/state/host';
import { SCRIPT_COMMANDS } from './commands';
import { attachScript, keepWrittenFiles } from './files';
import { followScriptErrors } from './script-errors';
import { ScriptTools } from './script-tools';
import { Traceback } from './traceback';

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
