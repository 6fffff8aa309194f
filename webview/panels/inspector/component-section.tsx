import { useEffect, useState } from 'preact/hooks';
import { decodeFile } from '../../../core/document/encoding';
import { messageOf } from '../../../core/errors';
import { entriesOf, type Component } from '../../../core/model/components/component';
import { contextOf, warningsOf } from '../../../core/model/components/context';
import { isNodeField, toggle, type FieldValue } from '../../../core/model/components/fields';
import type { Switch } from '../../../core/model/components/traits';
import type { Intent } from '../../../core/model/intents';
import { nodeFor } from '../../../core/model/nodes/format';
import { EditButton } from '../../../kit/editor/controls/command-button';
import { FieldRow } from '../../../kit/editor/controls/field-row';
import { PathTools } from '../../../kit/editor/controls/path-tools';
import { Group, Section } from '../../../kit/editor/controls/section';
import { settingAsShown, settingOf } from '../../../kit/editor/controls/setting';
import { useOnFocus } from '../../../kit/editor/controls/use-async';
import { COMPONENT_BUTTONS, type Inspected } from '../../../kit/editor/extension-points';
import { assets, call } from '../../../kit/editor/state/host';
import type { LinkedFiles } from '../../../kit/editor/state/linked-files';
import { NodeRow } from './node-row';

interface Props {
  inspected: Inspected;
  component: Component;
}

/** The section of a component that all the selected nodes have, generated from its declaration. */
export function ComponentSection({ inspected, component }: Props) {
  const { editor, format, nodes } = inspected;
  const { key, label, variant, linkedFile } = component;
  const entries = entriesOf(format, nodes.at(-1)!);
  const linked = useLinkedText(editor.links, linkedFile?.(entries));
  const areAlike = !variant || nodes.every((node) => variant(entriesOf(format, node)) === variant(entries));
  const fields = areAlike ? component.fieldsOf(entries, linked.text) : {};
  const carriers = nodes.map((node) => ({
    node: node.handle,
    values: component.valuesOf(entriesOf(format, node), fields),
  }));
  const isShown = ({ shown }: Pick<Switch, 'shown'>): boolean =>
    !shown || carriers.every(({ values }) => shown(values));
  const switches = component.switches?.filter(isShown) ?? [];
  const only = nodes.length === 1 ? contextOf(format, nodes[0]!) : undefined;
  const summary = areAlike
    ? ((only && component.describe?.(only)) ?? component.summary?.(entries))
    : `The selected nodes differ in their ${label.toLowerCase()}.`;
  const buttons = COMPONENT_BUTTONS.all.find((each) => each.component.key === key);
  const Buttons = buttons?.Buttons ?? (component.derive?.points && PathTools);
  const isSettled = only && !buttons?.isUpdating?.(editor, only.node);
  const problems = [
    areAlike && linked.problem,
    ...(isSettled ? warningsOf(component, only) : []).map(({ text }) => text),
  ];
  const setField = (alike: typeof carriers, field: string, value: FieldValue): Intent[] =>
    alike.flatMap(({ node }) => {
      const { graph } = editor.viewport;
      const seeds = graph && component.seedsFor?.(contextOf(format, nodeFor(format, node)), graph, field, value);
      const changes = Object.entries({ ...seeds, [field]: value });
      return changes.map(([name, to]): Intent => ({ kind: 'field', node, component: key, field: name, value: to }));
    });
  const switchRow = ({ label, seeds }: Switch) => {
    const setting = settingOf(
      toggle({ label, default: false }),
      carriers,
      ({ values }) => Object.keys(seeds).some((name) => Number(values[name]) > 0),
      (alike, isOn) => Object.entries(seeds).flatMap(([name, seed]) => setField(alike, name, isOn ? seed : 0)),
    );
    return <FieldRow key={label} setting={setting} />;
  };
  const removal = carriers.map(({ node }): Intent => ({ kind: 'removeComponent', node, component: key }));
  const canRemove = !component.isImplied?.(format, nodes[0]!);

  const rowsUnder = (group: string | undefined) =>
    Object.entries(fields).flatMap(([name, declared]) => {
      const own = only && component.fieldFor ? component.fieldFor(name, only) : {};
      const field = { ...declared, ...own };
      if (!own || field.group !== group) return [];
      const rows = switches.filter(({ seeds }) => Object.keys(seeds)[0] === name).map(switchRow);
      if (!isShown(field)) return rows;
      const setting = settingAsShown(field, name, carriers, (alike, value) => setField(alike, name, value));
      if (isNodeField(field)) return [...rows, <NodeRow key={name} inspected={inspected} setting={setting} />];
      return [...rows, <FieldRow key={name} setting={setting} />];
    });

  return (
    <Section title={label} action={canRemove && <EditButton icon="trash" label={`Remove ${label}`} edit={removal} />}>
      {summary && <p class="summary">{summary}</p>}
      {problems.map((problem) => problem && <p class="summary warning">{problem}</p>)}
      {Buttons && <Buttons inspected={inspected} />}
      {rowsUnder(undefined)}
      {[...new Set(Object.values(fields).flatMap(({ group }) => group ?? []))].map((title) => (
        <Group key={title} title={title}>
          {rowsUnder(title)}
        </Group>
      ))}
    </Section>
  );
}

/** Read again when the file changes, and when the user comes back to this tab, in case no watcher reaches it. */
function useLinkedText(links: LinkedFiles, path: string | undefined): { text?: string; problem?: string } {
  const [read, setRead] = useState<{ path?: string; text?: string; problem?: string }>({});
  const load = (): void => {
    if (!path) return;
    assets
      .read(path)
      .then((bytes) => setRead({ path, text: decodeFile(bytes).text }))
      .catch((error: unknown) => setRead({ path, problem: messageOf(error) }));
  };
  useOnFocus(load, path);
  useEffect(() => {
    if (!path) return;
    void call('watch', [path]);
    return links.latest.subscribe((changed) => changed.includes(path) && load());
  }, [links, path]);
  return read.path === path ? read : {};
}
