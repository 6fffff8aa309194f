import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Pen } from '../../../core/model/components/pen';
import type { OverlayContext } from '../../../core/model/components/traits';
import type { Node } from '../../../core/model/nodes/format';
import { boundsIn } from './bounds';
import type { Measured } from './measure';
import { uprightFrame } from './wheels';

const COLORS = { front: 0x4fd6ff, rear: 0xff6fb5, collider: 0x3fe07a };

/** A ring on each wheel, the chassis's collider, and chevrons that point forward. */
export function drawVehicle(
  pen: Pen,
  context: OverlayContext,
  picked: (Node | undefined)[],
  measured: Measured | string,
): void {
  if (typeof measured === 'string') return drawPicks(pen, context, picked);
  const { frame, sizes, collider, wheels } = measured;
  const at = (x: number, y: number, z: number): Vector3 => new Vector3(x, y, z).applyMatrix4(frame);
  const axle = new Vector3().setFromMatrixColumn(frame, 0);
  for (const [i, { shown }] of wheels.entries()) {
    pen.color = i < 2 ? COLORS.front : COLORS.rear;
    for (const side of [-0.5, 0.5])
      pen.circle(at(shown.x + side * sizes.wheelwidth, shown.y, shown.z), axle, sizes.wheelradius);
  }
  pen.color = COLORS.front;
  const span = Math.min(sizes.track, sizes.wheelbase) / 4;
  for (const z of [0, span / 2]) pen.path([at(-span, 0, z), at(0, 0, z + span), at(span, 0, z)]);
  pen.color = COLORS.collider;
  const box = new Matrix4().makeTranslation(collider.getCenter(new Vector3()));
  pen.box(box.scale(collider.getSize(new Vector3()).divideScalar(2)).premultiply(frame));
}

/** Draws a ring on each picked wheel, while the vehicle cannot be measured. */
function drawPicks(pen: Pen, { graph, object }: OverlayContext, picked: (Node | undefined)[]): void {
  const frame = uprightFrame(object.matrixWorld);
  for (const [i, wheel] of picked.entries()) {
    const box = frame && wheel && boundsIn(frame, graph.objectOf(wheel.handle)!);
    if (!box || box.isEmpty()) continue;
    const size = box.getSize(new Vector3());
    const axle = new Vector3().setFromMatrixColumn(frame, size.x < size.z ? 0 : 2);
    pen.color = i < 2 ? COLORS.front : COLORS.rear;
    pen.circle(box.getCenter(new Vector3()).applyMatrix4(frame), axle, size.y / 2);
  }
}
