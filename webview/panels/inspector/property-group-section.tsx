import { useState } from 'preact/hooks';
import { asString, type Json, type JsonObject } from '../../../core/document/json';
import type { Intent } from '../../../core/model/intents';
import { nodesUnder, type Node } from '../../../core/model/nodes/format';
import { ORIGIN, storedNodeOf } from '../../../core/model/nodes/instances';
import { countUsers, entryFor, uuidAt } from '../../../core/model/properties/entries';
import type { PropertyGroup } from '../../../core/model/properties/property';
import type { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { handlesOf } from '../../../kit/editor/commands/guards';
import { EditButton } from '../../../kit/editor/controls/command-button';
import { ReadingRow } from '../../../kit/editor/controls/field-row';
import { Group, Section } from '../../../kit/editor/controls/section';
import type { Inspected } from '../../../kit/editor/extension-points';
import { commonProperties, PropertyRow, type Named, type Scope } from './property-rows';
import { TextureRow } from './texture-row';

interface Props {
  inspected: Inspected & { format: SceneFormat };
  propertyGroup: PropertyGroup;
}

/** The section of a property group that all the selected nodes have, generated from its declaration. */
export function PropertyGroupSection({ inspected, propertyGroup }: Props) {
  const { format, nodes } = inspected;
  const [chosenSlot, setSlot] = useState(0);
  const slots = commonSlots(inspected, propertyGroup);
  const slot = chosenSlot < slots.length ? chosenSlot : 0;
  const targets = new Map<JsonObject | string | undefined, Scope['targets'][number] | undefined>();
  for (const node of nodes) {
    const subject = propertyGroup.subjectOf(format, node, slot);
    if (!subject && slots.length < 2) return null;
    // Each prefab instance gets its own override of a source's entry.
    const key = subject?.value[ORIGIN]
      ? `${asString(subject.value.uuid)} ${storedNodeOf(node).handle}`
      : subject?.value;
    targets.set(key, subject && { node: node.handle, subject });
  }
  const address = { propertyGroup: propertyGroup.key, slot };
  const scope = { address, targets: [...targets.values()].filter((one) => !!one) };

  return (
    <Section title={propertyGroup.label} startsFolded={propertyGroup.startsFolded}>
      {slots.length > 1 && (
        <label class="field">
          <span class="label">Slot</span>
          <select
            aria-label={`${propertyGroup.label} slot`}
            value={slot}
            onChange={({ currentTarget }) => setSlot(Number(currentTarget.value))}
          >
            {slots.map((name, i) => (
              <option key={i} value={i}>
                {i + 1} of {slots.length}
                {name && `: ${name}`}
              </option>
            ))}
          </select>
        </label>
      )}
      {targets.has(undefined) ? (
        <p class="summary warning">This slot names a {propertyGroup.key} that is not in the file.</p>
      ) : (
        <PropertyGroupBody key={slot} inspected={inspected} propertyGroup={propertyGroup} scope={scope} />
      )}
    </Section>
  );
}

function commonSlots({ format, nodes }: Props['inspected'], propertyGroup: PropertyGroup): string[] {
  const slotsOf = (node: Node): string[] => propertyGroup.slotsOf?.(format, node) ?? [];
  const slots = slotsOf(nodes[0]!);
  if (nodes.length === 1 || slots.length < 2) return slots;
  const fewest = nodes.reduce((count, node) => Math.min(count, slotsOf(node).length), Infinity);
  return slots.slice(0, fewest).fill('');
}

function PropertyGroupBody({ inspected, propertyGroup, scope }: Props & { scope: Scope }) {
  const properties = commonProperties(scope);
  const inGroup = (title?: string): Named[] => properties.filter(([, { group }]) => group === title);
  const titles = new Set(properties.flatMap(([, { group }]) => group ?? []));
  const [only, ...others] = scope.targets;
  const readings = others.length ? undefined : propertyGroup.readings?.(only!.subject, inspected.nodes[0]!);
  const countImages = (title: string): string => {
    const { length } = inGroup(title).filter(([, { image, read }]) => image && !others.length && read(only!.subject));
    return length ? `${length} in use` : '';
  };
  return (
    <>
      {propertyGroup.table && (
        <Sharing inspected={inspected} propertyGroup={propertyGroup} slot={scope.address.slot ?? 0} />
      )}
      {Object.entries(readings ?? {}).map(([label, value]) => (
        <ReadingRow key={label} label={label} text={value.toLocaleString('en-US')} />
      ))}
      {!properties.length && !readings && <p class="summary">The selected nodes have no such setting in common.</p>}
      <Rows scope={scope} properties={inGroup()} />
      {[...titles].map((title) => (
        <Group key={title} title={title} badge={countImages(title)}>
          <Rows scope={scope} properties={inGroup(title)} />
        </Group>
      ))}
    </>
  );
}

function Rows({ scope, properties }: { scope: Scope; properties: Named[] }) {
  return properties.map((named) =>
    named[1].image ? (
      <TextureRow key={named[0]} scope={scope} named={named} />
    ) : (
      <PropertyRow key={named[0]} scope={scope} named={named} among={properties} />
    ),
  );
}

/** Warns that other nodes share the material or geometry, and offers Make Unique. */
function Sharing({ inspected: { format, nodes }, propertyGroup, slot }: Props & { slot: number }) {
  const users = countUsers(format, propertyGroup.key);
  const uuids = new Set(nodes.map((node) => uuidAt(node, propertyGroup.key, slot)));
  const instances = [...new Set(nodes.map(storedNodeOf))];
  const countOf = (uuid: Json | undefined): number => {
    if (!entryFor(format, propertyGroup.table!, uuid)?.value[ORIGIN]) return users.get(uuid) ?? 0;
    const parts = instances.flatMap((instance) =>
      nodesUnder(format, instance).filter((node) => storedNodeOf(node) === instance),
    );
    return parts.filter(({ value }) => [value[propertyGroup.key]].flat().includes(uuid)).length;
  };
  const reached = [...uuids].reduce((sum: number, uuid) => sum + countOf(uuid), 0);
  if (reached <= uuids.size) return null;
  const edit: Intent = { kind: 'makeUnique', nodes: handlesOf(nodes), propertyGroup: propertyGroup.key, slot };
  const title = `Give each selected node a ${propertyGroup.key} of its own`;
  return (
    <p class="summary sharing">
      <span>Shared by {reached.toLocaleString('en-US')} nodes</span>
      <EditButton
        kind="link"
        label={`Make Unique ${propertyGroup.label}`}
        text="Make Unique"
        title={title}
        edit={edit}
      />
    </p>
  );
}
