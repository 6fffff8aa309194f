import type { Node } from '../../../core/model/nodes/format';
import { FIELD_TABLES, hasTable } from '../../../core/model/world-format/landscape-fields';
import { readRiver } from '../../../core/model/world-format/river';
import { terrainNodeOf } from '../../../core/model/world-format/terrain';
import { CommandButton, EditButton } from '../../../kit/editor/controls/command-button';
import { Section } from '../../../kit/editor/controls/section';
import type { Editor } from '../../../kit/editor/editor';
import type { Inspected } from '../../../kit/editor/extension-points';
import { FieldRows } from './field-rows';
import { TerrainSections } from './terrain-section';

const PLAIN_TABLES = ['environment', 'light', 'water', 'river'] as const;

/** The inspector's part for a world's environment, lights, water, rivers and terrain. */
export function LandscapeSections({ inspected }: { inspected: Inspected }) {
  const { editor, format, nodes } = inspected;
  const tables = PLAIN_TABLES.filter((key) => nodes.every((node) => hasTable(format.kind, node, FIELD_TABLES[key])));
  const only = nodes.length === 1 ? nodes[0] : undefined;
  return (
    <>
      {tables.map((table) => (
        <Section key={table} title={FIELD_TABLES[table].label}>
          <FieldRows nodes={nodes} table={table} />
          {table === 'river' && terrainNodeOf(format) && (
            <CommandButton label="Carve Riverbed" command="carveRiverbed" />
          )}
        </Section>
      ))}
      {only?.kind === 'river' && <RiverPoints editor={editor} node={only} />}
      {only?.kind === 'terrain' && <TerrainSections editor={editor} node={only} />}
    </>
  );
}

function RiverPoints({ editor, node }: { editor: Editor; node: Node }) {
  void editor.mirror.revision.value;
  const { points } = readRiver(node.value);
  const actionsFor = (point: number) => (
    <>
      <EditButton
        icon="add"
        label={`Insert after Point ${point + 1}`}
        edit={{ kind: 'insertRiverPoint', node: node.handle, point }}
      />
      <EditButton
        icon="trash"
        label={`Remove Point ${point + 1}`}
        disabled={points.length <= 2}
        edit={{ kind: 'removeRiverPoint', node: node.handle, point }}
      />
    </>
  );
  return (
    <Section title="Points" badge={String(points.length)}>
      {points.map((_, item) => (
        <FieldRows key={item} item={item} nodes={[node]} table="point" actions={{ width: actionsFor(item) }} />
      ))}
    </Section>
  );
}
