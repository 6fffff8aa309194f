import { portableBytes, toUtf8 } from '../document/bytes';
import type { Draft } from '../document/draft';
import { patchesOf, type Edit, type Patch } from '../document/edit';
import { stringifyExact, withExactNumbers } from '../document/exact-numbers';
import { asString, objectsIn, type JsonObject } from '../document/json';
import type { Handle, JsonRecord } from '../document/record-tree';
import { ValueDraft } from '../document/value-draft';
import { UserError } from '../errors';
import type { AssetSource } from '../model/files/assets';
import type { OpenFile } from '../model/formats/open';
import { applyIntents, perform, type Intent, type Outcome } from '../model/intents';
import { entitiesToMeasure } from '../model/measured-entities';
import type { Format, Node } from '../model/nodes/format';
import { prefabLinkOf } from '../model/nodes/instances';
import type { SceneFormat } from '../model/scene-format/scene-format';
import { copyOf } from '../model/structure';
import type { Library } from '../model/world-format/library';
import { changeLinks, isLinkIntent, linksOfIntents } from './link-intents';
import { LiveView } from './live-view';
import { changePrefabs, isPrefabIntent } from './prefab-intents';
import { SceneRehearsal } from './scene-rehearsal';
import { Sources } from './sources';
import { store } from './store';
import { storedCopy } from './stored-copy';
import { hasParts, storedEntity } from './world-instances';
import { WorldRehearsal } from './world-rehearsal';
import { WorldSources } from './world-sources';
import { WorldView } from './world-view';

const performAny: typeof perform = (work, intent) =>
  isPrefabIntent(intent) ? changePrefabs(work, intent) : perform(work, intent);

/**
 * An open file, with its prefab instances expanded. Edits address the expanded nodes, and only ever change the stored file.
 * Each method that changes something returns the patches that do the same to a copy of `format`.
 */
export class ExpandedFile {
  /** The stored nodes that link to a scene, or name a world's prefab. */
  private readonly linkNodes = new Set<Node>();
  private live: LiveView | undefined;
  private world: WorldView | undefined;
  private current: Sources;
  /** As of the last edit that was followed. */
  private hasLinks = false;

  constructor(readonly stored: OpenFile) {
    const { format } = stored;
    this.current = format.kind === 'scene' ? new Sources() : new WorldSources();
    const review = (node: JsonRecord) =>
      this.linkNodes[format.isNode(node) && this.linkOf(node) ? 'add' : 'delete'](node);
    for (const node of format.tree.records()) if (node.value.threeppAsset ?? node.value.prefabRef) review(node);
    this.hasLinks = this.linkNodes.size > 0;
    format.tree.observe(({ target, added, removed }) => {
      for (const node of removed) this.linkNodes.delete(node);
      for (const node of [target, ...added]) review(node);
    });
  }

  static async open(stored: OpenFile, assets: AssetSource): Promise<ExpandedFile> {
    const file = new ExpandedFile(stored);
    await file.prepare([], assets);
    return file;
  }

  /** The stored format itself, until the file has had an instance. It is expanded on first need. */
  get format(): Format {
    const { format } = this.stored;
    if (format.kind !== 'scene') return this.world?.format ?? format;
    if (this.linkNodes.size) this.live ??= new LiveView(format as SceneFormat, this.linkNodes, this.current);
    return this.live?.format ?? format;
  }

  get sources(): Sources {
    return this.current;
  }

  /** Of the file's own instances. */
  get links(): string[] {
    return [...new Set([...this.linkNodes].map((node) => this.linkOf(node)))];
  }

  /** What a page needs in order to open its own copy of `format`. */
  content(): { utf8: Uint8Array; handles: Handle[] } {
    const { tree } = this.format;
    const utf8 =
      this.live?.utf8() ??
      (this.world ? toUtf8(stringifyExact(withExactNumbers(tree.root.value))) : this.stored.document.utf8());
    return { utf8: portableBytes(utf8), handles: tree.handles() };
  }

  /** What Copy puts on the clipboard. */
  copyOf(handles: readonly Handle[]): JsonObject {
    const content = copyOf(this.format, handles);
    if (this.world)
      content.entities = objectsIn(content.entities).map((each) => storedEntity(each, this.world!.sources));
    return this.live ? storedCopy(content, this.current) : content;
  }

  /** An instance whose source has not been read is empty until it is. */
  useSources(sources: Sources): Patch[] {
    if (sources === this.current) return [];
    this.current = sources;
    if (sources instanceof WorldSources) return this.followWorld({ label: '', changes: [] });
    if (!this.live) return [];
    this.live.sources = sources;
    return this.live.follow([]);
  }

  async hasOutdatedSources(assets: AssetSource): Promise<boolean> {
    const now = await this.current.refreshed(this.links, assets);
    return !now.isSameAs(this.current);
  }

  /** Reads the sources that the file and these intents need. */
  async prepare(intents: readonly Intent[], assets: AssetSource): Promise<Patch[]> {
    return this.useSources(
      await this.current.including(
        [...this.links, ...linksOfIntents(intents, this.current instanceof WorldSources)],
        assets,
      ),
    );
  }

  /** As `edit`, for a caller that has no copy to keep up to date. */
  async editPrepared(intents: readonly Intent[], assets: AssetSource, library?: Library): Promise<Outcome> {
    await this.prepare(intents, assets);
    if (library && this.format.kind === 'prefab') await library.read(entitiesToMeasure(this.format, intents));
    return this.edit(intents, library);
  }

