import { useId, useState } from 'preact/hooks';
import { asObject, asString } from '../../../core/document/json';
import { toggle } from '../../../core/model/components/fields';
import type { Intent } from '../../../core/model/intents';
import { TRANSFORM_PARTS } from '../../../core/model/nodes/transform';
import { weightField } from '../../../core/model/properties/morphs';
import { overrideIndex, partTransform, type PartChange } from '../../../core/model/scene-format/overrides';
import { EditButton } from '../../../kit/editor/controls/command-button';
import { FieldRow, ReadingRow } from '../../../kit/editor/controls/field-row';
import { Group, Section } from '../../../kit/editor/controls/section';
import { singleSetting } from '../../../kit/editor/controls/setting';
import type { Inspected } from '../../../kit/editor/extension-points';
import { TransformRows } from './transform-section';

/** The parts of a linked model, which the scene may move, hide or morph without touching the model's file. */
export function LinkSection({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const [chosen, setChosen] = useState(0);
  const id = useId();
  const node = nodes[0]!;
  const path = asString(asObject(node.value.threeppAsset).path);
  if (!path || nodes.length > 1) return null;
  // The model may arrive, or change, after the document.
  void editor.viewport.view.loads.value;
  const parts = editor.viewport.view.linkedPartsOf(node);
  const part = parts[chosen] ?? parts[0];
  const intent = (change: PartChange): Intent => ({ kind: 'override', node: node.handle, part: part!, change });
  const visible = toggle({ label: 'Visible', default: true });

  return (
    <Section title="Linked Model">
      <ReadingRow label="File" text={path} />
      {part && (
        <>
          <div class="field" title="A part that this scene has changed is marked with a dot">
            <label for={id}>Part</label>
            <select id={id} value={part.i} onChange={({ currentTarget }) => setChosen(Number(currentTarget.value))}>
              {parts.map((each) => (
                <option key={each.i} value={each.i}>
                  {overrideIndex(node, each) >= 0 && '● '}
                  {each.name || `Part ${each.i + 1}`}
                </option>
              ))}
            </select>
            <EditButton
              icon="discard"
              label="Reset Part"
              disabled={overrideIndex(node, part) < 0}
              edit={intent('reset')}
            />
          </div>
          <FieldRow
            name="Part Visible"
            setting={singleSetting(visible, part.visible ?? true, (on) => intent({ visible: on === true }))}
          />
          <TransformRows
            key={part.i}
            prefix="Part "
            order="XYZ"
            parts={TRANSFORM_PARTS}
            placed={[
              { transform: partTransform(format.tree, node, part), intentFor: (transform) => intent({ transform }) },
            ]}
          />
          {part.weights && (
            <Group key={`morphs ${part.i}`} title="Morph targets" startsFolded={false}>
              {part.weights.map(([morph, current]) => (
                <FieldRow
                  key={morph}
                  setting={singleSetting(weightField(morph), current, (to) => intent({ morph, weight: Number(to) }))}
                />
              ))}
            </Group>
          )}
        </>
      )}
    </Section>
  );
}
