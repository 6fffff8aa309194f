import { BufferGeometry, Group, Points, PointsMaterial, Texture, Vector3, SRGBColorSpace, type Object3D } from 'three';
import type { Handle } from '../../core/document/record-tree';
import type { NodeRole } from '../../core/formats/format';
import { isShown } from './objects';
import type { Aim } from './view';

const SIZE = 24;
/** SVG paths in a square of 24. */
const GLYPHS: Partial<Record<NodeRole, { color: string; path: string }>> = {
  light: {
    color: '#ffd866',
    path: 'M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0M12 5v1.5M12 17.5V19M5 12h1.5M17.5 12H19M7 7l1 1M16 16l1 1M7 17l1-1M16 8l1-1',
  },
  camera: { color: '#9cdcfe', path: 'M5.5 8.5h9v7h-9zM14.5 11l4-2v6l-4-2' },
  unknown: { color: '#f0a0ff', path: 'M9.3 9.7a2.7 2.7 0 1 1 4 2.4c-.9.5-1.3 1-1.3 1.9M12 16.8v.2' },
};
/** These shine from everywhere, so a marker would only be in the way. */
const PLACELESS = new Set(['AmbientLight', 'HemisphereLight', 'LightProbe']);

const materials = new Map<NodeRole, PointsMaterial>();

/** Badges for the nodes that have nothing to draw, so that they can be seen and clicked. */
export class Markers {
  readonly group = new Group();
  private readonly marked = new Map<Object3D, { handle: Handle; role: NodeRole }>();
  private isStale = false;

  add(object: Object3D, handle: Handle, role: NodeRole): void {
    if (!GLYPHS[role] || PLACELESS.has(object.type)) return;
    this.marked.set(object, { handle, role });
    this.isStale = true;
  }

  remove(object: Object3D): void {
    if (this.marked.delete(object)) this.isStale = true;
  }

  update(object: Object3D): void {
    this.isStale ||= this.marked.has(object);
  }

  pick({ camera, pointer, size }: Aim): Handle | undefined {
    let [nearest, found]: [number, Handle?] = [SIZE / 2];
    for (const [object, { handle }] of this.marked) {
      const { x, y, z } = placeOf(object).project(camera);
      const distance = Math.hypot((x - pointer.x) * size.x, (y - pointer.y) * size.y) / 2;
      if (distance < nearest && Math.abs(z) < 1 && isShown(object)) [nearest, found] = [distance, handle];
    }
    return found;
  }

  /** Call it before drawing. */
  flush(): void {
    if (!this.isStale) return;
    this.isStale = false;
    this.dispose();
    for (const role of Object.keys(GLYPHS) as NodeRole[]) {
      const objects = [...this.marked].filter(([object, marker]) => marker.role === role && isShown(object));
      const geometry = new BufferGeometry().setFromPoints(objects.map(([object]) => placeOf(object)));
      if (objects.length) this.group.add(new Points(geometry, materialFor(role)));
    }
  }

  dispose(): void {
    for (const points of this.group.children as Points[]) points.geometry.dispose();
    this.group.clear();
  }
}

const placeOf = (object: Object3D): Vector3 => new Vector3().setFromMatrixPosition(object.matrixWorld);

function materialFor(role: NodeRole): PointsMaterial {
  if (!materials.has(role)) {
    const map = Object.assign(new Texture(badge(GLYPHS[role]!)), { colorSpace: SRGBColorSpace, needsUpdate: true });
    const flat = { sizeAttenuation: false, transparent: true, depthTest: false, toneMapped: false };
    materials.set(role, new PointsMaterial({ map, size: SIZE, ...flat }));
  }
  return materials.get(role)!;
}

function badge({ color, path }: { color: string; path: string }): HTMLCanvasElement {
  const sharpness = 2;
  const canvas = Object.assign(document.createElement('canvas'), { width: SIZE * sharpness, height: SIZE * sharpness });
  const pen = canvas.getContext('2d')!;
  pen.scale(sharpness, sharpness);
  Object.assign(pen, {
    fillStyle: '#16181dd0',
    strokeStyle: color,
    lineWidth: 1.5,
    lineCap: 'round',
    lineJoin: 'round',
  });
  pen.arc(SIZE / 2, SIZE / 2, SIZE / 2 - 1, 0, 2 * Math.PI);
  pen.fill();
  pen.stroke(new Path2D(path));
  return canvas;
}
