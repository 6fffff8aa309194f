import { signal } from '@preact/signals';
import { Vector3 } from 'three';
import type { Vec3 } from '../../core/formats/transform';
import { RIVER_FIELDS, RIVER_WIDTH } from '../../core/landscape/fields';
import { newRiver, RIVER_CLEARANCE } from '../../core/landscape/new-items';
import { riverSamples } from '../../core/landscape/river';
import type { Editor } from '../editor';
import { isDrag } from '../tools/pointer';
import { ToolOptions } from '../tools/tool-options';
import type { ViewportTool } from '../tools/toolbox';
import { insertNew } from './commands';
import { groundAt, isWorld, storable } from './ground';
import { Trace } from './trace';

export function riverTool(editor: Editor): ViewportTool {
  const options = new ToolOptions('riverTool', { width: RIVER_WIDTH, ...RIVER_FIELDS });
  const course = signal<readonly Vec3[]>([]);
  const next = signal<Vec3 | undefined>(undefined);
  let lastPress: PointerEvent | undefined;

  function pointAt(event?: PointerEvent): Vec3 | undefined {
    const ground = event && groundAt(editor, event);
    return ground && storable(ground, RIVER_CLEARANCE);
  }

  function finish(): void {
    if (course.peek().length < 2) return editor.notice.show('A river needs at least two points.');
    const { width, ...look } = options.values;
    insertNew(editor, newRiver(course.peek(), width, look));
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
    panel: () => (
      <button class="button" disabled={course.value.length < 2} onClick={finish}>
        Finish River
      </button>
    ),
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
