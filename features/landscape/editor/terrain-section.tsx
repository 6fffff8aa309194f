import { useState } from 'preact/hooks';
import { integer, toggle, type Field, type FieldValue } from '../../../core/model/components/fields';
import type { Node } from '../../../core/model/nodes/format';
import { LONGEST_SIDE, looseTerrain, type GridSize } from '../../../core/model/world-format/terrain';
import { CommandButton } from '../../../kit/editor/controls/command-button';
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
  const repair = (): void => void editor.mirror.edit({ kind: 'repair' });
  return (
    <>
      <Section title="Terrain">
        {!isWhole(terrain) && (
          <>
            <p class="summary warning">
              Its lists do not fit its grid. Repair pads them with zeros, or cuts them short.
            </p>
            <button class="button" disabled={!editor.canEdit.value} onClick={repair}>
              Repair
            </button>
          </>
        )}
        <ReadingRow label="Vertices" text={`${width} × ${depth}`} />
        <ReadingRow label="Extent" text={`${meters(width)} × ${meters(depth)} m`} />
        <FieldRows editor={editor} nodes={[node]} table="terrain" />
        <div class="button-row">
          <CommandButton editor={editor} command="useTool" argument="terrain">
            Sculpt and Paint
          </CommandButton>
          <CommandButton editor={editor} command="removeTerrain">
            Remove
          </CommandButton>
        </div>
        <Group title="Resize">
          <Resize key={`${width} ${depth}`} editor={editor} node={node} size={{ width, depth }} />
        </Group>
        <Group title="Heightmap">
          <div class="button-row">
            <CommandButton editor={editor} command="importHeightmap">
              Import PNG…
            </CommandButton>
            <CommandButton editor={editor} command="exportHeightmap" onlyReads>
              Export PNG…
            </CommandButton>
          </div>
        </Group>
      </Section>
      <LayersSection editor={editor} node={node} />
    </>
  );
}

function Resize({ editor, node, size }: Props & { size: GridSize }) {
  const [wanted, setWanted] = useState({ ...size, keepsExtent: true });
  const { keepsExtent, ...newSize } = wanted;
  const resize = (): void =>
    void editor.mirror.edit({ kind: 'resizeTerrain', node: node.handle, size: newSize, keepsExtent });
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
          editor={editor}
          setting={looseSetting(field, wanted[name as keyof typeof wanted], (value) => change(name, value))}
        />
      ))}
      <button class="button secondary" disabled={!editor.canEdit.value || isSame} onClick={resize}>
        Resample
      </button>
    </>
  );
}