  /** Call it with each edit that has been applied to `stored` by another way. */
  follow(edit: Edit): Patch[] {
    if (this.current instanceof WorldSources) return this.followWorld(edit);
    const [hadLinks, { format }] = [this.hasLinks, this.stored];
    this.hasLinks = this.linkNodes.size > 0;
    // Nobody has a copy of a scene that has not been expanded yet.
    if (!this.live && (hadLinks || !this.hasLinks)) return hadLinks ? [] : patchesOf(edit);
    this.live ??= new LiveView(format as SceneFormat, this.linkNodes, this.current, edit.changes);
    return edit.changes.length ? this.live.follow(edit.changes) : [];
  }

  /** Applies an edit of the stored file again, or its inverse. */
  apply(edit: Edit): Patch[] {
    this.stored.document.apply(edit);
    return this.follow(edit);
  }

  /** As `applyIntents`. */
  edit(intents: readonly Intent[], library?: Library): Outcome & { patches: Patch[] } {
    const { format, stored } = this;
    const view = this.live ?? this.world;
    if (intents.some(isLinkIntent)) {
      if (!view) throw new UserError('That node is no prefab instance.');
      const outcome = changeLinks(stored, view, intents.filter(isLinkIntent));
      return { ...outcome, patches: this.follow(outcome.edit) };
    }
    const subjects = intents.flatMap((intent) =>
      'nodes' in intent ? intent.nodes : 'node' in intent ? [intent.node] : [],
    );
    // A brush stroke is too large to rehearse, and like any edit that is not about an entity, it reaches no part.
    const reachesParts =
      intents.some(isPrefabIntent) || subjects.some((handle) => format.tree.find(handle)?.kind === 'entity');
    if (!view || (this.world && !reachesParts)) {
      const outcome = applyIntents(stored, intents, library, performAny);
      return { ...outcome, patches: this.follow(outcome.edit) };
    }
    let [patches, made] = [[] as Patch[], new Map<Handle, Handle>()];
    const edit = (label: string, write: (draft: Draft) => void, willChange?: (record: JsonRecord) => void): Edit => {
      const result = this.rehearse(view, label, write, subjects, willChange);
      ({ patches, made } = result);
      return result.edit;
    };
    const outcome = applyIntents({ format, document: { edit } }, intents, library, performAny);
    const added = outcome.added
      .map((handle) => made.get(handle) ?? handle)
      .filter((handle) => format.tree.find(handle));
    return { ...outcome, added, patches };
  }

  /** As `JsonDocument.edit`, for `format`. */
  write(label: string, write: (draft: Draft) => void, subjects: readonly Handle[]): { edit: Edit; patches: Patch[] } {
    if (this.format !== this.stored.format) return this.rehearse((this.live ?? this.world)!, label, write, subjects);
    const edit = this.stored.document.edit(label, write);
    return { edit, patches: this.follow(edit) };
  }

  private linkOf({ value }: Node): string {
    return this.stored.format.kind === 'scene' ? prefabLinkOf(value) : asString(value.prefabRef);
  }

  /** A world has a view of its own only once an instance has parts to show. */
  private followWorld(edit: Edit): Patch[] {
    const sources = this.current as WorldSources;
    if (this.world) {
      this.world.sources = sources;
      return this.world.follow(edit.changes);
    }
    const touched = edit.changes.flatMap(({ target }) => this.stored.format.tree.find(target) ?? []);
    const mayHaveParts = !touched.length || touched.some(({ kind }) => kind === 'file' || kind === 'entity');
    if (!mayHaveParts || ![...this.linkNodes].some(({ value }) => hasParts(value, sources))) return patchesOf(edit);
    this.world = new WorldView(this.stored.format, this.linkNodes, sources);
    return [...patchesOf(edit), ...this.world.follow([])];
  }

  private rehearse(
    live: LiveView | WorldView,
    label: string,
    write: (draft: Draft) => void,
    subjects: readonly Handle[],
    willChange?: (record: JsonRecord) => void,
  ) {
    const [{ tree }, { format, document }] = [live.format, this.stored];
    tree.reserveHandlesBelow(format.tree.firstFreeHandle);
    const rehearsal =
      live instanceof LiveView
        ? new SceneRehearsal(live.format, willChange)
        : new WorldRehearsal(live, format, willChange);
    let [edit, made] = [{ label, changes: [] } as Edit, new Map<Handle, Handle>()];
    const hints = () =>
      rehearsal.patches
        .filter(({ hint }) => hint)
        .map((patch) => ({ ...patch, target: made.get(patch.target) ?? patch.target }));
    try {
      write(rehearsal);
      format.tree.reserveHandlesBelow(tree.firstFreeHandle);
      edit = document.edit(label, (draft) => {
        made =
          rehearsal instanceof WorldRehearsal
            ? rehearsal.store(draft)
            : store(live as LiveView, rehearsal, subjects, format as SceneFormat, draft);
        for (const { target, path, hint } of hints())
          if (format.tree.find(target)) draft.setHint(format.tree.find(target)!, path, hint!);
      });
    } finally {
      rehearsal.takeBack();
    }
    const patches = edit.changes.length ? live.follow(edit.changes) : [];
    // A part's hint is in no edit. One that outlasts an undo only chooses among equal readings.
    const draft = new ValueDraft(tree);
    for (const { target, path, hint } of hints()) if (tree.find(target)) draft.setHint(tree.find(target)!, path, hint!);
    return { edit, made, patches: [...patches, ...draft.patches] };
  }
}
