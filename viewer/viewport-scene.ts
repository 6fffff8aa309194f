import { signal } from '@preact/signals-core';
import type { Triangle } from 'three';
import {
  Matrix4,
  Mesh,
  Vector3,
  type Box2,
  type Box3,
  type Camera,
  type InstancedMesh,
  type Object3D,
  type Ray,
} from 'three';
import type { Effect, Handle } from '../core/document/record-tree';
import type { Format, Node } from '../core/model/nodes/format';
import type { Part } from '../core/model/scene-format/overrides';
import type { FrameChanges } from '../core/runtime/context/protocol';
import { linkedParts } from '../core/scene/models/overrides';
import { boundsOfObjects } from './camera-rules';
import { DebugLines } from './debug-lines';
import type { MirrorObserver } from './mirror';
import { isShown } from './objects';
import { firstHit, instanceMatrix, isDrawn, nodesInArea, rayOf, trianglesIn } from './picking';
import { RenderScene, type RenderSceneServices } from './render-scene';
import { ScriptChanges } from './script-changes';
import type { Aim, Hit, NodeTest } from './view';

const GATHERING_MILLISECONDS = 500;
const MAX_VERTICES = 8000;

/** The document as three.js objects, kept in step with it. */
export class ViewportScene implements MirrorObserver {
  renderScene: RenderScene | undefined;
  /** Counts the images and models that have arrived. */
  readonly loads = signal(0);
  readonly debugLines = new DebugLines();
  selectedNodes: readonly Node[] = [];
  private selectedInstance: number | undefined;
  private readonly posed = new Set<Handle>();
  private isDeriveQueued = false;
  private isGathering = false;
  private showsClip = false;
  private played: ScriptChanges | undefined;
  /** Cached until the next change. */
  private chosen: { selected?: Object3D[]; outlined?: Object3D[] } = {};

  /** @param notify Requests a frame, and says whether shadow maps may be outdated. */
  constructor(
    private readonly services: RenderSceneServices,
    private readonly notify: (affectsShadows: boolean) => void,
  ) {}

  get selectedObjects(): Object3D[] {
    return (this.chosen.selected ??= this.objectsOf(this.selectedNodes));
  }

  get outlinedObjects(): Object3D[] {
    return (this.chosen.outlined ??= this.findOutlined());
  }

  replaced(format: Format | undefined): void {
    this.undoPlayed();
    this.renderScene?.dispose();
    this.posed.clear();
    const onLoad = (): void => {
      this.chosen = {};
      this.loads.value++;
      void this.showArrivals();
    };
    this.renderScene = format && new RenderScene(format, this.services, onLoad, () => this.notify(false));
    this.onChange(true);
  }

  /** Draws once for several loaded files, since a slow frame after each would delay the rest. */
  private async showArrivals(): Promise<void> {
    if (this.isGathering) return;
    this.isGathering = true;
    const pause = new Promise((resolve) => setTimeout(resolve, GATHERING_MILLISECONDS));
    await Promise.race([this.renderScene?.graph.settled(), pause]);
    this.isGathering = false;
    this.onChange(true);
  }

  changed(effect: Effect): void {
    // A clip that is being previewed would put back the poses from before the edit.
    if (this.showsClip) this.undoPlayed();
    this.renderScene?.apply(effect);
    this.onChange(true);
  }

  previewed(outdated: readonly Node[]): void {
    this.renderScene?.derived.show(outdated);
    this.onChange(true);
  }

  /** The node under the pointer. A marker wins over what is behind it. */
  pick(aim: Aim, skips?: NodeTest): Hit | undefined {
    if (!this.renderScene) return undefined;
    return this.renderScene.markers.pick(aim, skips) ?? firstHit(this.renderScene, rayOf(aim), skips, aim);
  }

  /** The nearest hit on a mesh. Lines, points and markers are ignored. */
  cast(ray: Ray, skips?: NodeTest): Hit | undefined {
    return this.renderScene && firstHit(this.renderScene, ray, skips);
  }

  /** Visits the triangles that intersect a box, in world space. The `Triangle` object is reused. */
  trianglesIn(box: Box3, skips: NodeTest, visit: (triangle: Triangle, node: Node) => void): void {
    if (this.renderScene) trianglesIn(this.renderScene, box, skips, visit);
  }

  /** The outermost nodes that lie in an area of the viewport, in the units of `Aim.pointer`. */
  nodesIn(camera: Camera, area: Box2, skips?: NodeTest): Node[] {
    return this.renderScene ? nodesInArea(this.renderScene, camera, area, skips) : [];
  }

  /** The world bounds of the nodes and their children. `isTight` measures every vertex. */
  boundsOf(nodes: readonly Node[], isTight = false): Box3 {
    return boundsOfObjects(this.objectsOf(nodes), isTight);
  }

