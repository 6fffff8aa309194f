// The inspector's part for a world's entities, and for the world or prefab itself.
import { exactValueAt } from '../../../core/document/exact-numbers';
import { asObject, asString, valueAt } from '../../../core/document/json';
import type { Intent } from '../../../core/model/intents';
import { asVec3 } from '../../../core/model/nodes/transform';
import { entryText } from '../../../core/model/world-format/entities';
import { ENTITY_FIELDS } from '../../../core/model/world-format/entity-fields';
import { PROJECT_FILE, projectValue } from '../../../core/model/world-format/project';
import { versionOf } from '../../../core/model/world-format/versions';
import { handlesOf } from '../../../kit/editor/commands/guards';
import { CommandButton, EditButton } from '../../../kit/editor/controls/command-button';
import { FieldRow, ReadingRow, VectorRow } from '../../../kit/editor/controls/field-row';
import { Section } from '../../../kit/editor/controls/section';
import { settingOf, type Setting } from '../../../kit/editor/controls/setting';
import { EntriesSection } from '../../../kit/editor/controls/user-data-section';
import type { Inspected } from '../../../kit/editor/extension-points';
import { call } from '../../../kit/editor/state/host';
import { Catalog } from './catalog';
import { chooseItem } from './commands';
import { TagsRow } from './tags-row';

interface Props {
  inspected: Inspected;
}

const has = ({ format, nodes }: Inspected, name: string): boolean =>
  nodes.every((node) => ENTITY_FIELDS[name]!.isOn(format, node));

function settingFor({ nodes }: Inspected, field: string): Setting {
  const declared = ENTITY_FIELDS[field]!;
  return settingOf(
    declared,
    nodes,
    (node) => declared.read(node),
    (alike, value) => [{ kind: 'entityField', nodes: handlesOf(alike), field, value }],
  );
}

export function EntityRows({ inspected, names }: Props & { names: string[] }) {
  return names
    .filter((name) => has(inspected, name))
    .map((name) => <FieldRow key={name} setting={settingFor(inspected, name)} />);
}

function Axes({ inspected, names, ...row }: Props & { names: string[]; label: string; unit?: string; hint?: string }) {
  const axes = names.map((name) => ({ setting: settingFor(inspected, name) }));
  return has(inspected, names[0]!) ? <VectorRow {...row} axes={axes} /> : null;
}

export function WorldSections({ inspected }: Props) {
  const { format, nodes } = inspected;
  if (format.kind === 'scene') return null;
  if (nodes.length === 1 && nodes[0] === format.root) return <FileSection inspected={inspected} />;
  if (has(inspected, 'modelRef')) return <EntitySection inspected={inspected} />;
  if (!has(inspected, 'lightColor')) return null;
  return (
    <Section title="Light">
      <EntityRows inspected={inspected} names={['lightColor', 'intensity', 'range']} />
    </Section>
  );
}

function EntitySection({ inspected }: Props) {
  const { nodes } = inspected;
  const instances = nodes.filter(({ value }) => asString(value.prefabRef)).length;
  return (
    <Section title="Entity">
      <SourceRow inspected={inspected} field={instances === nodes.length ? 'prefabRef' : 'modelRef'} />
      <TagsRow inspected={inspected} />
      <EntityRows inspected={inspected} names={['tinted', 'tint']} />
      <Axes inspected={inspected} label="Tint RGB" hint="Above 1 brightens" names={['red', 'green', 'blue']} />
      <EntityRows inspected={inspected} names={['opacity']} />
      <div class="section-buttons">
        {instances === 1 && (
          <CommandButton label="Open Prefab" command="openPrefab" title="Edit the prefab in a tab of its own" />
        )}
        {instances > 0 && (
          <CommandButton label="Unpack" command="unpackPrefab" title="Put the prefab's parts in its place" />
        )}
        {(nodes.length > 1 || !instances) && (
          <CommandButton
            label="Make Prefab…"
            command="makePrefab"
            title="Save the selection as a prefab, and use that"
          />
        )}
      </div>
    </Section>
  );
}

function SourceRow({ inspected, field }: Props & { field: string }) {
  const { editor, nodes } = inspected;
  const use = (name: string, value: string) =>
    call('editInProject', [{ kind: 'entityField', nodes: handlesOf(nodes), field: name, value }]);
  const pick = async (): Promise<void> => {
    const item = await chooseItem(editor, 'Choose a model or a prefab');
    for (const [name, value] of Object.entries<string>(item?.source ?? {})) await use(name, value);
  };
  const setting = settingFor(inspected, field);
  // A path is often longer than its field.
  const hint = String(setting.value ?? '') || setting.field.hint;
  return (
    <div class="wide">
      <FieldRow
        setting={{ ...setting, field: { ...setting.field, hint }, keep: (value) => use(field, String(value)) }}
        action={<EditButton icon="search" label="Choose Model or Prefab" edit={pick} />}
      />
    </div>
  );
}

function FileSection({ inspected }: Props) {
  const { editor, format } = inspected;
  const { root } = format;
  const project = editor.get(Catalog).project.value;
  const corner = (end: string): string => asVec3(valueAt(root.value, ['bounds', end]), 0).join(', ');

  function fit(): void {
    const { min, max } = editor.viewport.view.boundsOf(format.childrenOf(root));
    const intents = Object.entries({ min: min.floor(), max: max.ceil() }).flatMap(([end, point]) =>
      point.toArray().map((value, axis): Intent => ({
        kind: 'entityField',
        nodes: [root.handle],
        field: end + 'XYZ'[axis],
        value: value + 0,
      })),
    );
    void editor.mirror.editAll(intents);
  }

  return (
    <>
      <Section title={format.typeOf(root).label}>
        {project && (
          <ReadingRow label="Project" text={project.hasFile ? projectValue(project, 'name') : `No ${PROJECT_FILE}`} />
        )}
        <ReadingRow label="Version" text={String(versionOf(root.value))} />
        {['min', 'max'].map((end) =>
          format.kind === 'world' ? (
            <Axes
              key={end}
              inspected={inspected}
              label={`Bounds ${end}`}
              names={[...'XYZ'].map((axis) => end + axis)}
            />
          ) : (
            <ReadingRow key={end} label={`Bounds ${end}`} text={corner(end)} />
          ),
        )}
        {format.kind === 'world' && (
          <div class="section-buttons">
            <EditButton label="Fit Bounds to Content" disabled={!format.childrenOf(root).length} edit={fit} />
          </div>
        )}
      </Section>
      {format.kind === 'world' && (
        <EntriesSection
          inspected={inspected}
          entries={{
            title: 'Metadata',
            prefix: 'metadata',
            keys: Object.keys(asObject(root.value.metadata)),
            valueOf: ({ value }, key) => exactValueAt(value, ['metadata', key]),
            intents: (_, key, value) => [
              { kind: 'metadata', key, value: value === undefined ? value : entryText(value) },
            ],
          }}
        />
      )}
    </>
  );
}
