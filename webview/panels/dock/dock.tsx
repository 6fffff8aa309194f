import { PackActions, Packs } from '../../../features/packs/editor/packs-panel';
import { SensorActions, SensorList } from '../../../features/sensor/editor/sensors-panel';
import { CatalogActions, CatalogGrid } from '../../../features/world/editor/catalog-panel';
import { IconButton } from '../../../kit/editor/controls/icon';
import type { Editor } from '../../../kit/editor/editor';
import type { Dock as Tab } from '../../../kit/editor/state/preferences';
import { AssetActions, AssetGrid } from '../../../kit/editor/controls/assets';
import { Console } from './console';

const TABS: Record<Tab, string> = { console: 'Console', assets: 'Assets', packs: 'Packs', sensors: 'Sensors' };

/** The panel under the viewport. */
export function Dock({ editor }: { editor: Editor }) {
  const { preferences, log } = editor;
  const open = preferences.dock.value;
  const isScene = editor.mirror.format.value?.kind === 'scene';
  const [Actions, Grid] = isScene ? [AssetActions, AssetGrid] : [CatalogActions, CatalogGrid];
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
        {open === 'assets' && <Actions editor={editor} />}
        {open === 'packs' && <PackActions editor={editor} />}
        {open === 'sensors' && <SensorActions editor={editor} />}
        {open === 'console' && (
          <IconButton
            icon="clear-all"
            label="Clear Console"
            disabled={!log.lines.value.length}
            onClick={() => log.clear()}
          />
        )}
      </div>
      {open === 'assets' && <Grid editor={editor} />}
      {open === 'packs' && <Packs editor={editor} />}
      {open === 'sensors' && <SensorList editor={editor} />}
      {open === 'console' && <Console editor={editor} />}
    </>
  );
}
