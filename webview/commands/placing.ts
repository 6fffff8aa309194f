import { Ray, Vector2, Vector3 } from 'three';
import type { Handle } from '../../core/document/record-tree';
import type { Vec3 } from '../../core/formats/transform';
import type { Editor } from '../editor';
import { rayOf } from '../view/picking';

export const rounded = (point: Vector3): Vec3 =>
  point.toArray().map((value) => Math.round((value || 0) * 10) / 10 + 0) as Vec3;

/** The ground where the user is looking: the terrain, or else the plane of the grid. */
export function middleOfView({ viewport: { orbit, view } }: Editor): Vector3 {
  const sight = new Ray(orbit.camera.position, orbit.camera.getWorldDirection(new Vector3()));
  return view.cast(sight, ({ kind }) => kind !== 'terrain')?.point ?? orbit.groundAlong(sight);
}

/** In meters, to the right of the middle. A new shape is about one across. */
const SIDESTEPS = [0, 1.5, -1.5, 3, -3, 4.5, -4.5];

/** The middle of the view, or the nearest place beside it where a new shape is neither inside nor behind something. */
export function placeInSight(editor: Editor): Vector3 {
  const { orbit, view } = editor.viewport;
  const { camera } = orbit;
  const [middle, right] = [middleOfView(editor), new Vector3().setFromMatrixColumn(camera.matrixWorld, 0)];
  const isInSight = (place: Vector3): boolean => {
    const center = place.clone().setY(place.y + 0.5);
    const { x, y } = center.clone().project(camera);
    const sight = rayOf({ camera, pointer: new Vector2(x, y) });
    const hit = view.cast(sight);
    return Math.abs(x) < 0.9 && !(hit?.normal && hit.point.clone().sub(center).dot(sight.direction) < 0);
  };
  return SIDESTEPS.map((step) => middle.clone().addScaledVector(right, step)).find(isInSight) ?? middle;
}

/** Selects what an edit has made. */
export function present({ selection, visibility }: Editor, handles: readonly Handle[] | undefined): void {
  if (!handles?.length) return;
  visibility.include(handles);
  selection.selectAll(handles);
}