  /** An even sample of the nodes' vertices, in world space. */
  verticesOf(nodes: readonly Node[]): Vector3[] {
    const meshes: Mesh[] = [];
    for (const object of this.objectsOf(nodes))
      object.traverse((part) => 'isMesh' in part && isDrawn(part) && meshes.push(part as Mesh));
    const countOf = ({ geometry }: Mesh): number => geometry.attributes.position?.count ?? 0;
    const stride = Math.ceil(meshes.reduce((sum, mesh) => sum + countOf(mesh), 0) / MAX_VERTICES);
    const vertices: Vector3[] = [];
    for (const mesh of meshes) {
      const toWorld = 'isInstancedMesh' in mesh ? instanceMatrix(mesh as InstancedMesh, 0) : mesh.matrixWorld;
      for (let i = 0; i < countOf(mesh); i += stride)
        vertices.push(mesh.getVertexPosition(i, new Vector3()).applyMatrix4(toWorld));
    }
    return vertices;
  }

  /** The parts of a linked model, once it has loaded. */
  linkedPartsOf(node: Node): Part[] {
    return this.objectsOf([node]).flatMap(linkedParts);
  }

  highlight(nodes: readonly Node[], instance?: number): void {
    [this.selectedNodes, this.selectedInstance] = [nodes, instance];
    this.onChange(false);
  }

  /** Leaves nodes out of the picture, whatever the document says. */
  conceal(isConcealed: NodeTest | undefined): void {
    this.renderScene?.conceal(isConcealed);
    this.onChange(true);
  }

  /** The displayed pose, which differs from the document's during a drag or Play. */
  poseOf(handle: Handle): { local: Matrix4; parentWorld: Matrix4 } | undefined {
    const object = this.renderScene?.graph.objectOf(handle);
    return object && { local: object.matrix.clone(), parentWorld: object.parent?.matrixWorld.clone() ?? new Matrix4() };
  }

  setPose(handle: Handle, matrix: ArrayLike<number>, offset = 0): void {
    this.posed.add(handle);
    this.renderScene?.graph.setPose(handle, matrix, offset);
    this.onChange(true);
    if (this.played || this.isDeriveQueued) return;
    this.isDeriveQueued = true;
    // Once for all the nodes of a drag.
    queueMicrotask(() => {
      this.isDeriveQueued = false;
      this.renderScene?.derived.followPoses(this.posed);
    });
  }

  /** Rebuilds a node's objects, after a display setting has changed. */
  redraw(target: Node): void {
    this.changed({ target, path: [], added: [], removed: [] });
  }

  /** Changes objects as Play would, until `restore`. */
  showOperations(operations: FrameChanges['operations']): void {
    if (!this.renderScene || !operations.length) return;
    this.showsClip = true;
    (this.played ??= new ScriptChanges(this.renderScene)).apply(operations);
    this.onChange(true);
  }

  /** Shows one frame of Play. */
  showPlayed({ operations, moved, matrices, lines }: FrameChanges): void {
    if (!this.renderScene) return;
    const played = (this.played ??= new ScriptChanges(this.renderScene));
    played.apply(operations);
    moved.forEach((id, i) => (id < 0 ? played.setPose(~id, matrices, 16 * i) : this.setPose(id, matrices, 16 * i)));
    if (!operations.length && !moved.length && !lines.length && !this.debugLines.visible) return;
    this.debugLines.show(lines);
    this.onChange(operations.length + moved.length > 0);
  }

  /** Resolves once every image and model has arrived. */
  async loaded(): Promise<void> {
    await this.renderScene?.graph.settled();
  }

  /** Shows a node as the document has it again. Without a handle, every node, and all that Play changed. */
  restore(only?: Handle): void {
    const graph = this.renderScene?.graph;
    this.renderScene?.derived.clear();
    if (only === undefined) this.undoPlayed();
    for (const handle of only === undefined ? [...this.posed] : [only]) {
      const node = graph?.format.tree.find(handle);
      if (node) graph?.resetPose(node);
      this.posed.delete(handle);
    }
    this.onChange(true);
  }

  private onChange(affectsShadows: boolean): void {
    this.chosen = {};
    this.notify(affectsShadows);
  }

  private findOutlined(): Object3D[] {
    const objects = this.selectedObjects.filter((object) => object.type !== 'Scene' && isShown(object));
    const instance = this.selectedInstance;
    const mesh = objects[0] as InstancedMesh | undefined;
    if (instance === undefined || !mesh?.isInstancedMesh || instance >= mesh.count) return objects;
    const alone = new Mesh(mesh.geometry, mesh.material);
    return [Object.assign(alone, { matrixWorld: instanceMatrix(mesh, instance) })];
  }

  private undoPlayed(): void {
    this.played?.undo();
    this.played = undefined;
    this.showsClip = false;
    this.debugLines.visible = false;
  }

  private objectsOf(nodes: readonly Node[]): Object3D[] {
    return nodes.flatMap(({ handle }) => this.renderScene?.graph.objectOf(handle) ?? []);
  }
}
