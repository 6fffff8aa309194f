import { useMemo } from 'preact/hooks';
import { problemsIn } from '../../../core/model/world-format/repair';
import { isOldWorld, versionOf } from '../../../core/model/world-format/versions';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { Icon } from '../../../kit/editor/controls/icon';
import type { Editor } from '../../../kit/editor/editor';
import type { ViewCommand } from '../../../protocol/commands';

/** A status line for a file that is old, too new or invalid, with the command that fixes it. */
export function WorldStatus({ editor }: { editor: Editor }) {
  const format = editor.mirror.format.value;
  const revision = editor.mirror.revision.value;
  // No edit makes a valid file invalid, so a valid one is looked over only once.
  const cameInvalid = useMemo(() => format && problemsIn(format).length > 0, [format]);
  const problems = useMemo(() => (cameInvalid ? problemsIn(format!).length : 0), [format, revision]);
  if (!format) return null;
  const status = (icon: string, text: string, action?: string, command?: ViewCommand) => (
    <div class="status">
      <Icon name={icon} />
      <span class="status-text">{text}</span>
      {command && <CommandButton kind="link" label={action!} command={command} />}
    </div>
  );
  const version = `Version ${versionOf(format.root.value)}`;
  if (format.whyReadOnly?.()) return status('lock-small', `${version} is newer than this editor, so it is read-only`);
  if (!editor.canEdit.value) return null;
  if (problems) return status('error', `Bloom would refuse this ${format.kind}`, 'Repair…', 'repairWorld');
  return isOldWorld(format) ? status('info', version, 'Upgrade', 'upgradeWorld') : null;
}
