import type { Intent } from '../../../core/model/intents';
import type { ViewCommand } from '../../../protocol/commands';
import { attempt, runCommand } from '../commands';
import { useEditor } from '../editor';
import { Button, type ButtonProps } from './button';

type Look = Omit<ButtonProps, 'onClick'>;

interface Props extends Look {
  command: ViewCommand;
  argument?: string;
  /** Set for a command that changes nothing, and so also works during Play and in a read-only file. */
  onlyReads?: boolean;
}

/** Runs a command, and is disabled while the document cannot be edited. */
export function CommandButton({ command, argument, onlyReads, ...look }: Props) {
  const editor = useEditor();
  const run = (): void => runCommand(editor, command, argument);
  return onlyReads ? <Button {...look} onClick={run} /> : <EditButton {...look} edit={run} />;
}

/** As `CommandButton`, for one edit, or for a function that leads to one. */
export function EditButton({ edit, disabled, ...look }: Look & { edit: Intent | Intent[] | (() => unknown) }) {
  const editor = useEditor();
  const work = typeof edit === 'function' ? edit : () => editor.mirror.editAll([edit].flat());
  return <Button {...look} disabled={disabled || !editor.canEdit.value} onClick={() => attempt(editor, work)} />;
}
