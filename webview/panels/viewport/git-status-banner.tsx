import { Button } from '../../../kit/editor/controls/button';
import { Icon } from '../../../kit/editor/controls/icon';
import { Editor } from '../../../kit/editor/editor';
import { call } from '../../../kit/editor/state/host';

export function GitStatusBanner({ editor: { gitStatus, isDeleted } }: { editor: Editor }) {
  const banner = (
    icon: string,
    text: string,
    button: string,
    action: 'save' | 'resolveConflicts' | 'reviewChanges',
  ) => (
    <div class="git-banner" role="status">
      <Icon name={icon} />
      <span>{text}</span>
      <Button kind="primary" label={button} onClick={() => call(action)} />
    </div>
  );
  const { isUnmerged, isOldVersion } = gitStatus.value;
  if (isDeleted.value) return banner('warning', 'This file was deleted from disk.', 'Save It Back', 'save');
  // A merged scene has no conflict markers, so nothing else would say that it is not finished.
  if (isUnmerged) return banner('warning', 'This file has merge conflicts.', 'Resolve Conflicts', 'resolveConflicts');
  return isOldVersion && banner('history', 'This is a version from git.', 'Review Changes', 'reviewChanges');
}
