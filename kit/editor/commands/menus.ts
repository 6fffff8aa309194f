// The toolbar's menus. The keys are the default ones.
import type { ViewCommand } from '../../../protocol/commands';
import type { Choice } from '../../../protocol/editor';
import { MENU_ITEMS } from '../extension-points';

type Row = Choice & { command: ViewCommand };
type Item = [label: string, command: ViewCommand, key?: string];

const CONTROL = /Mac/.test(navigator.userAgent) ? 'Cmd' : 'Ctrl';

/** Each menu's items, by the heading of their section. */
const MENUS = {
  View: {
    Camera: [
      ['Frame Selection', 'frameSelection', 'F'],
      ['Follow Selection', 'toggleFollow', 'Shift+F'],
      ['Fly', 'toggleFlight', 'G'],
      ['Perspective or Orthographic', 'toggleProjection', '5'],
      ['Store Current View', 'storeView'],
    ],
    'Look from': [
      ['Front', 'viewFront', '1'],
      ['Right', 'viewRight', '3'],
      ['Top', 'viewTop', '7'],
      ['Back', 'viewBack', 'Shift+1'],
      ['Left', 'viewLeft', 'Shift+3'],
      ['Bottom', 'viewBottom', 'Shift+7'],
    ],
    'During Play': [
      ['Physics Debug', 'togglePhysicsDebug'],
      ['Play Speed…', 'choosePlaySpeed'],
    ],
    Export: [
      ['Scene as GLB…', 'export'],
      ['Selection as GLB…', 'exportSelection'],
      ['View as PNG…', 'exportImage'],
    ],
    'In this view only': [
      ['Hide or Show Selection', 'toggleHidden', 'H'],
      ['Isolate Selection', 'toggleIsolation', 'I'],
      ['Show All', 'showAll', 'Shift+H'],
      ['Lock or Unlock Selection', 'toggleLock', 'L'],
    ],
  },
  Arrange: {
    Place: [
      ['Drop to Floor', 'dropToFloor', 'Shift+D'],
      ['Align…', 'align'],
      ['Distribute…', 'distribute'],
    ],
    Hierarchy: [
      ['Duplicate', 'duplicate', `${CONTROL}+D`],
      ['Group', 'group', `${CONTROL}+G`],
      ['Ungroup', 'ungroup', `${CONTROL}+Shift+G`],
      ['Move to Parent…', 'reparent'],
    ],
  },
} satisfies Record<string, Record<string, Item[]>>;

export type MenuName = keyof typeof MENUS;

/** A menu's rows, including those that features add. */
export const menuNamed = (name: MenuName): Row[] =>
  Object.entries<Item[]>(MENUS[name]).flatMap(([section, items]) =>
    items.flatMap(([label, command, description]) => [
      ...MENU_ITEMS.all.filter(({ before }) => before === command).map((added) => ({ section, ...added })),
      { section, label, command, description },
    ]),
  );
