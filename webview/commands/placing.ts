import { Ray, Vector3 } from 'three';
import type { Handle } from '../../core/document/record-tree';
import type { Vec3 } from '../../core/formats/transform';
import type { Editor } from '../editor';

export const rounded = (point: Vector3): Vec3 =>
  point.toArray().map((value) => Math.round((value || 0) * 10) / 10 + 0) as Vec3;

/** The ground where the user is looking: the terrain, or else the plane of the grid. */
export function middleOfView({ viewport: { orbit, view } }: Editor): Vector3 {
  const sight = new Ray(orbit.camera.position, orbit.camera.getWorldDirection(new Vector3()));
  return view.cast(sight, ({ kind }) => kind !== 'terrain')?.point ?? orbit.groundAlong(sight);
}

/** Selects what an edit has made. */
export function present({ selection, visibility }: Editor, handles: readonly Handle[] | undefined): void {
  if (!handles?.length) return;
  visibility.include(handles);
  selection.selectAll(handles);
}
