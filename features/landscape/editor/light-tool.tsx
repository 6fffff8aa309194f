import { signal } from '@preact/signals';
import type { Vector3 } from 'three';
import { number } from '../../../core/model/components/fields';
import { LIGHT_FIELDS } from '../../../core/model/world-format/landscape-fields';
import type { Editor } from '../../../kit/editor/editor';
import { ToolOptions } from '../../../kit/editor/tools/tool-options';
import type { ViewportTool } from '../../../kit/editor/tools/toolbox';
import { LIGHT_HEIGHT, newLight } from '../model/new-items';
import { insertNew } from './commands';
import { groundAt, isWorld, storable } from '../../../kit/editor/ground';
import { Trace } from '../../../kit/editor/controls/trace';

export function lightTool(editor: Editor): ViewportTool {
  const options = new ToolOptions('lightTool', {
    height: number({ label: 'Height', default: LIGHT_HEIGHT, unit: 'm', hint: 'Above the click' }),
    ...LIGHT_FIELDS,
  });
  const foot = signal<Vector3 | undefined>(undefined);

  return {
    id: 'light',
    label: 'Light Tool',
    icon: 'lightbulb',
    shortcut: 'O',
    hint: 'Click to hang a light there.',
    options,
    isOffered: isWorld,
    hover: (event) => (foot.value = event && groundAt(editor, event)),
    press(event) {
      const [ground, { height, ...look }] = [groundAt(editor, event), options.values];
      return ground && { finish: () => insertNew(editor, newLight(storable(ground, height), look)) };
    },
    overlay() {
      const ends = foot.value && [foot.value, foot.value.clone().setY(foot.value.y + options.values.height)];
      return ends && <Trace viewport={editor.viewport} label="New light" loops={[ends]} dots={ends} />;
    },
  };
}
