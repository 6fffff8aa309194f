// Where the pointer meets the world.
import { Plane, Vector3, type Ray } from 'three';
import type { Format } from '../../core/formats/format';
import type { Vec3 } from '../../core/formats/transform';
import { toMillimeter } from '../../core/landscape/terrain';
import type { Editor } from '../editor';
import { rayOf } from '../view/picking';

export const isWorld = ({ kind }: Format): boolean => kind === 'world';

export const rayAt = ({ viewport }: Editor, event: MouseEvent): Ray => rayOf(viewport.aimOf(event));

/** Nothing where the pointer is beyond the horizon. */
export function levelAt(editor: Editor, event: MouseEvent, height: number): Vector3 | undefined {
  const point = rayAt(editor, event).intersectPlane(new Plane(new Vector3(0, -1, 0), height), new Vector3());
  return point ? snapped(editor, point, event) : undefined;
}

/** The first surface, or else the plane of the grid. */
export function groundAt(editor: Editor, event: MouseEvent): Vector3 | undefined {
  const hit = editor.viewport.view.cast(rayAt(editor, event));
  return hit ? snapped(editor, hit.point, event) : levelAt(editor, event, 0);
}

/** As with the gizmo, Shift turns snapping on, or off if it is on already. */
function snapped({ preferences, gizmo }: Editor, point: Vector3, { shiftKey }: MouseEvent): Vector3 {
  const step = gizmo.steps.peek().move;
  if ((preferences.snap.peek() === 'grid') === shiftKey || !(step > 0)) return point;
  return point.set(step * Math.round(point.x / step), point.y, step * Math.round(point.z / step));
}

export const storable = (point: Vector3, lift = 0): Vec3 =>
  [point.x, point.y + lift, point.z].map(toMillimeter) as Vec3;
