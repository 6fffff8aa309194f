import type { Vector3 } from 'three';
import type { Pen } from '../../../core/model/components/pen';
import type { OverlayContext } from '../../../core/model/components/traits';
import { UP } from './corners';
import { Layout } from './layout';
import { Path } from './path';
import { conveyorAbove, conveyorSettings, cornerAt, planOf, wallPlanOf, type MatrixOf } from './settings';
import { beside } from './surfaces';

const MAX_CHEVRONS = 200;

/** Reads matrices from the three.js objects, which follow a drag, unlike the document. */
const asShown =
  ({ graph }: OverlayContext): MatrixOf =>
  ({ handle }) =>
    graph.objectOf(handle)!.matrix.elements;

/** The path, with chevrons that point the way that cargo goes. */
export function drawFlow(context: OverlayContext, pen: Pen): void {
  const { format, node, entries, object } = context;
  const { speed, reverse, separator, width } = conveyorSettings.usable(entries);
  const path = new Path(planOf(format, node, asShown(context)));
  const draw = (points: Vector3[]): void =>
    pen.path(points.map((point) => point.clone().applyMatrix4(object.matrixWorld)));
  draw(path.stations.map(({ at }) => at));
  const count = separator ? 0 : Math.min(Math.ceil(path.length / Math.max(width, 0.5)), MAX_CHEVRONS);
  const back = (reverse !== speed < 0 ? width : -width) / 5;
  for (let i = 0; i < count; i++) {
    const { at, forward, side } = path.placeAt(((i + 0.5) * path.length) / count);
    const barb = (sign: number): Vector3 =>
      at
        .clone()
        .addScaledVector(forward, back)
        .addScaledVector(side, sign * back);
    draw([barb(-1), at, barb(1)]);
  }
}

/** The center of a waypoint's arc, its two spokes, and the corner that it cuts. */
export function drawCorner(context: OverlayContext, pen: Pen): void {
  const { format, node, object, pixel } = context;
  const corner = cornerAt(format, node, asShown(context));
  if (!corner?.radius) return;
  const { center, start, waypoint, end } = corner;
  const kite = [center, start, waypoint, end].map((point) => point.applyMatrix4(object.parent!.matrixWorld));
  pen.path(kite, true);
  pen.circle(center, UP, 4 * pixel);
}

/** The wall as it is built, which may be away from its points. */
export function drawWall(context: OverlayContext, pen: Pen): void {
  const { format, node, object } = context;
  const owner = conveyorAbove(format, node);
  const layout = owner && new Layout({ ...planOf(format, owner, asShown(context)), walls: [] });
  if (!layout?.path.spans.length) return;
  const { stations, height } = layout.wallOf(wallPlanOf(format, node, asShown(context)));
  const edgeAt = (above: number): Vector3[] =>
    stations.map((station) => beside(station, [0, above]).applyMatrix4(object.parent!.matrixWorld));
  pen.path([...edgeAt(0), ...edgeAt(height).reverse()], true);
}
