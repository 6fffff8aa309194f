// A vehicle's shape, from its model. Play builds this, and the viewport draws it.
import { Box3 } from 'three/src/math/Box3.js';
import { clamp } from 'three/src/math/MathUtils.js';
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { DrawnNodes } from '../../../core/model/components/traits';
import { labelOf, type Node } from '../../../core/model/nodes/format';
import { boundsIn } from './bounds';
import type { VehicleSettings } from './component';
import { mean, springsOf, stanceOf, uprightFrame } from './wheels';

export const NO_SIZE = 'It has a scale of 0. Give it a size.';
const [MIN_RADIUS, MIN_SIDE, MAX_SIDE] = [0.005, 0.1, 1000];

type Sizes = Pick<
  VehicleSettings,
  `chassis${'width' | 'height' | 'length'}` | `wheel${'radius' | 'width' | 'base'}` | 'track' | 'suspensiony'
>;

/** A vehicle's dimensions. Positions are in the chassis's frame. */
export interface Measured {
  /** The chassis in the world: at its center, with Z forward, Y up and X to the left. */
  frame: Matrix4;
  /** Measured from the model, or as typed if Auto geometry is off. */
  sizes: Sizes;
  collider: Box3;
  wheels: {
    /** The middle of its meshes. */
    hub: Vector3;
    /** Where PhysX has it at rest. */
    rest: Vector3;
    /** Where it is shown at rest, which differs from `rest` as much as the model is uneven. */
    shown: Vector3;
  }[];
}

/** @returns Why not, if it cannot be a vehicle. */
export function measureVehicle(
  graph: DrawnNodes,
  node: Node,
  wheels: (Node | undefined)[],
  settings: VehicleSettings,
): Measured | string {
  const objectOf = ({ handle }: Node) => graph.objectOf(handle)!;
  if (!wheels.every((wheel) => wheel !== undefined)) return 'Pick its four wheels.';
  const upright = uprightFrame(objectOf(node).matrixWorld);
  if (!upright) return NO_SIZE;
  const boxes = wheels.map((wheel) => boundsIn(upright, objectOf(wheel)));
  const bare = wheels.find((_, i) => boxes[i]!.isEmpty());
  if (bare) return `The wheel "${labelOf(graph.format, bare)}" has no mesh. Pick another.`;
  const stance = stanceOf(boxes.map((box) => box.getCenter(new Vector3())));
  if (typeof stance === 'string') return stance;

  const frame = upright.multiply(stance.frame);
  const whole = boundsIn(frame, objectOf(node));
  const size = whole.getSize(new Vector3()).max(new Vector3().setScalar(MIN_SIDE));
  if (!(Math.max(...size) <= MAX_SIDE)) return 'It is over 1 km across. Scale it to its size in meters.';
  frame.multiply(new Matrix4().makeTranslation(0, whole.getCenter(new Vector3()).y, 0));

  const placed = wheels.map((wheel) => boundsIn(frame, objectOf(wheel)));
  const [hubs, extents] = [placed.map((box) => box.getCenter(new Vector3())), placed.map(sizeOf)];
  const radius = mean(extents.map(({ y }) => y / 2));
  if (radius <= MIN_RADIUS) return 'Its wheels are no more than 1 cm tall. Scale it to its size in meters.';
  const { droop } = springsOf(settings);
  const own: Sizes = {
    chassiswidth: size.x,
    chassisheight: size.y,
    chassislength: size.z,
    wheelradius: radius,
    wheelwidth: clamp(mean(extents.map(({ x, z }) => Math.min(x, z))), 0.02, 4 * radius),
    track: stance.track,
    wheelbase: stance.wheelbase,
    suspensiony: mean(hubs.map(({ y }) => y)) + droop,
  };
  const sizes = settings.auto ? own : settings;
  return {
    frame,
    sizes,
    collider: colliderOf(sizes, droop),
    wheels: hubs.map((hub, i) => {
      // Each wheel stays on its own side, even if left and right were picked the wrong way round.
      const side = Math.sign(hub.x - hubs[i ^ 1]!.x) || (i % 2 ? 1 : -1);
      const restFor = ({ track, wheelbase, suspensiony }: Sizes): Vector3 =>
        new Vector3((side * track) / 2, suspensiony - droop, ((i < 2 ? 1 : -1) * wheelbase) / 2);
      return { hub, rest: restFor(sizes), shown: restFor(sizes).sub(restFor(own)).add(hub) };
    }),
  };
}

const sizeOf = (box: Box3): Vector3 => box.getSize(new Vector3());

/** The model's box reaches down to the road, where it would drag, so the lowest quarter of the wheels is left clear. */
function colliderOf(sizes: Sizes, droop: number): Box3 {
  const half = new Vector3(sizes.chassiswidth, sizes.chassisheight, sizes.chassislength).divideScalar(2);
  const floor = clamp(sizes.suspensiony - droop - sizes.wheelradius / 2, -half.y, half.y / 2);
  return new Box3(half.clone().negate().setY(floor), half);
}
