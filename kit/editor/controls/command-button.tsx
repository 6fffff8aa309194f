import type { ComponentChildren } from 'preact';
import type { Intent } from '../../../core/model/intents';
import type { ViewCommand } from '../../../protocol/commands';
import { runCommand } from '../commands';
import { Editor } from '../editor';
import { IconButton, type IconButtonProps } from './icon';

interface Props {
  editor: Editor;
  command: ViewCommand;
  argument?: string;
  title?: string;
  /** Set for a command that changes nothing, and so also works during Play and in a read-only file. */
  onlyReads?: boolean;
  children: ComponentChildren;
}

/** Runs a command, and is disabled while the document cannot be edited. */
export function CommandButton({ editor, command, argument, title, onlyReads, children }: Props) {
  const disabled = !onlyReads && !editor.canEdit.value;
  const run = (): void => runCommand(editor, command, argument);
  return (
    <button class="button secondary" title={title} disabled={disabled} onClick={run}>
      {children}
    </button>
  );
}

export function EditButton({
  editor,
  intent,
  disabled,
  ...look
}: Omit<IconButtonProps, 'onClick'> & { editor: Editor; intent: Intent }) {
  const edit = (): void => void editor.mirror.edit(intent);
  return <IconButton {...look} disabled={disabled || !editor.canEdit.value} onClick={edit} />;
}
