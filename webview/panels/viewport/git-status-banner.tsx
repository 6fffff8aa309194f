import { Icon } from '../../../kit/editor/controls/icon';
import type { GitStatus } from '../../../kit/editor/state/git-status';
import { call } from '../../../kit/editor/state/host';

/** The first that holds is shown. A merged scene has no markers, so nothing else would say that it is not finished. */
const BANNERS = [
  {
    when: 'isDeleted',
    icon: 'warning',
    text: 'This file was deleted from disk.',
    button: 'Save It Back',
    action: 'save',
  },
  {
    when: 'isUnmerged',
    icon: 'warning',
    text: 'This file has merge conflicts.',
    button: 'Resolve Conflicts',
    action: 'resolveConflicts',
  },
  {
    when: 'isOldVersion',
    icon: 'history',
    text: 'This is a version from git.',
    button: 'Review Changes',
    action: 'reviewChanges',
  },
] as const;

export function GitStatusBanner({ gitStatus }: { gitStatus: GitStatus }) {
  const banner = BANNERS.find(({ when }) => gitStatus[when].value);
  if (!banner) return null;
  return (
    <div class="git-banner" role="status">
      <Icon name={banner.icon} />
      <span>{banner.text}</span>
      <button class="button" onClick={() => void call(banner.action)}>
        {banner.button}
      </button>
    </div>
  );
}
