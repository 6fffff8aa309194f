import { PointLight, UniformsLib, type Object3D } from 'three';
import { RectAreaLightUniformsLib } from 'three/addons/lights/RectAreaLightUniformsLib.js';
import type { Effect } from '../core/document/record-tree';
import type { Format, Node } from '../core/model/nodes/format';
import type { BuildServices } from '../core/scene/objects/builder';
import { SceneGraph } from '../core/scene/scene-graph';
import { hasLastingOverlay } from './component-overlays';
import { DerivedPreview } from './derived-preview';
import { RENDER_PLUGINS, type RenderPlugin } from './extension-points';
import { Instancer } from './instancer';
import { Markers } from './markers';
import { isConcealed, release, setConcealed } from './objects';
import { Pruning } from './pruning';
import type { SpawnWorker } from './spawn-worker';
import type { NodeTest } from './view';

/** A feature adds what its render plugin needs with `declare module`. */
export interface RenderSceneServices extends BuildServices {
  /** Starts a player in a worker. Without it, the outlines of cooked colliders are not drawn. */
  spawnWorker?: SpawnWorker;
}

/** The three.js objects, batches and markers of one loaded document. A reload replaces it. */
export class RenderScene {
  readonly instancer = new Instancer();
  readonly markers = new Markers();
  readonly derived = new DerivedPreview(this);
  /** The nodes whose overlay is drawn even while they are not selected. */
  readonly overlaid = new Set<Node>();
  readonly graph: SceneGraph;
  readonly plugins: readonly RenderPlugin[];
  /** Each node's object and the parts inside it. */
  readonly parts = new Set<Object3D>();
  readonly pointLights = new Set<PointLight>();
  lights = 0;
  private readonly pruning = new Pruning(this.instancer);
  private isConcealed: NodeTest | undefined;

  constructor(format: Format, services: RenderSceneServices, onChange: () => void, requestFrame = onChange) {
    const built: Object3D[] = [];
    // The graph announces its first objects before its constructor returns.
    let added = (_: Node, object: Object3D): void => void built.push(object);
    this.graph = new SceneGraph(format, services, {
      added: (node, object) => added(node, object),
      removed: (node, object) => this.forget(node, object),
      moved: (object) => this.update(object),
      loaded: onChange,
    });
    this.plugins = RENDER_PLUGINS.all.flatMap((create) => create(this, services, requestFrame) ?? []);
    added = (node, object) => this.adopt(node, object);
    for (const object of built) added(this.graph.nodeOf(object)!, object);
    this.graph.scene.add(this.instancer.group);
    this.graph.scene.matrixWorldAutoUpdate = false;
  }

  apply(effect: Effect): void {
    this.derived.clear();
    this.graph.apply(effect);
    const { format } = this.graph;
    if (effect.path[0] === 'id' || effect.path[0] === 'uuid') for (const plugin of this.plugins) plugin.reindex();
    if (effect.path[0] !== 'userData' || !format.isNode(effect.target)) return;
    for (const plugin of this.plugins) plugin.read(effect.target);
    // Its children may have become the points of a path, or ceased to be.
    for (const node of [effect.target, ...format.childrenOf(effect.target)]) this.mark(node);
  }

  /** Readies the scene for `render`, which must not change it or look into its objects. */
  whileRendering(render: () => void): void {
    this.instancer.flush();
    const root = this.graph.objectOf(this.graph.format.root.handle)!;
    this.instancer.withStandIns(() => this.pruning.during(root, render));
  }

  update(object: Object3D): void {
    object.traverse((part) => {
      this.instancer.update(part);
      for (const plugin of this.plugins) plugin.update(part);
      this.markers.update(part);
    });
  }

  /** Readies one object for drawing. Whatever is put inside a node's object needs it, or may not be drawn. */
  addPart(part: Object3D): void {
    // A clone has the layer of its original, which a batch may be drawing.
    if (!this.parts.has(part)) setConcealed(part, false);
    this.instancer.add(part);
    for (const plugin of this.plugins) plugin.update(part);
    if ('isLight' in part) this.lights++;
    if (part instanceof PointLight) this.pointLights.add(part);
    if (part.type === 'RectAreaLight' && !('LTC_FLOAT_1' in UniformsLib)) RectAreaLightUniformsLib.init();
  }

  removePart(part: Object3D): void {
    this.instancer.remove(part);
    for (const plugin of this.plugins) plugin.remove(part);
    if ('isLight' in part) this.lights--;
    if (part instanceof PointLight) this.pointLights.delete(part);
    release(part);
  }

  conceal(test: NodeTest | undefined): void {
    if (!test && !this.isConcealed) return;
    this.isConcealed = test;
    for (const part of this.parts) {
      const wanted = this.shouldConceal(part);
      if (wanted === isConcealed(part)) continue;
      setConcealed(part, wanted);
      this.instancer.update(part);
      this.markers.update(part);
    }
  }

  dispose(): void {
    this.derived.clear();
    for (const part of this.parts) release(part);
    this.instancer.dispose();
    for (const plugin of this.plugins) plugin.dispose();
    this.markers.dispose();
    this.graph.dispose();
  }

  private shouldConceal(part: Object3D): boolean {
    const node = this.isConcealed && this.graph.nodeOf(part);
    return Boolean(node && this.isConcealed!(node));
  }

  private mark(node: Node, object = this.graph.objectOf(node.handle)): void {
    if (object) this.markers.add(object, this.graph.format, node);
    if (hasLastingOverlay(this.graph.format, node)) this.overlaid.add(node);
    else if (this.overlaid.size) this.overlaid.delete(node);
  }

  private adopt(node: Node, object: Object3D): void {
    this.mark(node, object);
    for (const plugin of this.plugins) plugin.read(node);
    for (const part of this.graph.partsOf(object)) {
      setConcealed(part, this.shouldConceal(part));
      this.parts.add(part);
      this.addPart(part);
    }
  }

  private forget(node: Node, object: Object3D): void {
    this.overlaid.delete(node);
    this.markers.remove(object);
    for (const plugin of this.plugins) plugin.forget(node, object);
    for (const part of this.graph.partsOf(object)) {
      this.parts.delete(part);
      this.removePart(part);
    }
  }
}
