import { Box3, Matrix4, Raycaster, Vector3, type Intersection, type Mesh, type Object3D } from 'three';
import type { BuildServices } from '../../core/build/builder';
import type { Effect, Handle } from '../../core/document/record-tree';
import type { Format } from '../../core/formats/format';
import type { MirrorObserver } from '../state/mirror';
import { Drawing } from './drawing';
import { isShown } from './objects';
import type { Aim, View } from './view';

/** How near a click has to come to a line or a point, in CSS pixels. */
const PICK_RADIUS = 5;

/** The document as three.js objects, kept in step with it. */
export class Picture implements View, MirrorObserver {
  drawing: Drawing | undefined;
  private highlighted: Handle | undefined;
  private readonly posed = new Set<Handle>();
  private readonly visibility = new Map<Handle, boolean>();

  /** @param onChange With whether anything that casts a shadow may have changed. */
  constructor(
    private readonly services: BuildServices,
    private readonly onChange: (affectsShadows: boolean) => void,
  ) {}

  get highlightedObject(): Object3D | undefined {
    const object = this.highlighted === undefined ? undefined : this.objectOf(this.highlighted);
    return object?.type !== 'Scene' && object && isShown(object) ? object : undefined;
  }

  replaced(format: Format | undefined): void {
    this.drawing?.dispose();
    this.posed.clear();
    this.visibility.clear();
    this.drawing = format && new Drawing(format, this.services, () => this.onChange(true));
    this.onChange(true);
  }

  changed(effect: Effect): void {
    this.drawing?.graph.apply(effect);
    this.onChange(true);
  }

  pick(aim: Aim): Handle | undefined {
    if (!this.drawing) return undefined;
    const { graph, markers, parts } = this.drawing;
    const marked = markers.group.visible ? markers.pick(aim) : undefined;
    if (marked !== undefined) return marked;

    const caster = new Raycaster();
    caster.setFromCamera(aim.pointer, aim.camera);
    const pixelsToSlope = 2 / aim.camera.projectionMatrix.elements[5] / aim.size.y;
    const hits: Intersection[] = [];
    for (const part of parts) {
      const { material } = part as Partial<Mesh>;
      if (!material || (!Array.isArray(material) && !material.visible) || !isShown(part)) continue;
      if (!('isMesh' in part)) {
        const distance = new Box3().setFromObject(part).getCenter(new Vector3()).distanceTo(caster.ray.origin);
        caster.params.Line.threshold = caster.params.Points.threshold = PICK_RADIUS * pixelsToSlope * distance;
      }
      part.raycast(caster, hits);
    }
    return graph.nodeOf(hits.sort((a, b) => a.distance - b.distance)[0]?.object ?? null)?.handle;
  }

  boundsOf(handle = this.drawing?.graph.format.root.handle): Box3 {
    const object = handle === undefined ? undefined : this.objectOf(handle);
    const bounds = new Box3();
    if (!object) return bounds;
    bounds.setFromObject(object);
    return bounds.isEmpty() ? bounds.expandByPoint(new Vector3().setFromMatrixPosition(object.matrixWorld)) : bounds;
  }

  highlight(handle: Handle | undefined): void {
    this.highlighted = handle;
    this.onChange(false);
  }

  poseOf(handle: Handle): { local: Matrix4; parentWorld: Matrix4 } | undefined {
    const object = this.objectOf(handle);
    return object && { local: object.matrix.clone(), parentWorld: object.parent?.matrixWorld.clone() ?? new Matrix4() };
  }

  setPose(handle: Handle, matrix: ArrayLike<number>, offset = 0): void {
    this.posed.add(handle);
    this.drawing?.graph.setPose(handle, matrix, offset);
    this.onChange(true);
  }

  setVisible(handle: Handle, isVisible: boolean): void {
    const object = this.objectOf(handle);
    if (!object) return;
    if (!this.visibility.has(handle)) this.visibility.set(handle, object.visible);
    object.visible = isVisible;
    this.drawing?.update(object);
    this.onChange(true);
  }

  restore(only?: Handle): void {
    const graph = this.drawing?.graph;
    for (const handle of only === undefined ? new Set([...this.posed, ...this.visibility.keys()]) : [only]) {
      const [node, wasVisible] = [graph?.format.tree.find(handle), this.visibility.get(handle)];
      if (wasVisible !== undefined) this.setVisible(handle, wasVisible);
      if (node) graph?.resetPose(node);
      this.posed.delete(handle);
      this.visibility.delete(handle);
    }
    this.onChange(true);
  }

  private objectOf(handle: Handle): Object3D | undefined {
    return this.drawing?.graph.objectOf(handle);
  }
}
