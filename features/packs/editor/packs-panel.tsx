import { useEffect, useState } from 'preact/hooks';
import { Button } from '../../../kit/editor/controls/button';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { FilterInput } from '../../../kit/editor/controls/filter-input';
import { Tile, type TileFocus } from '../../../kit/editor/controls/tile';
import { TileGrid } from '../../../kit/editor/controls/tile-grid';
import { useOnFocus } from '../../../kit/editor/controls/use-async';
import type { Editor } from '../../../kit/editor/editor';
import { explainBehavior } from '../../behavior/model/behavior';
import { Audition } from '../../sound/editor/audition';
import { licenseLabel, PUBLIC_INDEX, type ItemKind, type ListedPack, type PackListing } from '../model/pack';
import { packBrowser, type Entry } from './browser';
import { fetchSource } from './commands';
import { ItemDetails, measuresOf, PackDetails } from './details';
import { coverOf, linkOfEntry, pictureOf } from './pictures';
import { isLayer, placeableOf, startPlacing, useItem, whyUnusable } from './using';

/** Two rows of tiles under the tabs. */
const MIN_HEIGHT = 192;

const KINDS: Record<ItemKind, { icon: string; hint: string }> = {
  object: { icon: 'symbol-method', hint: 'Click to place it, or drag it into the viewport' },
  texture: { icon: 'file-media', hint: 'Double-click to put it on the selection, or drag it onto a mesh' },
  material: { icon: 'symbol-color', hint: 'Double-click to put it on the selection, or drag it onto a mesh' },
  audio: { icon: 'unmute', hint: 'Double-click to put it on the selection, or drag it into the viewport' },
};
const LAYER_HINT = 'Double-click to paint the terrain with it';

const noPicture = () => Promise.resolve({});

export function PackActions() {
  const pack = packBrowser.pack.value;
  return (
    <>
      {pack && <Button icon="arrow-left" label="All Packs" text="All Packs" onClick={() => packBrowser.open()} />}
      <FilterInput
        label="Search packs"
        placeholder={pack ? `Search ${pack.title}` : 'Search all packs'}
        value={packBrowser.query.value}
        onChange={(text) => void packBrowser.search(text)}
      />
      <CommandButton icon="file-zip" label="Import Pack…" command="importPack" onlyReads />
      <CommandButton icon="cloud-download" label="Add Pack Source…" command="addPackSource" onlyReads />
      <Button icon="refresh" label="Refresh Packs" onClick={() => void packBrowser.refresh(true)} />
    </>
  );
}

export function Packs({ editor }: { editor: Editor }) {
  useEffect(() => {
    const { consoleHeight } = editor.preferences;
    consoleHeight.value = Math.max(consoleHeight.peek(), MIN_HEIGHT);
  }, []);
  // Another tab may have imported a pack, or a list may have been edited.
  useOnFocus(() => packBrowser.refresh());
  const listing = packBrowser.listing.value;
  if (!listing) return <p class="hint">Looking for packs…</p>;
  const showsItems = packBrowser.pack.value ?? packBrowser.query.value.trim();
  return (
    <div class="packs">{showsItems ? <Items editor={editor} /> : <Covers editor={editor} listing={listing} />}</div>
  );
}

function Covers({ editor, listing: { packs, sources, problems } }: { editor: Editor; listing: PackListing }) {
  const unfetched = sources.flatMap(({ url, isFetched }) => (isFetched ? [] : url));
  const offers = sources.some(({ url }) => url === PUBLIC_INDEX) ? unfetched : [...unfetched, PUBLIC_INDEX];
  const current = packs.find(({ id }) => id === packBrowser.current.value);
  const tile = (i: number, focus: TileFocus) =>
    packs[i] ? (
      <CoverTile pack={packs[i]} {...focus} />
    ) : (
      <SourceTile editor={editor} url={offers[i - packs.length]!} {...focus} />
    );
  return (
    <>
      <TileGrid
        label="Packs"
        keys={[...packs.map(({ id }) => id), ...offers]}
        tile={tile}
        currentKey={packBrowser.current}
      />
      {current ? (
        <PackDetails editor={editor} pack={current} />
      ) : (
        <section class="pack-details">
          {problems.map((problem) => (
            <p key={problem} role="alert">
              {problem}
            </p>
          ))}
          <p>Click a pack to open it. Nothing is downloaded until you click a cloud.</p>
        </section>
      )}
    </>
  );
}

