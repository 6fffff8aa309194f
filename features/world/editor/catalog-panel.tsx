import { signal } from '@preact/signals';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import { PROJECT_FILE, projectValue } from '../../../core/model/world-format/project';
import { attempt, runCommand } from '../../../kit/editor/commands';
import { AssetFilter, assetFilter, AssetGrid } from '../../../kit/editor/controls/assets';
import { IconButton } from '../../../kit/editor/controls/icon';
import { searchable } from '../../../kit/editor/controls/rows';
import { Tile, TileGrid, type TileFocus } from '../../../kit/editor/controls/tile';
import type { Editor } from '../../../kit/editor/editor';
import { snappedSpotAt } from '../../../kit/editor/ground';
import { call } from '../../../kit/editor/state/host';
import { poseAt, type Placeable } from '../../../kit/editor/tools/placement';
import { PREFAB_CATEGORY, refOf, type CatalogItem } from '../model/catalog';
import { Catalog } from './catalog';
import { placeableOf, placeAt, startPlacing } from './commands';

const [ALL, MODELS, FILES] = ['All', 'Models', 'Workspace files'];

const group = signal(ALL);

const isPrefab = ({ source }: CatalogItem): boolean => 'prefabRef' in source;

/** Falls back to All when the chosen category is no longer in the project. */
function groupsOf(editor: Editor): { groups: string[]; open: string } {
  const categories = (editor.get(Catalog).items.value ?? [])
    .filter((item) => !isPrefab(item))
    .map(({ category }) => category);
  const groups = [...new Set([ALL, PREFAB_CATEGORY, MODELS, ...categories.sort(), FILES])];
  return { groups, open: groups.includes(group.value) ? group.value : ALL };
}

export function CatalogActions({ editor }: { editor: Editor }) {
  const { groups, open } = groupsOf(editor);
  return (
    <>
      <AssetFilter />
      <select aria-label="Category" value={open} onChange={({ currentTarget }) => (group.value = currentTarget.value)}>
        {groups.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      <IconButton
        icon="package"
        label="New Prefab…"
        disabled={!editor.canEdit.value}
        onClick={() => runCommand(editor, 'newPrefab')}
      />
      <IconButton icon="refresh" label="Refresh Assets" onClick={() => void editor.get(Catalog).refresh()} />
    </>
  );
}

export function CatalogGrid({ editor }: { editor: Editor }) {
  const [{ open }, items, project] = [
    groupsOf(editor),
    editor.get(Catalog).items.value,
    editor.get(Catalog).project.value,
  ];
  if (open === FILES) return <AssetGrid editor={editor} />;
  if (!items || !project) return <p class="hint">Looking for the project…</p>;
  const wanted = searchable(assetFilter.value.trim());
  const shown = items.filter(
    (item) =>
      (open === ALL || open === item.category || (open === MODELS && !isPrefab(item))) &&
      [item.name, fileNameOf(refOf(item))].some((text) => searchable(text).includes(wanted)),
  );
  if (!shown.length)
    return (
      <p class="hint">
        {open === PREFAB_CATEGORY && !wanted
          ? 'Select some entities, and make a prefab of them in the inspector.'
          : 'Nothing matches.'}
      </p>
    );
  const where = project.hasFile ? projectValue(project, 'modelsDir') : `this folder, or in that of an ${PROJECT_FILE},`;
  return (
    <TileGrid
      keys={shown.map(({ source }) => JSON.stringify(source))}
      tile={(i, focus) => <CatalogTile editor={editor} item={shown[i]!} {...focus} />}
    >
      {items.length === 1 && (
        <p class="hint">The .glb and .gltf models in {where} appear here. Packs has some to start with.</p>
      )}
    </TileGrid>
  );
}

function CatalogTile({ editor, item, ...focus }: { editor: Editor; item: CatalogItem } & TileFocus) {
  const [{ placement, canEdit }, catalog] = [editor, editor.get(Catalog)];
  const hint = `Click to place it, or drag it into the viewport${isPrefab(item) ? '. Double-click to edit it' : ''}`;
  let carried: Placeable | undefined;

  function carry(event?: PointerEvent): void {
    const spot = event && canEdit.peek() ? snappedSpotAt(editor, event) : undefined;
    if (spot) placement.preview((carried ??= placeableOf(editor, item)), poseAt(spot.point), spot);
    else placement.ghost.hide();
  }

  function edit(): void {
    editor.toolbox.deactivate();
    void call('openScene', item.link!);
  }

  return (
    <Tile
      {...focus}
      editor={editor}
      name={item.name}
      path={item.link ? refOf(item) : 'A placeholder, for what only the game draws'}
      hint={hint}
      icon={isPrefab(item) ? 'package' : 'symbol-method'}
      badge={isPrefab(item) ? 'package' : undefined}
      version={catalog.changes.value}
      draw={(isWanted) => catalog.thumbnailOf(item, isWanted)}
      onChoose={() => attempt(editor, () => startPlacing(editor, item))}
      onUse={(event) =>
        event.type === 'keydown' ? attempt(editor, () => placeAt(editor, item)) : isPrefab(item) && edit()
      }
      onCarry={carry}
      onDrop={(spot) => placeAt(editor, item, spot)}
    />
  );
}
