import type { ComponentChildren } from 'preact';
import type { ViewCommand } from '../../../protocol/commands';
import { runCommand } from '../commands';
import type { Editor } from '../editor';

interface Props {
  editor: Editor;
  command: ViewCommand;
  argument?: string;
  title: string;
  children: ComponentChildren;
}

/** Runs a command that edits the document. */
export function CommandButton({ editor, command, argument, title, children }: Props) {
  return (
    <button
      class="button secondary"
      title={title}
      disabled={!editor.canEdit.value}
      onClick={() => runCommand(editor, command, argument)}
    >
      {children}
    </button>
  );
}
