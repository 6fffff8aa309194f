import { signal } from '@preact/signals';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import { PROJECT_FILE, projectValue } from '../../../core/model/world-format/project';
import { AssetFilter, assetFilter, AssetGrid } from '../../../kit/editor/controls/assets';
import { Button } from '../../../kit/editor/controls/button';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { searchable } from '../../../kit/editor/controls/rows';
import { Tile, type TileFocus } from '../../../kit/editor/controls/tile';
import { TileGrid } from '../../../kit/editor/controls/tile-grid';
import type { Editor } from '../../../kit/editor/editor';
import { call } from '../../../kit/editor/state/host';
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
  return (
    <>
      <AssetFilter label="Category" groups={groupsOf(editor).groups} chosen={group} />
      <CommandButton icon="package" label="New Prefab…" command="newPrefab" />
      <Button icon="refresh" label="Refresh Assets" onClick={() => void editor.get(Catalog).refresh()} />
    </>
  );
}

export function CatalogGrid({ editor }: { editor: Editor }) {
  const [{ open }, catalog] = [groupsOf(editor), editor.get(Catalog)];
  const [items, project] = [catalog.items.value, catalog.project.value];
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
      label="Assets"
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
  const catalog = editor.get(Catalog);
  const hint = `Click to place it, or drag it into the viewport${isPrefab(item) ? '. Double-click to edit it' : ''}`;

  function edit(): void {
    editor.toolbox.deactivate();
    void call('openScene', item.link!);
  }

  return (
    <Tile
      {...focus}
      name={item.name}
      path={item.link ? refOf(item) : 'A placeholder, for what only the game draws'}
      hint={hint}
      icon={isPrefab(item) ? 'package' : 'symbol-method'}
      badge={isPrefab(item) ? 'package' : undefined}
      version={catalog.changes.value}
      draw={(isWanted) => catalog.thumbnailOf(item, isWanted)}
      onChoose={() => startPlacing(editor, item)}
      onUse={(event) => (event.type === 'keydown' ? placeAt(editor, item) : isPrefab(item) && edit())}
      placeable={() => placeableOf(editor, item)}
      onDrop={(spot) => placeAt(editor, item, spot)}
    />
  );
}
