import { signal } from '@preact/signals';
import { RecordingAssets, type AssetSource } from '../../../core/model/files/assets';
import type { Project } from '../../../core/model/world-format/project';
import { disposeModel, loadModel } from '../../../core/scene/models/load-model';
import type { BuildServices } from '../../../core/scene/objects/builder';
import { inTurn, portrait } from '../../../kit/editor/controls/asset-thumbnails';
import { failedPicture, type SmallPicture } from '../../../kit/editor/controls/thumbnail';
import type { Editor } from '../../../kit/editor/editor';
import { call } from '../../../kit/editor/state/host';
import { AT_ORIGIN } from '../../../kit/editor/tools/placement';
import { loadSpecimen } from '../../../viewer/specimen';
import { contentFor, readCatalog, type CatalogItem } from '../model/catalog';

/** The models and prefabs of the project around a world, as they are on disk now. */
export class Catalog {
  /** Both are absent in a scene, and until they have been read. */
  readonly project = signal<Project | undefined>(undefined);
  readonly items = signal<readonly CatalogItem[] | undefined>(undefined);
  /** Counts the changes on disk that have outdated a thumbnail. */
  readonly changes = signal(0);
  private readonly thumbnails = new Map<string, { files: RecordingAssets; picture: Promise<SmallPicture> }>();
  private files: RecordingAssets | undefined;
  private projectAssets: AssetSource;
  private readonly services: BuildServices;

  constructor({ mirror, links, services }: Editor) {
    this.services = services;
    this.projectAssets = services.assets;
    mirror.observe({ replaced: (format) => void (format && format.kind !== 'scene' && !this.files && this.refresh()) });
    links.latest.subscribe((changed) => {
      const outdated = [...this.thumbnails].filter(([, { files }]) => changed.some((link) => files.dependsOn(link)));
      if (changed.some((link) => this.files?.dependsOn(link))) void this.read();
      this.forget(outdated.map(([key]) => key));
    });
  }

  async refresh(): Promise<void> {
    await this.read();
    this.forget([...this.thumbnails.keys()]);
  }

  /** Thumbnails are drawn one at a time, and skipped if their tile is gone by then. */
  async thumbnailOf(item: CatalogItem, isWanted: () => boolean): Promise<SmallPicture> {
    const key = JSON.stringify(item.source);
    const make = async (): Promise<SmallPicture> => {
      if (!isWanted()) return {};
      const files = new RecordingAssets(this.projectAssets);
      const picture = this.thumbnails.get(key)?.picture ?? this.draw(item, files);
      if (!this.thumbnails.has(key)) this.thumbnails.set(key, { files, picture });
      return picture.finally(() => void call('watch', [...files.paths]));
    };
    return this.thumbnails.get(key)?.picture ?? inTurn(make);
  }

  private forget(keys: readonly string[]): void {
    for (const key of keys) this.thumbnails.delete(key);
    if (keys.length) this.changes.value++;
  }

  private async read(): Promise<void> {
    this.projectAssets = readingJsonOnce(this.services.assets);
    const files = (this.files = new RecordingAssets(this.projectAssets));
    const { project, items } = await readCatalog(files);
    if (files !== this.files) return;
    [this.project.value, this.items.value] = [project, items];
    await call('watch', [...files.paths]);
  }

  private async draw(item: CatalogItem, assets: AssetSource): Promise<SmallPicture> {
    const services = { ...this.services, assets, warn() {} };
    try {
      // A model is read directly, so that a damaged one gives its reason and not a box.
      const model = item.link && 'modelRef' in item.source ? await loadModel(item.link, services) : undefined;
      const specimen = model
        ? { object: model, dispose: () => disposeModel(model) }
        : await loadSpecimen(contentFor(item, [AT_ORIGIN]), services);
      const picture = portrait(specimen.object);
      specimen.dispose();
      return picture;
    } catch (error) {
      return failedPicture(error);
    }
  }
}

/** Caches JSON files, because drawing one prefab reads all the others. */
function readingJsonOnce(assets: AssetSource): AssetSource {
  const read = new Map<string, Promise<Uint8Array>>();
  return {
    ...assets,
    read(path) {
      if (/\.json$/i.test(path) && !read.has(path)) read.set(path, assets.read(path));
      return read.get(path) ?? assets.read(path);
    },
  };
}
