import { useState } from 'preact/hooks';
import { integer, toggle, type Field, type FieldValue } from '../../../core/model/components/fields';
import type { Intent } from '../../../core/model/intents';
import type { Node } from '../../../core/model/nodes/format';
import { LONGEST_SIDE, looseTerrain, type GridSize } from '../../../core/model/world-format/terrain';
import { CommandButton, EditButton } from '../../../kit/editor/controls/command-button';
import { FieldRow, ReadingRow } from '../../../kit/editor/controls/field-row';
import { Group, Section } from '../../../kit/editor/controls/section';
import { looseSetting } from '../../../kit/editor/controls/setting';
import type { Editor } from '../../../kit/editor/editor';
import { gridOver, isWhole } from '../model/grid';
import { FieldRows } from './field-rows';
import { LayersSection } from './layers';

export const gridSide = (label: string, fallback = 2): Field<number> =>
  integer({ label, default: fallback, min: 2, max: LONGEST_SIDE, hint: 'In vertices' });

const RESIZE_FIELDS = {
  width: gridSide('New width'),
  depth: gridSide('New depth'),
  keepsExtent: toggle({
    label: 'Keep extent',
    default: true,
    hint: 'Changes the cell size, to cover the same ground. Each side then follows the other',
  }),
};

interface Props {
  editor: Editor;
  node: Node;
}

export function TerrainSections({ editor, node }: Props) {
  void editor.mirror.revision.value;
  const terrain = looseTerrain(node.value);
  const { width, depth, cellSize } = terrain;
  const meters = (vertices: number): number => Number(((vertices - 1) * cellSize).toFixed(2));
  return (
    <>
      <Section title="Terrain">
        {!isWhole(terrain) && (
          <>
            <p class="summary warning">
              Its lists do not fit its grid. Repair pads them with zeros, or cuts them short.
            </p>
            <EditButton kind="primary" label="Repair" edit={{ kind: 'repair' }} />
          </>
        )}
        <ReadingRow label="Vertices" text={`${width} × ${depth}`} />
        <ReadingRow label="Extent" text={`${meters(width)} × ${meters(depth)} m`} />
        <FieldRows nodes={[node]} table="terrain" />
        <div class="section-buttons">
          <CommandButton label="Sculpt and Paint" command="useTool" argument="terrain" />
          <CommandButton label="Remove" command="removeTerrain" />
        </div>
        <Group title="Resize">
          <Resize key={`${width} ${depth}`} node={node} size={{ width, depth }} />
        </Group>
        <Group title="Heightmap">
          <div class="section-buttons">
            <CommandButton label="Import PNG…" command="importHeightmap" />
            <CommandButton label="Export PNG…" command="exportHeightmap" onlyReads />
          </div>
        </Group>
      </Section>
      <LayersSection editor={editor} node={node} />
    </>
  );
}

function Resize({ node, size }: { node: Node; size: GridSize }) {
  const [wanted, setWanted] = useState({ ...size, keepsExtent: true });
  const { keepsExtent, ...newSize } = wanted;
  const resize: Intent = { kind: 'resizeTerrain', node: node.handle, size: newSize, keepsExtent };
  const change = (name: string, value: FieldValue): void =>
    setWanted((old) => {
      const next = { ...old, [name]: value };
      const side = name === 'depth' || (name !== 'width' && next.width === size.width) ? 'depth' : 'width';
      return next.keepsExtent ? { ...next, ...gridOver(size, side, next[side]) } : next;
    });
  const isSame = newSize.width === size.width && newSize.depth === size.depth;
  return (
    <>
      {Object.entries(RESIZE_FIELDS).map(([name, field]) => (
        <FieldRow
          key={name}
          setting={looseSetting(field, wanted[name as keyof typeof wanted], (value) => change(name, value))}
        />
      ))}
      <EditButton label="Resample" disabled={isSame} edit={resize} />
    </>
  );
}
