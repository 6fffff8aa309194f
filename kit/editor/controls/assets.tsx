import { signal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { assetKindOf, fileNameOf, type AssetKind } from '../../../core/model/files/asset-kinds';
import type { ViewCommand } from '../../../protocol/commands';
import { MAX_ASSETS, type AssetFile } from '../../../protocol/editor';
import { runCommand } from '../commands';
import type { Editor } from '../editor';
import { call } from '../state/host';
import { AssetTile } from './asset-tile';
import { FilterInput } from './filter-input';
import { IconButton } from './icon';
import { searchable } from './rows';
import { TileGrid, type TileFocus } from './tile';

const GROUPS: Record<string, readonly AssetKind[]> = {
  All: ['model', 'image', 'panorama', 'sound', 'script'],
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
  const rank = ({ link }: AssetFile): number => GROUPS.All!.indexOf(assetKindOf(link)!);
  const byName = new Intl.Collator(undefined, { numeric: true });
  const found = (await call('listAssets')) ?? [];
  files.value = found.sort((a, b) => rank(a) - rank(b) || byName.compare(fileNameOf(a.path), fileNameOf(b.path)));
}

export function AssetFilter() {
  return (
    <FilterInput label="Filter assets" value={assetFilter.value} onChange={(text) => (assetFilter.value = text)} />
  );
}

export function AssetActions({ editor }: { editor: Editor }) {
  const importButton = (icon: string, label: string, command: ViewCommand) => (
    <IconButton
      icon={icon}
      label={label}
      disabled={!editor.canEdit.value}
      onClick={() => runCommand(editor, command)}
    />
  );
  return (
    <>
      <AssetFilter />
      <select
        aria-label="Kind of asset"
        value={group.value}
        onChange={({ currentTarget }) => (group.value = currentTarget.value)}
      >
        {Object.keys(GROUPS).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      {importButton('new-file', 'Import Model…', 'importModel')}
      {importButton('link', 'Link Model…', 'linkModel')}
      <IconButton icon="refresh" label="Refresh Assets" onClick={() => void refresh()} />
    </>
  );
}

export function AssetGrid({ editor }: { editor: Editor }) {
  useEffect(() => {
    const load = (): void => void refresh();
    load();
    window.addEventListener('focus', load);
    return () => window.removeEventListener('focus', load);
  }, []);

  if (!files.value) return <p class="hint">Looking for files…</p>;
  if (!files.value.length) return <p class="hint">The workspace's models, images, sounds and scripts appear here.</p>;
  const wanted = searchable(assetFilter.value.trim());
  const shown = files.value.filter(
    ({ path }) => GROUPS[group.value]!.includes(assetKindOf(path)!) && searchable(path).includes(wanted),
  );
  if (!shown.length) return <p class="hint">No file matches.</p>;
  const tile = (i: number, focus: TileFocus) => <AssetTile editor={editor} file={shown[i]!} {...focus} />;
  return (
    <TileGrid keys={shown.map(({ link }) => link)} tile={tile}>
      {files.value.length >= MAX_ASSETS && <p class="hint">Only {MAX_ASSETS} files are listed.</p>}
    </TileGrid>
  );
}
