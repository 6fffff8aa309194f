import { Ray, Vector2, Vector3, type Box3 } from 'three';
import type { Handle } from '../../../core/document/record-tree';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { toMillimeter } from '../../../core/model/world-format/terrain';
import { rayOf } from '../../../viewer/picking';
import type { Editor } from '../editor';
import { poseAt } from '../tools/placement';
import { restingPose, type Spot } from '../tools/resting';

export const rounded = (point: Vector3): Vec3 =>
  point.toArray().map((value) => Math.round((value || 0) * 10) / 10 + 0) as Vec3;

/** The ground where the user is looking: the terrain, or else the plane of the grid. */
export function middleOfView({ viewport: { orbit, view } }: Editor): Vector3 {
  const sight = new Ray(orbit.camera.position, orbit.camera.getWorldDirection(new Vector3()));
  return view.cast(sight, ({ kind }) => kind !== 'terrain')?.point ?? orbit.groundAlong(sight);
}

/** Offsets in meters, to the right of the view's center, tried in turn for a new shape about 1 m wide. */
const SIDESTEPS = [0, 1.5, -1.5, 3, -3, 4.5, -4.5];

/** In meters: the height of a new shape's center, and its distance from a wall. */
const HALF_SHAPE = 0.5;
const DOWN = new Vector3(0, -1, 0);

/**
 * The floor in the middle of the view, or the nearest place beside it where a new shape is neither inside nor behind something.
 * Where all of that is hidden, it is on or before what hides it.
 */
export function spotInSight(editor: Editor): Spot {
  const { orbit, view } = editor.viewport;
  const { camera } = orbit;
  const [middle, right] = [middleOfView(editor), new Vector3().setFromMatrixColumn(camera.matrixWorld, 0)];
  const isInSight = (center: Vector3): boolean => {
    const { x, y } = center.clone().project(camera);
    const sight = rayOf({ camera, pointer: new Vector2(x, y) });
    const hit = view.cast(sight);
    return Math.abs(x) < 0.9 && !(hit?.normal && hit.point.clone().sub(center).dot(sight.direction) < 0);
  };
  const floorUnder = (point: Vector3, otherwise: number): Spot => {
    const hit = view.cast(new Ray(point, DOWN));
    return { hit, point: hit?.point ?? point.clone().setY(otherwise) };
  };
  const places = SIDESTEPS.map((step) => new Vector3(...rounded(middle.clone().addScaledVector(right, step))));
  const open = places.map((place) => place.setY(middle.y + HALF_SHAPE)).find(isInSight);
  const cover = open ? undefined : view.cast(rayOf({ camera, pointer: new Vector2() }));
  const from = cover?.normal ? cover.point.clone().addScaledVector(cover.normal, HALF_SHAPE) : (open ?? places[0]!);
  return floorUnder(from, rounded(middle)[1]);
}

/** The position, to a millimeter, at which an unrotated model with these bounds rests on the spot. */
export function restingPlace({ viewport }: Editor, bounds: Box3, spot: Spot): Vec3 {
  return restingPose(viewport.view, bounds, poseAt(spot.point), spot).position.map(toMillimeter) as Vec3;
}

/** Selects the nodes that an edit has made, and shows them even while others are isolated. */
export function present({ selection, visibility }: Editor, handles: readonly Handle[] | undefined): void {
  if (!handles?.length) return;
  visibility.include(handles);
  selection.selectAll(handles);
}
