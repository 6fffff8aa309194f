// Triangulates faces, and keeps their outline and winding.
import { ShapeUtils, Vector2 } from 'three';

export type Point = ArrayLike<number>;
export type Triangle<T> = [T, T, T];

/** Looks at a face from its front, along the axis nearest to its normal, so that its outline runs counterclockwise. */
function projectionOf(outline: readonly Point[]): (point: Point) => Vector2 {
  const along = (axis: number) => (point: Point) => new Vector2(point[(axis + 1) % 3], point[(axis + 2) % 3]);
  const areas = [0, 1, 2].map((axis) => ShapeUtils.area(outline.map(along(axis))));
  const axis = areas.reduce((best, area, i) => (Math.abs(area) > Math.abs(areas[best]!) ? i : best), 0);
  return (point) => {
    const flat = along(axis)(point);
    return areas[axis]! < 0 ? flat.setX(-flat.x) : flat;
  };
}

/** A fan from any corner covers a convex face, so three.js's loaders can be left to cut it. */
export function isConvex(outline: readonly Point[]): boolean {
  if (outline.length < 4) return true;
  const flat = outline.map(projectionOf(outline)).filter((point, i, all) => !point.equals(all.at(i - 1)!));
  return flat.every((point, i) => !(ShapeUtils.area([flat.at(i - 2) ?? point, flat.at(i - 1)!, point]) < 0));
}

export function triangulate<T>(outline: T[], pointOf: (corner: T) => Point, holes: T[][] = []): Triangle<T>[] {
  const points = outline.map(pointOf);
  if (!holes.length && isConvex(points)) return fanTriangles(outline);
  const project = projectionOf(points);
  const flatten = (ring: T[]) => ring.map((corner) => Object.assign(project(pointOf(corner)), { corner }));
  const [outer, inner] = [flatten(outline), holes.map(flatten)];
  // This drops a ring's last point if it repeats the first, so the list of corners is made afterwards.
  const triangles = ShapeUtils.triangulateShape(outer, inner);
  const corners = [outer, ...inner].flat();
  return triangles.map((triangle) => triangle.map((i) => corners[i]!.corner) as Triangle<T>);
}

export const fanTriangles = <T>(fan: readonly T[]): Triangle<T>[] =>
  fan.slice(2).map((corner, i) => [fan[0]!, fan[i + 1]!, corner]);

/** Every second triangle of a strip runs the other way, and is turned back. */
export const stripTriangles = <T>(strip: readonly T[]): Triangle<T>[] =>
  strip.slice(2).map((corner, i) => (i % 2 ? [strip[i + 1]!, strip[i]!, corner] : [strip[i]!, strip[i + 1]!, corner]));
