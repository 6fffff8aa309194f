import { Group, Scene, Skeleton, SkinnedMesh, type Matrix4, type Object3D } from 'three';
import type { Effect, Handle } from '../document/record-tree';
import { messageOf } from '../errors';
import { RecordingAssets } from '../model/files/assets';
import { labelOf, type Format, type Node } from '../model/nodes/format';
import {
  asMissingShape,
  placeholderBox,
  type BuildContext,
  type Builder,
  type BuildServices,
  type Look,
} from './objects/builder';
import { isLean } from './objects/lean-objects';
import { forgetBounds, remeasureAfterMove } from './three/skins';

/** An object's node is stored on the object: a WeakMap of 100,000 keys slows every garbage collection. */
const NODE = Symbol('node');
type Owned = Object3D & { [NODE]?: Node };

/** The node whose own object this is. A part, such as a mesh of a model, has none. */
export const ownerOf = (object: Owned): Node | undefined => object[NODE];

/** Is notified of each change to the objects. A player needs none of these. */
export interface GraphObserver {
  /** The node's own object. Its child nodes are announced separately. */
  added?(node: Node, object: Object3D): void;
  removed?(node: Node, object: Object3D): void;
  /** The world matrices of this object and of all below it have changed. */
  moved?(object: Object3D): void;
  /** An image or a model has arrived. */
  loaded?(): void;
}

/**
 * The document as three.js objects, one for each node. It is never saved.
 * Matrices are updated when something changes, and not on every frame.
 */
export class NodeGraph {
  readonly scene = new Scene();
  look: Look;
  private readonly objects = new Map<Handle, Object3D>();
  private readonly loading = new Set<Promise<unknown>>();
  private readonly skins = new Set<SkinnedMesh>();
  private readonly assets: RecordingAssets;
  private readonly builder: Builder;
  private isDisposed = false;
  private readonly noteSkin = (part: Object3D): void => {
    if (!(part instanceof SkinnedMesh)) return;
    forgetBounds(part as SkinnedMesh);
    this.skins.add(part as SkinnedMesh);
  };

  constructor(
    readonly format: Format,
    private readonly services: BuildServices,
    createBuilder: (context: BuildContext) => Builder,
    private readonly observer: GraphObserver = {},
  ) {
    this.assets = new RecordingAssets(services.assets);
    const context: BuildContext = {
      ...services,
      assets: this.assets,
      whenLoaded: (work) => this.track(work),
      objectOf: (node) => this.objects.get(node.handle),
    };
    this.builder = createBuilder(context);
    this.scene.matrixAutoUpdate = false;
    this.addSubtree(format.root);
    this.look = this.builder.applyEnvironment(this.scene);
  }

  objectOf(handle: Handle): Object3D | undefined {
    return this.objects.get(handle);
  }

  /** The node that an object, or a part of one, belongs to. */
  nodeOf(object: Object3D | null): Node | undefined {
    return object ? (ownerOf(object) ?? this.nodeOf(object.parent)) : undefined;
  }

  /** A node's object and its parts, such as the meshes of a model, without its child nodes. */
  partsOf(object: Object3D, into: Object3D[] = []): Object3D[] {
    into.push(object);
    for (const child of object.children) if (!ownerOf(child)) this.partsOf(child, into);
    return into;
  }

  /** Resolves once every image and model has arrived or failed. */
  async settled(): Promise<void> {
    while (this.loading.size) await Promise.all(this.loading);
  }

  /** Every file that has been read or looked for, from the document's folder. A listed folder ends in a slash. */
  linkedPaths(): string[] {
    return [...this.assets.paths];
  }

  /** Call it when a file has changed, come or gone. What uses it is built again once `settled`. */
  reloadAsset(path: string): void {
    this.builder.reload(path);
  }

  /** Call it with each effect in turn, before the tree changes again. */
  apply(effect: Effect): void {
    const { format } = this;
    for (const node of effect.removed) this.remove(node);
    for (const node of effect.added) if (format.isNode(node) && !this.objects.has(node.handle)) this.addSubtree(node);
    const outdated = this.builder.outdatedBy(effect);
    this.rebuild(outdated);
    if (outdated.length || effect.added.length || effect.removed.length) this.builder.relink?.();
    // The root of a world has no pose, and resetting it would touch every object.
    const hasPose = format.isNode(effect.target) && (format.kind === 'scene' || effect.target !== format.root);
    if (hasPose && !effect.added.length && !effect.removed.length) this.resetPose(effect.target);
    if (!hasPose || effect.target === format.root || outdated.length)
      this.look = this.builder.applyEnvironment(this.scene);
  }

