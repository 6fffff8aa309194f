import type { Field, Values } from '../../../core/model/components/fields';
import { RENDER_FIELDS, renderValues, undrawnRenderSettings } from '../../../core/model/render';
import { FieldRow, ReadingRow } from '../../../kit/editor/controls/field-row';
import { Group, Section } from '../../../kit/editor/controls/section';
import { singleSetting } from '../../../kit/editor/controls/setting';
import type { Inspected } from '../../../kit/editor/extension-points';

/** How the whole scene is drawn, which its root holds. */
export function RenderSection({ inspected: { format } }: { inspected: Inspected }) {
  const values: Values = renderValues(format);
  const undrawn = undrawnRenderSettings(format);
  const settingFor = (setting: string, field: Field) =>
    singleSetting(field, values[setting]!, (value) => ({ kind: 'render', node: format.root.handle, setting, value }));
  return (
    <Section title="Rendering">
      {Object.entries<Field>(RENDER_FIELDS)
        .filter(([, field]) => field.shown?.(values) ?? true)
        .map(([name, field]) => (
          <FieldRow key={name} setting={settingFor(name, field)} />
        ))}
      {undrawn.length > 0 && (
        <Group title="Kept, not drawn" startsFolded={false}>
          {undrawn.map(([key, text]) => (
            <ReadingRow key={key} label={key} text={text} />
          ))}
        </Group>
      )}
    </Section>
  );
}
