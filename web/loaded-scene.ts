import type { Group, Object3D } from 'three';
import type { Node } from '../core/model/nodes/format';
import { readRender, type RenderSettings } from '../core/model/render';
import type { Effects } from '../viewer/effects/effects';
import { needsEffects } from '../viewer/look';
import { Drawing } from './draw/drawing';
import { EnvironmentLoan } from './draw/environment';
import { Queries } from './queries';
import type { LoadOptions } from './types';
import { buildContent, disposeContent, type Content } from './load/content';
import { Downloads, type DownloadOptions } from './load/downloads';
import { openSource } from './load/source';

export interface OwnOptions extends LoadOptions, Pick<DownloadOptions, 'onNeeds'> {
  /** Off for a page that never asks about components, and so need not download their declarations. */
  readsComponents?: boolean;
}

/** All of a level that a reload replaces. */
export class LoadedScene {
  readonly object: Object3D;
  readonly queries: Queries;
  readonly drawing: Drawing;
  readonly environment: EnvironmentLoan | undefined;
  readonly settings: RenderSettings;
  effects: Effects | undefined;

  private constructor(
    readonly content: Content,
    root: Group,
    { instancing = true, environment = true }: LoadOptions,
  ) {
    const { graph } = content;
    this.queries = new Queries(content);
    this.object = this.queries.objectOf(graph.format.root);
    this.drawing = new Drawing(content, root, instancing);
    this.environment = environment ? new EnvironmentLoan(graph.scene) : undefined;
    this.settings = readRender(graph.format);
  }

  static async load(
    url: string,
    root: Group,
    options: OwnOptions,
    cache: RequestCache,
    warn: (text: string, node?: Node) => void,
  ): Promise<LoadedScene> {
    const { signal, renderer, readsComponents = true } = options;
    const downloads = new Downloads(options, cache);
    let loaded: LoadedScene | undefined;
    try {
      const content = await buildContent(url, await openSource(url, downloads), warn, readsComponents);
      loaded = new LoadedScene(content, root, options);
      await loaded.drawing.loadPlugins();
      if (renderer && needsEffects(loaded.settings))
        loaded.effects = new (await import('../viewer/effects/effects')).Effects();
      signal?.throwIfAborted();
      // What Play fetches later is no part of the loading.
      downloads.options = {};
      return loaded;
    } catch (error) {
      loaded?.dispose();
      throw signal?.aborted ? signal.reason : error;
    }
  }

  dispose(): void {
    this.object.removeFromParent();
    this.environment?.end();
    this.effects?.dispose();
    this.drawing.dispose();
    disposeContent(this.content);
  }
}