  /** Shows a node somewhere else, without touching the document. */
  setPose(handle: Handle, matrix: Matrix4 | ArrayLike<number>, offset = 0): void {
    const object = this.objects.get(handle);
    if (!object) return;
    object.matrix.fromArray('elements' in matrix ? matrix.elements : matrix, offset);
    object.updateMatrixWorld(true);
    if (object.children.length || 'isBone' in object || 'isSkinnedMesh' in object)
      for (const skin of this.skins) remeasureAfterMove(skin, object);
    this.observer.moved?.(object);
  }

  resetPose(node: Node): void {
    this.setPose(node.handle, this.format.matrixOf(node));
  }

  dispose(): void {
    this.isDisposed = true;
    for (const object of this.objects.values()) this.release(ownerOf(object)!, object);
    this.builder.dispose();
  }

  private addSubtree(top: Node): void {
    const made: Object3D[] = [];
    const add = (node: Node, parent: Object3D): void => {
      const object = this.create(node);
      object.matrix.fromArray(this.format.matrixOf(node));
      parent.add(object);
      made.push(object);
      // `forEach`, since this may run only once, before the engine has optimized iterators away.
      this.format.childrenOf(node).forEach((child) => add(child, object));
    };
    const parent = this.format.parentOf(top);
    add(top, parent ? this.objects.get(parent.handle)! : this.scene);
    this.finish(made);
  }

  private rebuild(nodes: readonly Node[]): void {
    for (const node of new Set(nodes)) {
      const old = this.objects.get(node.handle);
      if (!old || ownerOf(old) !== node) continue;
      this.observer.removed?.(node, old);
      this.release(node, old);
      const object = this.create(node);
      object.matrix.copy(old.matrix);
      old.parent!.add(object).remove(old);
      for (const child of old.children.filter((part) => ownerOf(part))) object.add(child);
      this.finish([object]);
      this.observer.moved?.(object);
    }
  }

  private remove(node: Node): void {
    const object = this.objects.get(node.handle);
    if (!object) return;
    this.observer.removed?.(node, object);
    this.release(node, object);
    this.objects.delete(node.handle);
    object.removeFromParent();
  }

  private release(node: Node, object: Object3D): void {
    for (const part of this.partsOf(object)) {
      const skin = part as SkinnedMesh;
      if (this.skins.delete(skin) && skin.skeleton instanceof Skeleton) skin.skeleton.dispose();
    }
    this.builder.release?.(node, object);
  }

  private create(node: Node): Object3D {
    let object: Object3D;
    try {
      object = this.builder.build(node);
    } catch (error) {
      this.services.warn(
        `"${labelOf(this.format, node)}" is shown as a box, and kept as it is in the file. ${messageOf(error)}`,
        node,
      );
      object = new Group().add(asMissingShape(placeholderBox(), messageOf(error)));
    }
    object.matrixAutoUpdate = false;
    this.objects.set(node.handle, object);
    (object as Owned)[NODE] = node;
    if (!isLean(object) || object.children.length) object.traverse(this.noteSkin);
    return object;
  }

  private finish(made: Object3D[]): void {
    made.forEach((object) => this.builder.link?.(ownerOf(object)!, object));
    made[0]!.updateMatrixWorld(true);
    if (this.observer.added) made.forEach((object) => this.observer.added!(ownerOf(object)!, object));
  }

  private track(work: Promise<readonly Node[] | void>): void {
    const tracked = work
      .then((outdated) => {
        if (this.isDisposed) return;
        this.rebuild(outdated ?? []);
        this.builder.relink?.();
        this.look = this.builder.applyEnvironment(this.scene);
        this.observer.loaded?.();
      })
      .catch((error: unknown) => this.services.warn(messageOf(error)))
      .finally(() => this.loading.delete(tracked));
    this.loading.add(tracked);
  }
}
