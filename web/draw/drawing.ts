import { Vector3, type Camera, type Object3D } from 'three';
import { lightsBeyondBudget } from '../../core/scene/world/light-budget';
import { DRAW_PLUGINS, type DrawPlugin, type LoadedLevel } from '../../kit/web/extension-points';
import type { Content } from '../load/content';
import type { LevelLayers, RenderPass } from '../objects/layers';
import { Batcher } from './batcher';

/** Decides in each of the user's renders how a level's objects are drawn. */
export class Drawing {
  plugins: DrawPlugin[] = [];
  readonly level: LoadedLevel;
  private readonly batcher: Batcher;
  private readonly extras: Object3D[] = [];
  /** Ends the latest pass. After it, an exporter that walks `children` finds only the level's own objects. */
  private endPass = (): void => {};
  /** The batches that the outermost render has yet to draw. A mirror renders in between, and must find them the same. */
  private pending = 0;

  constructor(
    private readonly content: Content,
    root: Object3D,
    isInstancing: boolean,
  ) {
    this.batcher = new Batcher(isInstancing, () => {
      this.endPass();
      this.pending = Math.max(0, this.pending - 1);
    });
    this.level = {
      ...content,
      root,
      requestFrame: () => root.dispatchEvent({ type: 'change' } as never),
      substitute: (part, standIn) => this.batcher.substitute(part, standIn),
      addDrawn: (object) => void this.extras.push(object),
    };
  }

  async loadPlugins(): Promise<void> {
    this.plugins = await Promise.all(DRAW_PLUGINS.all.flatMap((load) => load(this.level) ?? []));
  }

  /** @returns What the renderer is to draw beside the level's own objects. */
  prepare(camera: Camera): Object3D[] {
    const { format } = this.content.graph;
    const pass: RenderPass = { layers: camera.layers };
    if (!this.pending) for (const plugin of this.plugins) plugin.beforeDraw(camera);
    const drawn = this.batcher.collect(this.content.graph.objectOf(format.root.handle)!, camera, pass);
    this.pending += drawn.filter((object) => 'isInstancedMesh' in object).length;
    drawn.push(...this.extras);
    const end = (this.endPass = () => void ([pass.layers, drawn.length] = [undefined, 0]));
    // A render that draws no batch does not say when it is over.
    queueMicrotask(() => {
      end();
      this.pending = 0;
    });
    if (format.kind !== 'scene') {
      const eye = new Vector3().setFromMatrixPosition(camera.matrixWorld);
      for (const { layers } of lightsBeyondBudget(this.batcher.pointLights, eye))
        (layers as LevelLayers).skippedIn = pass;
    }
    return drawn;
  }

  dispose(): void {
    for (const plugin of this.plugins) plugin.dispose();
    this.batcher.dispose();
  }
}
