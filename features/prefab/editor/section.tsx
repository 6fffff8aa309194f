import type { ComponentChildren } from 'preact';
import type { Intent } from '../../../core/model/intents';
import { pathLabelOf } from '../../../core/model/nodes/find-node';
import { labelOf, nodesUnder, type Node } from '../../../core/model/nodes/format';
import { instanceMarkOf, isPart, storedNodeOf } from '../../../core/model/nodes/instances';
import { hasLostOverrides } from '../../../core/prefabs/lost-overrides';
import { attempt } from '../../../kit/editor/commands';
import { Button } from '../../../kit/editor/controls/button';
import { CommandButton, EditButton } from '../../../kit/editor/controls/command-button';
import { Section } from '../../../kit/editor/controls/section';
import { useEditor } from '../../../kit/editor/editor';
import type { Inspected } from '../../../kit/editor/extension-points';
import { call, choose } from '../../../kit/editor/state/host';
import { instanceAround, overriddenParts, sourceOf } from './commands';
import { pointersFor, pointersOf, titleOf } from './overrides';

/** More rows than this would push the node's own fields out of sight. */
const MAX_ROWS = 12;

export function PrefabSection({ inspected }: { inspected: Inspected }) {
  const [node, ...others] = inspected.nodes;
  const instance = instanceAround(node!);
  if (!instance || others.length) return null;
  const { error } = instanceMarkOf(instance.value) ?? {};
  return (
    <Section title="Prefab">
      <div class="field" title={sourceOf(instance)}>
        <span class="label">Source</span>
        <span class="reading truncated">{sourceOf(instance).replace(/.*[\\/]/s, '')}</span>
        <CommandButton icon="go-to-file" label="Open Source" command="openPrefabSource" onlyReads />
      </div>
      {error && <p class="summary warning">{error}</p>}
      {isPart(node!.value) ? <PartOverrides inspected={inspected} /> : <InstanceOverrides inspected={inspected} />}
    </Section>
  );
}

function OverrideRow({ children, actions }: { children: ComponentChildren; actions?: ComponentChildren }) {
  return (
    <div class="override-row">
      <span class="truncated">{children}</span>
      {actions}
    </div>
  );
}

function PartOverrides({ inspected: { format, nodes } }: { inspected: Inspected }) {
  const node = nodes[0]!;
  const pointers = pointersOf(node);
  if (!pointers.length)
    return <p class="summary">A change here is an override in {labelOf(format, storedNodeOf(node))} alone.</p>;
  const source = sourceOf(storedNodeOf(node));
  return pointers.map((pointer) => {
    const title = titleOf(format, node, pointer);
    const actions = (
      <>
        <EditButton
          icon="discard"
          label={`Revert ${title}`}
          edit={{ kind: 'revertOverrides', node: node.handle, pointers: [pointer] }}
        />
        <EditButton
          icon="arrow-up"
          label={`Apply ${title} to ${source}`}
          edit={() => call('applyOverrides', node.handle, [pointer])}
        />
      </>
    );
    return (
      <OverrideRow key={pointer} actions={actions}>
        {title}
      </OverrideRow>
    );
  });
}

function InstanceOverrides({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const instance = nodes[0]!;
  const { handle } = instance;
  const mark = instanceMarkOf(instance.value);
  const isExpanded = mark !== undefined && !mark.link;
  const added = nodesUnder(format, instance)
    .slice(1)
    .filter((node) => !isPart(node.value) && storedNodeOf(node.parent!) === instance);
  const selecting = (node: Node) => (
    <Button
      kind="link"
      label={`Select ${pathLabelOf(format, node)}`}
      text={labelOf(format, node)}
      onClick={() => editor.selection.select(node.handle)}
    />
  );
  const rows = [
    ...overriddenParts(format, instance).map((part) => (
      <OverrideRow
        key={part.handle}
        actions={
          <EditButton
            icon="discard"
            label={`Revert ${labelOf(format, part)}`}
            edit={{ kind: 'revertOverrides', node: part.handle }}
          />
        }
      >
        {selecting(part)}{' '}
        <span class="aside">
          {pointersOf(part)
            .map((pointer) => titleOf(format, part, pointer))
            .join(', ')}
        </span>
      </OverrideRow>
    )),
    ...(mark?.removed ?? []).map(({ id, name }) => (
      <OverrideRow
        key={id}
        actions={
          <EditButton icon="discard" label={`Restore ${name}`} edit={{ kind: 'revertOverrides', node: handle, id }} />
        }
      >
        {name} <span class="aside">removed</span>
      </OverrideRow>
    )),
    ...added.map((node) => (
      <OverrideRow key={node.handle}>
        {selecting(node)} <span class="aside">added</span>
      </OverrideRow>
    )),
  ];
  return (
    <>
      {rows.slice(0, MAX_ROWS)}
      {rows.length > MAX_ROWS && <p class="summary">And {rows.length - MAX_ROWS} more.</p>}
      {hasLostOverrides(format, instance) && (
        <p class="summary warning">
          Some overrides are for what the source no longer has.{' '}
          <EditButton kind="link" label="Fix…" edit={() => call('fixOverrides', handle)} />
        </p>
      )}
      <div class="prefab-buttons">
        {rows.length > added.length && <CommandButton label="Revert All" command="revertOverrides" />}
        {isExpanded && rows.length > 0 && (
          <CommandButton label="Apply All" title="Apply all to the source" command="applyOverrides" />
        )}
        {format.kind === 'scene' && <CommandButton label="Replace With…" command="replacePrefab" />}
        {format.kind === 'scene' && isExpanded && <CommandButton label="Unpack" command="unpackInstance" />}
      </div>
    </>
  );
}

/** A bar beside a field that the scene overrides. It offers Revert and Apply to Source. */
export function OverrideMark({ intents }: { intents: () => Intent[] }) {
  const editor = useEditor();
  const [format, [node, ...others]] = [editor.mirror.format.value!, editor.selection.nodes.value];
  if (!node || others.length || !pointersOf(node).length) return null;
  const pointers = [
    ...new Set(
      intents()
        .slice(-1)
        .flatMap((intent) => pointersFor(format, node, intent)),
    ),
  ];
  if (!pointers.length) return null;
  const title = titleOf(format, node, pointers[0]!);
  const ask = async (): Promise<unknown> => {
    const revert = { label: 'Revert', description: "Use the prefab's value again" };
    const choice = await choose(`${title} is overridden`, [
      revert,
      { label: 'Apply to Source', description: sourceOf(storedNodeOf(node)) },
    ]);
    if (choice === revert) return editor.mirror.edit({ kind: 'revertOverrides', node: node.handle, pointers });
    return choice && call('applyOverrides', node.handle, pointers);
  };
  const label = `${title} is overridden. Revert or apply it`;
  return (
    <button
      class="override-mark"
      aria-label={label}
      title={label}
      disabled={!editor.canEdit.value}
      onClick={() => attempt(editor, ask)}
    />
  );
}