function CoverTile({ pack, ...focus }: { pack: ListedPack } & TileFocus) {
  const open = () => packBrowser.open(pack.id);
  return (
    <Tile
      {...focus}
      name={pack.title}
      path={`${pack.title}\n${licenseLabel(pack.license)}`}
      hint={
        pack.zip ? 'Double-click to install it' : pack.isAvailable ? 'Click to open it' : 'Click to download its list'
      }
      icon={pack.isAvailable ? 'package' : 'cloud-download'}
      badge={pack.isAvailable ? undefined : 'cloud-download'}
      version={packBrowser.version.value}
      draw={() => coverOf(pack)}
      onChoose={pack.zip ? undefined : open}
      onUse={open}
    />
  );
}

function SourceTile({ editor, url, ...focus }: { editor: Editor; url: string } & TileFocus) {
  const fetch = () => fetchSource(editor, url);
  return (
    <Tile
      {...focus}
      name={url === PUBLIC_INDEX ? 'Public Packs' : new URL(url).host}
      path={url}
      hint="Click to download this index of packs"
      icon="cloud"
      version={0}
      draw={noPicture}
      onChoose={fetch}
      onUse={({ type }) => type === 'keydown' && fetch()}
    />
  );
}

function Items({ editor }: { editor: Editor }) {
  const [entries, pack] = [packBrowser.entries.value, packBrowser.pack.value];
  const keys = packBrowser.keys.value;
  const current = entries?.[keys.indexOf(packBrowser.current.value)];
  const tile = (i: number, focus: TileFocus) => <ItemTile editor={editor} entry={entries![i]!} {...focus} />;
  return (
    <>
      {entries?.length ? (
        <TileGrid
          key={`${pack?.id} ${packBrowser.query.value}`}
          label="Pack items"
          keys={keys}
          tile={tile}
          currentKey={packBrowser.current}
        />
      ) : (
        <p class="hint">
          {!entries
            ? 'Reading the list…'
            : packBrowser.query.value
              ? 'No name or tag matches.'
              : 'This pack lists nothing that can be used.'}
        </p>
      )}
      {current ? (
        <ItemDetails editor={editor} entry={current} />
      ) : pack ? (
        <PackDetails editor={editor} pack={pack} />
      ) : (
        // Without it, the tiles would move from under a click as the details appear.
        <section class="pack-details">
          <p>Click an item to see its size and license.</p>
        </section>
      )}
    </>
  );
}

function ItemTile({ editor, entry, ...focus }: { editor: Editor; entry: Entry } & TileFocus) {
  const { item } = entry;
  const isModel = item.kind === 'object';
  // A remote model without a thumbnail gets one once it has arrived.
  const [arrivals, setArrivals] = useState(0);
  const onFetched = (): void => setArrivals((count) => count + 1);
  const isHeard = editor.get(Audition).link.value === linkOfEntry(entry);

  return (
    <Tile
      {...focus}
      name={item.name}
      path={[item.name, measuresOf(item).join(' · '), item.isAnimated && explainBehavior(item.behavior)]
        .filter(Boolean)
        .join('\n')}
      hint={whyUnusable(editor, item) ?? (isLayer(editor, item) ? LAYER_HINT : KINDS[item.kind].hint)}
      icon={isHeard ? 'debug-stop' : KINDS[item.kind].icon}
      hidesPicture={isHeard}
      mark={item.isAnimated ? { icon: 'play', label: `Animated. ${explainBehavior(item.behavior)}` } : undefined}
      version={packBrowser.version.value + arrivals}
      draw={(isWanted) => pictureOf(entry, editor.services, isWanted)}
      onChoose={isModel ? () => startPlacing(editor, entry, onFetched) : undefined}
      onUse={({ type }) => (!isModel || type === 'keydown') && useItem(editor, entry)}
      placeable={isModel ? () => placeableOf(editor, entry, onFetched) : undefined}
      onDrop={(spot) => useItem(editor, entry, spot)}
    />
  );
}
