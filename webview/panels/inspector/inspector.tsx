import type { Component } from '../../../core/model/components/component';
import type { Field, Values } from '../../../core/model/components/fields';
import { COMPONENTS } from '../../../core/model/components/registry';
import type { Format } from '../../../core/model/nodes/format';
import { PROPERTY_GROUPS } from '../../../core/model/properties';
import { RENDER_FIELDS, renderValues, undrawnRenderSettings } from '../../../core/model/render';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { addableTo, carries } from '../../../kit/editor/commands/components';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { FieldRow, ReadingRow } from '../../../kit/editor/controls/field-row';
import { PointSection } from '../../../kit/editor/controls/path-tools';
import { Group, Section } from '../../../kit/editor/controls/section';
import { singleSetting } from '../../../kit/editor/controls/setting';
import { UserDataSection } from '../../../kit/editor/controls/user-data-section';
import type { Editor } from '../../../kit/editor/editor';
import {
  ADD_BUTTONS,
  INSPECTOR_SECTIONS,
  type Inspected,
  type InspectorSection,
} from '../../../kit/editor/extension-points';
import { ComponentSection } from './component-section';
import { Identity } from './identity';
import { LinkSection } from './link-section';
import { PropertyGroupSection } from './property-group-section';
import { TransformSection } from './transform-section';

const hasUserData = ({ format, nodes }: Inspected): boolean => nodes.every((node) => format.can(node, 'components'));

function ComponentSections({ inspected }: { inspected: Inspected }) {
  const { format, nodes } = inspected;
  const isShown = (component: Component): boolean =>
    nodes.every((node) => carries(format, node, component)) &&
    !INSPECTOR_SECTIONS.all.some((section) => section.replaces?.(component, inspected));
  return (hasUserData(inspected) ? COMPONENTS.all.filter(isShown) : []).map((component) => (
    <ComponentSection key={component.key} inspected={inspected} component={component} />
  ));
}

function SceneSections({ inspected }: { inspected: Inspected }) {
  const { format, nodes } = inspected;
  if (!(format instanceof SceneFormat)) return null;
  return (
    <>
      {PROPERTY_GROUPS.map((group) => (
        <PropertyGroupSection key={group.key} inspected={{ ...inspected, format }} propertyGroup={group} />
      ))}
      {nodes.length === 1 && nodes[0] === format.root && <RenderSection inspected={inspected} />}
    </>
  );
}

/** How the whole scene is drawn, which its root holds. */
function RenderSection({ inspected: { format } }: { inspected: Inspected }) {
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

const BUILT_IN: InspectorSection[] = [
  { order: 0, Section: Identity },
  { order: 100, Section: TransformSection },
  { order: 200, Section: PointSection },
  { order: 300, Section: LinkSection },
  { order: 500, Section: ComponentSections },
  { order: 600, Section: SceneSections },
  { order: 900, Section: ({ inspected }) => hasUserData(inspected) && <UserDataSection inspected={inspected} /> },
];

export function Inspector({ editor, format }: { editor: Editor; format: Format }) {
  const { mirror, selection } = editor;
  const nodes = selection.nodes.value;
  if (!nodes.length) return <p class="hint">Click a node in the viewport or the hierarchy to edit it.</p>;
  // A section may depend on a linked model, which arrives after the document.
  void editor.viewport.view.loads.value;
  const inspected = { editor, format, nodes, revision: mirror.revision.value };
  const sections = [...BUILT_IN, ...INSPECTOR_SECTIONS.all].sort((a, b) => a.order - b.order);

  return (
    <>
      <div class="scroller" data-vscode-context='{"preventDefaultContextMenuItems":false}'>
        {/* The key drops what was half typed for another selection. */}
        <div key={`${nodes[0]!.handle} ${nodes.at(-1)!.handle} ${nodes.length}`}>
          {sections.map(({ Section }, i) => (
            <Section key={i} inspected={inspected} />
          ))}
        </div>
      </div>
      <Additions inspected={inspected} />
    </>
  );
}

/** The foot of the inspector: buttons for the commonest components, and a list of them all. */
function Additions({ inspected }: { inspected: Inspected }) {
  const { format, nodes } = inspected;
  const addable = addableTo(format, nodes);
  if (!addable.length) return null;
  return (
    <div class="additions">
      {ADD_BUTTONS.all.map((Part, i) => (
        <Part key={i} inspected={inspected} addable={addable} />
      ))}
      <CommandButton
        label="More…"
        command="addComponent"
        title={`Add ${addable.map(({ label }) => label).join(', ')}`}
      />
    </div>
  );
}
