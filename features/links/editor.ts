import { defineFeature } from '../../core/facet';
import { runCommand } from '../../kit/editor/commands';
import { MESSAGE_HANDLERS } from '../../kit/editor/extension-points';
import './messages';

export default defineFeature(
  MESSAGE_HANDLERS.of([
    {
      showUsers(editor, { nodes }) {
        editor.selection.selectAll(nodes);
        runCommand(editor, 'frameSelection');
      },
    },
  ]),
);
