import { runCommand } from '../../../kit/editor/commands';
import type { Editor } from '../../../kit/editor/editor';
import type { ViewCommand } from '../../../protocol/commands';

interface Props {
  editor: Editor;
  command: ViewCommand;
  argument?: string;
  label: string;
  /** Set for one that changes nothing, and so works in a read-only file too. */
  onlyReads?: boolean;
}

export function CommandButton({ editor, command, argument, label, onlyReads }: Props) {
  const isDisabled = !onlyReads && !editor.canEdit.value;
  return (
    <button class="button secondary" disabled={isDisabled} onClick={() => runCommand(editor, command, argument)}>
      {label}
    </button>
  );
}
