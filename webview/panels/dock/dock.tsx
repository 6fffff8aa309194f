import type { Editor } from '../../editor';
import type { Dock as Tab } from '../../state/preferences';
import { IconButton } from '../icon';
import { AssetActions, AssetGrid } from './assets';
import { Console } from './console';

const TABS: Record<Tab, string> = { console: 'Console', assets: 'Assets' };

/** The panel under the viewport. */
export function Dock({ editor }: { editor: Editor }) {
  const { preferences, log } = editor;
  const open = preferences.dock.value;
  return (
    <>
      <div class="dock-header">
        <div role="tablist">
          {(Object.keys(TABS) as Tab[]).map((tab) => (
            <button key={tab} role="tab" aria-selected={tab === open} onClick={() => (preferences.dock.value = tab)}>
              {TABS[tab]}
            </button>
          ))}
        </div>
        {open === 'assets' ? (
          <AssetActions editor={editor} />
        ) : (
          <IconButton
            icon="clear-all"
            label="Clear Console"
            disabled={!log.lines.value.length}
            onClick={() => log.clear()}
          />
        )}
      </div>
      {open === 'assets' ? <AssetGrid editor={editor} /> : <Console editor={editor} />}
    </>
  );
}
