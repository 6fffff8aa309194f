// Raycasts from the pointer, with grid snapping.
import { Plane, Vector3, type Ray } from 'three';
import type { Format } from '../../core/model/nodes/format';
import type { Vec3 } from '../../core/model/nodes/transform';
import { toMillimeter } from '../../core/model/world-format/terrain';
import { rayOf } from '../../viewer/picking';
import type { Editor } from './editor';
import { footingAt } from './tools/footing';
import type { Spot, Target } from './tools/resting';

export const isWorld = ({ kind }: Format): boolean => kind === 'world';

export const rayAt = ({ viewport }: Editor, event: MouseEvent): Ray => rayOf(viewport.aimOf(event));

/** The point under the pointer on a level plane. Nothing where the pointer is above the horizon. */
export function levelAt(editor: Editor, event: MouseEvent, height: number): Vector3 | undefined {
  const point = onPlane(rayAt(editor, event), height);
  return point && snapped(point, stepFor(editor, event));
}

const onPlane = (ray: Ray, height: number): Vector3 | undefined =>
  ray.intersectPlane(new Plane(new Vector3(0, -1, 0), height), new Vector3()) ?? undefined;

/** The point under the pointer on the nearest surface, or else on the plane of the grid. */
export function groundAt(editor: Editor, event: MouseEvent): Vector3 | undefined {
  const { view } = editor.viewport;
  const [hit, step] = [view.cast(rayAt(editor, event)), stepFor(editor, event)];
  if (!hit) return levelAt(editor, event, 0);
  const point = snapped(hit.point, step);
  return step > 0 ? point.setY(footingAt(view, hit, point, step)) : point;
}

/** Whether the pointer is on an entity, such as a floor, and so not on the terrain that may lie under it. */
export const isOnEntity = (editor: Editor, event: MouseEvent): boolean =>
  editor.viewport.view.cast(rayAt(editor, event))?.node.kind === 'entity';

export const targetAt = (editor: Editor, event: MouseEvent): Target => ({
  hit: editor.viewport.view.cast(rayAt(editor, event)),
  pointer: onPlane(rayAt(editor, event), 0),
  step: stepFor(editor, event),
});

/** What is under the pointer, or nothing outside the viewport. */
export function spotAt({ viewport, visibility }: Editor, event: MouseEvent): Spot | undefined {
  const aim = viewport.aimOf(event);
  if (Math.max(Math.abs(aim.pointer.x), Math.abs(aim.pointer.y)) > 1) return undefined;
  const hit = viewport.view.cast(rayOf(aim));
  const node = hit && !visibility.isLocked(hit.node) ? hit.node : undefined;
  return { node, hit, point: hit?.point ?? viewport.orbit.groundAlong(rayOf(aim)) };
}

/** As `spotAt`, with snapping. A drop from outside the page cannot snap, since VS Code needs Shift held for it. */
export function snappedSpotAt(editor: Editor, event: MouseEvent): Spot | undefined {
  const [spot, step] = [spotAt(editor, event), stepFor(editor, event)];
  return spot && step > 0 ? { ...spot, step, pointer: spot.point, point: groundAt(editor, event) ?? spot.point } : spot;
}

/** The snap step in meters, or 0 for no snapping. As with the gizmo, Shift turns it on, or off if it is on already. */
function stepFor({ preferences, gizmo }: Editor, { shiftKey }: MouseEvent): number {
  return (preferences.snap.peek() === 'grid') === shiftKey ? 0 : gizmo.steps.peek().move;
}

const snapped = (point: Vector3, step: number): Vector3 =>
  step > 0 ? point.set(step * Math.round(point.x / step), point.y, step * Math.round(point.z / step)) : point;

export const storable = (point: Vector3, lift = 0): Vec3 =>
  [point.x, point.y + lift, point.z].map(toMillimeter) as Vec3;
