import { call } from '../../host';
import type { Standing } from '../../state/standing';
import { Icon } from '../icon';

/** A merged scene has no markers, so nothing else would show that it is not finished. */
export function StandingBanner({ standing: { isUnmerged, isOldVersion } }: { standing: Standing }) {
  if (!isUnmerged.value && !isOldVersion.value) return null;
  return (
    <div class="standing" role="status">
      <Icon name={isUnmerged.value ? 'warning' : 'history'} />
      <span>{isUnmerged.value ? 'This file has merge conflicts.' : 'This is a version from git.'}</span>
      <button class="button" onClick={() => void call(isUnmerged.value ? 'resolveConflicts' : 'reviewChanges')}>
        {isUnmerged.value ? 'Resolve Conflicts' : 'Review Changes'}
      </button>
    </div>
  );
}
