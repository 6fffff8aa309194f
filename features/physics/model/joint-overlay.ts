// A joint's coordinate is that of side B as side A sees it, so side A, whose travel is drawn, moves by its negative.
import { Vector3 } from 'three/src/math/Vector3.js';
import type { JointSettings } from '../../../core/model/components/joint';
import type { Pen } from '../../../core/model/components/pen';
import type { OverlayContext } from '../../../core/model/components/traits';
import type { Node } from '../../../core/model/nodes/format';
import { framesOf, type JointStart } from './joint-start';

const [AXIS, LIMIT, TARGET, LINK] = [0xffb454, 0x4fd6ff, 0x7ee787, 0xb9c0c9];
const SIZE_IN_PIXELS = 56;

interface JointPicture extends JointSettings {
  limits: [number, number];
  isDriven: boolean;
  start: JointStart;
  a?: Node;
  b?: Node;
}

/** The joint's frame in the world. `size` is a constant length on screen. */
interface Frame {
  origin: Vector3;
  axes: [Vector3, Vector3, Vector3];
  size: number;
  at: (x: number, y?: number, z?: number) => Vector3;
}

export function drawJoint(pen: Pen, { graph, object, pixel }: OverlayContext, joint: JointPicture): void {
  // Limits and targets stand still on side B.
  const [own, { position: origin, quaternion: turn }] = framesOf(object.matrixWorld.elements, joint.start);
  const axes = [0, 1, 2].map((axis) => new Vector3().setComponent(axis, 1).applyQuaternion(turn)) as Frame['axes'];
  const at = (x: number, y = 0, z = 0): Vector3 => new Vector3(x, y, z).applyQuaternion(turn).add(origin);
  const frame = { origin, axes, at, size: SIZE_IN_PIXELS * pixel };
  const [a, b] = [joint.a, joint.b].map((node) => {
    const side = node && graph.objectOf(node.handle);
    return side && new Vector3().setFromMatrixPosition(side.matrixWorld);
  });

  pen.color = LINK;
  if (a) pen.line(own.position, a);
  if (b) pen.line(origin, b);
  if (!own.position.equals(origin)) pen.line(own.position, origin);
  pen.color = AXIS;
  const arm = frame.size / 3;
  for (const axis of axes)
    pen.line(origin.clone().addScaledVector(axis, -arm), origin.clone().addScaledVector(axis, arm));
  if (joint.type === 'revolute') drawHinge(pen, frame, joint, a);
  if (joint.type === 'prismatic') drawSlider(pen, frame, joint);
  if (joint.type === 'spherical') drawBall(pen, frame, joint);
  if (joint.type !== 'distance') return;
  pen.color = LIMIT;
  for (const radius of joint.limits) for (const axis of radius ? axes : []) pen.circle(origin, axis, radius);
}

/** The sector starts from where body A is at zero, so it shows where that body can swing. */
function drawHinge(pen: Pen, { origin, axes, at, size }: Frame, joint: JointPicture, body = origin): void {
  pen.arrow(at(-size), at(1.6 * size), size / 4);
  pen.circle(origin, axes[0], 0.6 * size);
  const spoke = body.clone().sub(origin).projectOnPlane(axes[0]).applyAxisAngle(axes[0], joint.start.turn.x);
  const reach = Math.max(spoke.length(), 1.4 * size);
  (spoke.length() > 1e-4 ? spoke : spoke.copy(axes[1])).setLength(reach);
  const ray = (angle: number): void => pen.line(origin, spoke.clone().applyAxisAngle(axes[0], -angle).add(origin));
  pen.color = TARGET;
  if (joint.isDriven && joint.stiffness) ray(joint.target);
  if (!joint.limited) return;
  pen.color = LIMIT;
  joint.limits.forEach(ray);
  pen.arc(origin, axes[0], spoke, -joint.limits[0], -joint.limits[1]);
}

function drawSlider(pen: Pen, { origin, axes, at, size }: Frame, joint: JointPicture): void {
  for (const side of [-1, 1]) pen.arrow(origin, at(1.6 * side * size), size / 4);
  pen.color = TARGET;
  if (joint.isDriven && joint.stiffness) pen.circle(at(-joint.target), axes[0], size / 5);
  if (!joint.limited) return;
  pen.color = LIMIT;
  pen.line(at(-joint.limits[0]), at(-joint.limits[1]));
  for (const limit of joint.limits) pen.circle(at(-limit), axes[0], size / 3);
}

function drawBall(pen: Pen, { origin, axes, at, size }: Frame, { limited, limits }: JointPicture): void {
  pen.arrow(origin, at(1.6 * size), size / 4);
  for (const axis of axes.slice(1)) pen.circle(origin, axis, 0.6 * size);
  if (!limited) return;
  pen.color = LIMIT;
  const rim = Array.from({ length: 48 }, (_, i) => {
    const [aboutY, aboutZ] = [limits[0] * Math.cos((i * Math.PI) / 24), limits[1] * Math.sin((i * Math.PI) / 24)];
    const swing = new Vector3(0, aboutY, aboutZ);
    const angle = swing.length();
    return at(...new Vector3(1.4 * size, 0, 0).applyAxisAngle(swing.normalize(), angle).toArray());
  });
  pen.path(rim, true);
  for (let i = 0; i < rim.length; i += 6) pen.line(origin, rim[i]!);
}
