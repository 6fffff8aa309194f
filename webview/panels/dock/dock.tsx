import type { Format } from '../../../core/model/nodes/format';
import { AssetActions, AssetGrid } from '../../../kit/editor/controls/assets';
import type { Editor } from '../../../kit/editor/editor';
import { DOCK_TABS, type DockTab } from '../../../kit/editor/extension-points';
import { Console, ConsoleActions } from './console';

const BUILT_IN: DockTab[] = [
  { id: 'console', label: 'Console', Actions: ConsoleActions, Panel: Console },
  { id: 'assets', label: 'Assets', Actions: AssetActions, Panel: AssetGrid },
];

/** The tabbed panel under the viewport. */
export function Dock({ editor, format }: { editor: Editor; format: Format }) {
  const { dock } = editor.preferences;
  const offered = [...BUILT_IN, ...DOCK_TABS.all].filter((tab) => tab.isOffered?.(format) ?? true);
  const tabs = new Map(offered.map((tab) => [tab.id, tab]));
  const open = tabs.get(dock.value) ?? BUILT_IN[0]!;
  return (
    <>
      <div class="dock-header">
        <div role="tablist">
          {[...tabs.values()].map(({ id, label }) => (
            <button key={id} role="tab" aria-selected={id === open.id} onClick={() => (dock.value = id)}>
              {label}
            </button>
          ))}
        </div>
        <open.Actions editor={editor} />
      </div>
      <open.Panel editor={editor} />
    </>
  );
}
