import { signal, type Signal } from '@preact/signals';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import { MAX_ASSETS, type AssetFile } from '../../../protocol/editor';
import { runCommand } from '../commands';
import { addPrefab, useFile } from '../commands/files';
import type { Editor } from '../editor';
import { FILE_HANDLERS } from '../extension-points';
import { call } from '../state/host';
import type { Spot } from '../tools/resting';
import { thumbnailOf, tileKindOf, type TileKind } from './asset-thumbnails';
import { Button } from './button';
import { CommandButton } from './command-button';
import { FilterInput } from './filter-input';
import { searchable } from './rows';
import { Tile, type TileFocus } from './tile';
import { TileGrid } from './tile-grid';
import { useOnFocus } from './use-async';

const GROUPS: Record<string, readonly TileKind[]> = {
  All: ['model', 'image', 'panorama', 'sound', 'script', 'prefab'],
  Prefabs: ['prefab'],
  Models: ['model'],
  Images: ['image', 'panorama'],
  Sounds: ['sound'],
  Scripts: ['script'],
};

/** Undefined until the first search has ended. */
const files = signal<readonly AssetFile[] | undefined>(undefined);
export const assetFilter = signal('');
const group = signal('All');

async function refresh(): Promise<void> {
  const rank = ({ link }: AssetFile): number => GROUPS.All!.indexOf(tileKindOf(link));
  const byName = new Intl.Collator(undefined, { numeric: true });
  const found = (await call('listAssets')) ?? [];
  files.value = found.sort((a, b) => rank(a) - rank(b) || byName.compare(fileNameOf(a.path), fileNameOf(b.path)));
}

/** The filter field, and a drop-down of the groups that a grid can show. */
export function AssetFilter({ label, groups, chosen }: { label: string; groups: string[]; chosen: Signal<string> }) {
  const open = groups.includes(chosen.value) ? chosen.value : groups[0];
  return (
    <>
      <FilterInput label="Filter assets" value={assetFilter.value} onChange={(text) => (assetFilter.value = text)} />
      <select aria-label={label} value={open} onChange={({ currentTarget }) => (chosen.value = currentTarget.value)}>
        {groups.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </>
  );
}

export function AssetActions() {
  return (
    <>
      <AssetFilter label="Kind of asset" groups={Object.keys(GROUPS)} chosen={group} />
      <CommandButton icon="new-file" label="Import Model…" command="importModel" />
      <CommandButton icon="link" label="Link Model…" command="linkModel" />
      <Button icon="refresh" label="Refresh Assets" onClick={refresh} />
    </>
  );
}

export function AssetGrid({ editor }: { editor: Editor }) {
  useOnFocus(refresh);

  if (!files.value) return <p class="hint">Looking for files…</p>;
  if (!files.value.length)
    return <p class="hint">The workspace's models, images, sounds, scripts and other scenes appear here.</p>;
  const wanted = searchable(assetFilter.value.trim());
  const shown = files.value.filter(
    ({ path }) => GROUPS[group.value]!.includes(tileKindOf(path)) && searchable(path).includes(wanted),
  );
  if (!shown.length) return <p class="hint">No file matches.</p>;
  const tile = (i: number, focus: TileFocus) => <AssetTile editor={editor} file={shown[i]!} {...focus} />;
  return (
    <TileGrid label="Assets" keys={shown.map(({ link }) => link)} tile={tile}>
      {files.value.length >= MAX_ASSETS && <p class="hint">Only {MAX_ASSETS} files are listed.</p>}
    </TileGrid>
  );
}

const KINDS: Record<TileKind, { icon: string; use: string }> = {
  prefab: {
    icon: 'package',
    use: 'Double-click to add an instance, with Shift to open it, or drag it into the viewport',
  },
  model: { icon: 'symbol-method', use: 'Double-click to import, with Shift to link, or drag it into the viewport' },
  image: { icon: 'file-media', use: 'Double-click to put it on the selection, or drag it onto a mesh' },
  panorama: { icon: 'globe', use: 'Double-click to light the scene with it' },
  sound: { icon: 'unmute', use: 'Drag it into the scene, or double-click to hear it' },
  script: { icon: 'code', use: 'Double-click to attach it to the selection, or drag it onto a node' },
};

function AssetTile({ editor, file, ...focus }: { editor: Editor; file: AssetFile } & TileFocus) {
  const { link, path } = file;
  const kind = tileKindOf(link);
  const isHeard = FILE_HANDLERS.all.some((handler) => handler.isPlaying?.(editor, link));
  const use = (opens: boolean, spot?: Spot) => (kind === 'prefab' && !opens ? addPrefab : useFile)(editor, link, spot);

  return (
    <Tile
      {...focus}
      name={fileNameOf(link)}
      path={path}
      hint={KINDS[kind].use}
      icon={isHeard ? 'debug-stop' : KINDS[kind].icon}
      hidesPicture={isHeard}
      version={file.modified}
      draw={(isWanted) => thumbnailOf(file, editor.services, isWanted)}
      onUse={({ shiftKey }) => (shiftKey && kind === 'model' ? runCommand(editor, 'linkModel', link) : use(shiftKey))}
      onDrop={(spot) => use(false, spot)}
    />
  );
}
