import { BufferGeometry, Group, Points, PointsMaterial, SRGBColorSpace, Texture, Vector3, type Object3D } from 'three';
import { addTo, getOrInsert } from '../core/collections';
import type { Glyph } from '../core/model/components/traits';
import type { Format, Node } from '../core/model/nodes/format';
import { context2d } from './images';
import { glyphFor } from './marker-glyphs';
import { isShown, placeOf } from './objects';
import { SELECTION_COLOR } from './outline';
import type { Aim, Hit, NodeTest } from './view';

const SIZE = 24;

const materials = new Map<string, PointsMaterial>();

/** Badges for the nodes that have nothing to draw, so that they can be seen and clicked. */
export class Markers {
  readonly group = new Group();
  private readonly marked = new Map<Object3D, { node: Node; glyph: Glyph }>();
  private selected: readonly Object3D[] = [];
  private isStale = false;

  /** Call it again when the node's components change. */
  add(object: Object3D, format: Format, node: Node): void {
    const glyph = glyphFor(object, format, node);
    if (!glyph) return this.remove(object);
    this.marked.set(object, { node, glyph });
    this.isStale = true;
  }

  remove(object: Object3D): void {
    if (this.marked.delete(object)) this.isStale = true;
  }

  update(object: Object3D): void {
    this.isStale ||= this.marked.has(object);
  }

  shows(object: Object3D): boolean {
    return this.group.visible && this.marked.has(object) && isShown(object);
  }

  pick({ camera, pointer, size }: Aim, skips?: NodeTest): Hit | undefined {
    let [nearest, found]: [number, Hit?] = [SIZE / 2];
    for (const [object, { node }] of this.marked) {
      const { x, y, z } = placeOf(object).project(camera);
      const distance = Math.hypot((x - pointer.x) * size.x, (y - pointer.y) * size.y) / 2;
      if (distance < nearest && Math.abs(z) < 1 && this.shows(object) && !skips?.(node))
        [nearest, found] = [distance, { node, point: placeOf(object), isMarker: true }];
    }
    return found;
  }

  /** Call it before drawing. */
  flush(selectedObjects: readonly Object3D[]): void {
    const selected = selectedObjects.filter((object) => this.marked.has(object));
    const isSame = selected.length === this.selected.length && selected.every((each, i) => each === this.selected[i]);
    if (!this.isStale && isSame) return;
    [this.isStale, this.selected] = [false, selected];
    this.dispose();
    const batches = new Map<PointsMaterial, Vector3[]>();
    const tinted = new Set(selected);
    for (const [object, { glyph }] of this.marked)
      if (isShown(object)) addTo(batches, materialFor(glyph, tinted.has(object)), placeOf(object));
    for (const [material, points] of batches)
      this.group.add(new Points(new BufferGeometry().setFromPoints(points), material));
  }

  dispose(): void {
    for (const points of this.group.children as Points[]) points.geometry.dispose();
    this.group.clear();
  }
}

function materialFor(glyph: Glyph, isSelected: boolean): PointsMaterial {
  return getOrInsert(materials, `${isSelected}${glyph.path}`, () => {
    const map = Object.assign(new Texture(badge(glyph, isSelected)), { colorSpace: SRGBColorSpace, needsUpdate: true });
    const flat = { sizeAttenuation: false, transparent: true, depthTest: false, toneMapped: false };
    return new PointsMaterial({ map, size: SIZE, ...flat });
  });
}

function badge({ color, path }: Glyph, isSelected: boolean): HTMLCanvasElement {
  const sharpness = 2;
  const css = (hex: number): string => `#${hex.toString(16).padStart(6, '0')}`;
  const pen = context2d(SIZE * sharpness, SIZE * sharpness);
  pen.scale(sharpness, sharpness);
  Object.assign(pen, {
    fillStyle: isSelected ? css(SELECTION_COLOR) : '#16181dd0',
    strokeStyle: isSelected ? '#16181d' : css(color),
    lineWidth: 1.5,
    lineCap: 'round',
    lineJoin: 'round',
  });
  pen.arc(SIZE / 2, SIZE / 2, SIZE / 2 - 1, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke(new Path2D(path));
  return pen.canvas;
}
