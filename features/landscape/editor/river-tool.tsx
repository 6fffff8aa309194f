import { signal } from '@preact/signals';
import { Vector3 } from 'three';
import { toggle } from '../../../core/model/components/fields';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { RIVER_FIELDS, RIVER_WIDTH } from '../../../core/model/world-format/landscape-fields';
import { riverSamples } from '../../../core/model/world-format/river';
import { terrainNodeOf } from '../../../core/model/world-format/terrain';
import { present } from '../../../kit/editor/commands/placing';
import { Button } from '../../../kit/editor/controls/button';
import { Trace } from '../../../kit/editor/controls/trace';
import type { Editor } from '../../../kit/editor/editor';
import { groundAt, isOnEntity, isWorld, storable } from '../../../kit/editor/ground';
import { ToolOptions } from '../../../kit/editor/tools/tool-options';
import type { ViewportTool } from '../../../kit/editor/tools/toolbox';
import { isDrag } from '../../../viewer/clicks';
import { usableTerrainOf } from '../model/grid';
import { newRiver } from '../model/new-items';
import { fittedCourse } from '../model/river-course';
import { insertNew } from './commands';

export function riverTool(editor: Editor): ViewportTool {
  const options = new ToolOptions('riverTool', {
    carves: toggle({ label: 'Carve a bed', default: true, hint: 'Into the terrain, in the same undo step' }),
    width: RIVER_WIDTH,
    ...RIVER_FIELDS,
  });
  const course = signal<readonly Vec3[]>([]);
  const next = signal<Vec3 | undefined>(undefined);
  /** Points on a floor or a bridge, which would hide a river in a bed. */
  const onEntities = new WeakSet<Vec3>();
  let lastPress: PointerEvent | undefined;

  function pointAt(event?: PointerEvent): Vec3 | undefined {
    const ground = event && groundAt(editor, event);
    const point = ground && storable(ground);
    if (point && isOnEntity(editor, event)) onEntities.add(point);
    return point;
  }

  function finish(): void {
    if (course.peek().length < 2) return editor.notice.show('A river needs at least two points.');
    const [{ carves, width, ...look }, { mirror, visibility }] = [options.values, editor];
    const [format, clicked] = [mirror.format.peek()!, course.peek()];
    const terrain = usableTerrainOf(format);
    const canCarve = terrain !== undefined && !visibility.isLocked(terrainNodeOf(format)!);
    const hasBed = carves && canCarve && !clicked.some((point) => onEntities.has(point));
    const content = newRiver(fittedCourse(terrain, clicked, width, hasBed), width, look);
    if (hasBed) void mirror.edit({ kind: 'addRiverInBed', content }).then((added) => present(editor, added));
    else insertNew(editor, content);
    course.value = [];
  }

  return {
    id: 'river',
    label: 'River Tool',
    icon: 'river',
    shortcut: 'Y',
    get hint() {
      return course.value.length
        ? 'Double-click or press Enter to finish. Backspace takes a point back.'
        : 'Click along its course, from the source on.';
    },
    options,
    isOffered: isWorld,
    panel: () => <Button kind="primary" label="Finish River" disabled={course.value.length < 2} onClick={finish} />,
    end: () => (course.value = []),
    hover: (event) => (next.value = pointAt(event)),
    press(event) {
      const point = pointAt(event);
      if (course.peek().length && lastPress && !isDrag(lastPress, event)) finish();
      else if (point) course.value = [...course.peek(), point];
      lastPress = event;
      return undefined;
    },
    key({ key, ctrlKey, metaKey }) {
      const points = course.peek();
      const takesBack = key === 'Backspace' || key === 'Delete' || (key === 'z' && (ctrlKey || metaKey));
      if (!points.length || !(takesBack || key === 'Enter' || key === 'Escape')) return false;
      if (key === 'Enter') finish();
      else course.value = takesBack ? points.slice(0, -1) : [];
      lastPress = undefined;
      return true;
    },
    overlay() {
      const points = [...course.value, ...(next.value ? [next.value] : [])];
      const samples = riverSamples({ points, widths: points.map(() => options.values.width), depth: 0 });
      const bank = (sign: number) => samples.map(({ centre, side }) => centre.clone().addScaledVector(side, sign));
      const marks = { loops: [[...bank(1), ...bank(-1).reverse()]], dots: points.map((each) => new Vector3(...each)) };
      return <Trace viewport={editor.viewport} label="New river" {...marks} isFilled />;
    },
  };
}
