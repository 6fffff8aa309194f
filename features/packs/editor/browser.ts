import { batch, computed, signal } from '@preact/signals';
import { searchable } from '../../../kit/editor/controls/rows';
import { call } from '../../../kit/editor/state/host';
import type { ListedPack, PackItem, PackListing } from '../model/pack';
import { pictureRequests } from './picture-requests';

/** How many items are asked for first: more than one screen holds. The rest of a long list follows. */
const FIRST_ITEMS = 120;
/** How long the rest of a list waits for the first screen's thumbnails. */
const MAX_WAIT_MILLISECONDS = 1000;

export interface Entry {
  pack: ListedPack;
  item: PackItem;
}

export const keyOf = ({ pack, item }: Entry): string => JSON.stringify([pack.id, item.id]);

/** What the Packs tab shows. */
class PackBrowser {
  /** Absent until the host has answered. */
  readonly listing = signal<PackListing | undefined>(undefined);
  readonly query = signal('');
  /** The key of the tile whose details are shown. */
  readonly current = signal('');
  /** Counts the changes that may have outdated a picture. */
  readonly version = signal(0);
  private readonly openId = signal<string | undefined>(undefined);
  private readonly loaded = signal<ReadonlyMap<string, readonly PackItem[]>>(new Map());
  private readonly loading = new Set<string>();

  readonly pack = computed(() =>
    this.listing.value?.packs.find(({ id, isAvailable }) => isAvailable && id === this.openId.value),
  );

  /** The open pack's items that match, or else those of every available pack. Absent while none has arrived. */
  readonly entries = computed((): Entry[] | undefined => {
    const packs = this.pack.value ? [this.pack.value] : (this.listing.value?.packs ?? []);
    if (!packs.some(({ id }) => this.loaded.value.has(id))) return undefined;
    const all = packs.flatMap((pack) => (this.loaded.value.get(pack.id) ?? []).map((item) => ({ pack, item })));
    const words = searchable(this.query.value).split(/\s+/).filter(Boolean);
    const textOf = ({ name, tags, isAnimated }: PackItem) =>
      searchable([name, ...tags, isAnimated ? 'animated' : ''].join(' '));
    return words.length ? all.filter(({ item }) => words.every((word) => textOf(item).includes(word))) : all;
  });

  readonly keys = computed(() => (this.entries.value ?? []).map(keyOf));

  /** @param isChanged Packs have been added or replaced. */
  async refresh(isChanged = false): Promise<void> {
    const isFirst = !this.listing.peek();
    const listing = await call('listPacks');
    this.loading.clear();
    batch(() => {
      this.listing.value = listing ?? { packs: [], sources: [], problems: [] };
      if (isFirst && listing?.packs.length === 1 && !listing.problems.length)
        this.openId.value ??= listing.packs[0]!.id;
      if (!isChanged) return;
      this.loaded.value = new Map();
      this.version.value++;
    });
    await this.loadShown();
  }

  /** Fetches or installs it first, if it is not available offline. Without an id, it shows all the packs. */
  async open(id?: string): Promise<void> {
    const pack = this.listing.peek()?.packs.find((each) => each.id === id);
    if (pack && !pack.isAvailable) {
      if (!(await call('fetchPack', pack.id))) return;
      await this.refresh(pack.zip !== undefined);
    }
    batch(() => ([this.openId.value, this.query.value, this.current.value] = [id, '', '']));
    await this.loadShown();
  }

  async search(query: string): Promise<void> {
    this.query.value = query;
    await this.loadShown();
  }

  /** Every item that is available offline. */
  async everything(): Promise<Entry[]> {
    await this.refresh();
    const packs = this.listing.peek()!.packs.filter(({ isAvailable }) => isAvailable);
    const lists = packs.map(async (pack) =>
      ((await call('packItems', pack.id, null)) ?? []).map((item) => ({ pack, item })),
    );
    return (await Promise.all(lists)).flat();
  }

  private async loadShown(): Promise<void> {
    const [open, all] = [this.pack.peek(), this.listing.peek()?.packs ?? []];
    const wanted = open ? [open] : this.query.peek() ? all.filter(({ isAvailable }) => isAvailable) : [];
    await Promise.all(wanted.map(({ id }) => this.load(id)));
  }

  private async load(id: string): Promise<void> {
    if (this.loading.has(id)) return;
    this.loading.add(id);
    const show = (items: readonly PackItem[] = []): void =>
      void (this.loaded.value = new Map(this.loaded.peek()).set(id, items));
    const most = this.loaded.peek().has(id) ? null : FIRST_ITEMS;
    const first = await call('packItems', id, most);
    show(first);
    if (first?.length !== most) return;
    // The pictures of the first screen are asked for within two frames, and should not wait behind the long list.
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    await Promise.race([
      pictureRequests.onIdle(),
      new Promise((resolve) => setTimeout(resolve, MAX_WAIT_MILLISECONDS)),
    ]);
    show((await call('packItems', id, null)) ?? first);
  }
}

export const packBrowser = new PackBrowser();
