import { signal } from '@preact/signals';
import { Vector3 } from 'three';
import { number, toggle } from '../../../core/model/components/fields';
import { WATER_FIELDS } from '../../../core/model/world-format/landscape-fields';
import { Trace } from '../../../kit/editor/controls/trace';
import type { Editor } from '../../../kit/editor/editor';
import { groundAt, isOnEntity, isWorld, levelAt, storable } from '../../../kit/editor/ground';
import { ToolOptions } from '../../../kit/editor/tools/tool-options';
import type { ViewportTool } from '../../../kit/editor/tools/toolbox';
import { usableTerrainOf } from '../model/grid';
import { newWater, WATER_DEPTH, WATER_LEVEL } from '../model/new-items';
import { pondUnder, type WaterBox } from '../model/pond';
import { insertNew } from './commands';

/** In meters. Bloom's editor makes nothing smaller. */
export const MIN_WATER_SIZE = 0.5;

export function waterTool(editor: Editor): ViewportTool {
  const options = new ToolOptions('waterTool', {
    fills: toggle({ label: 'Fill hollows', default: true, hint: 'Up to the rim, as a pond' }),
    level: number({
      label: 'Surface',
      default: WATER_LEVEL,
      unit: 'm',
      hint: 'Above where the drag begins, if it fills no hollow',
    }),
    depth: number({ label: 'Depth', default: WATER_DEPTH, min: 0.01, unit: 'm' }),
    ...WATER_FIELDS,
  });
  const corners = signal<[Vector3, Vector3] | undefined>(undefined);

  function create([from, to]: [Vector3, Vector3], isOnTerrain: boolean): void {
    const { fills, level, depth, ...look } = options.values;
    const size = storable(new Vector3(Math.abs(to.x - from.x), depth, Math.abs(to.z - from.z)));
    if (Math.min(size[0], size[2]) <= MIN_WATER_SIZE)
      return editor.notice.show(`Drag a rectangle with both sides over ${MIN_WATER_SIZE} m.`);
    const box: WaterBox = { surface: storable(from.clone().lerp(to, 0.5), level), size };
    const terrain = fills && isOnTerrain ? usableTerrainOf(editor.mirror.format.peek()!) : undefined;
    insertNew(editor, newWater((terrain && pondUnder(terrain, box)) ?? box, look));
  }

  return {
    id: 'water',
    label: 'Water Tool',
    icon: 'water',
    shortcut: 'U',
    hint: 'Drag a rectangle over a hollow to fill it, or on any ground.',
    options,
    isOffered: isWorld,
    press(event) {
      const from = groundAt(editor, event);
      if (!from) return undefined;
      const isOnTerrain = !isOnEntity(editor, event);
      let to = from;
      return {
        move: (move) => (corners.value = [from, (to = levelAt(editor, move, from.y) ?? to)]),
        cancel: () => (corners.value = undefined),
        finish() {
          corners.value = undefined;
          create([from, to], isOnTerrain);
        },
      };
    },
    overlay() {
      if (!corners.value) return null;
      const [from, to] = corners.value;
      const loop = [from, from.clone().setX(to.x), to, from.clone().setZ(to.z)];
      return <Trace viewport={editor.viewport} label="New water" loops={[loop]} isFilled />;
    },
  };
}
