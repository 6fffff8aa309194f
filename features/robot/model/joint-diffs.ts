// A robot stores each joint's value three times: in `jointValues`, in its table, and in the pose of the joint's node.
// To the user that is one change, and one conflict.
import type { Describer } from '../../../core/compare/describe/pair';
import { posePartAt } from '../../../core/compare/describe/poses';
import { fromTo, rounded } from '../../../core/compare/records/words';
import { numberIn, type Path } from '../../../core/document/json';
import type { JsonRecord } from '../../../core/document/record-tree';
import type { Format, Node } from '../../../core/model/nodes/format';
import { posedMatrix } from './kinematics';
import { movingJoints, robotAbove, robotOf, type RobotJoint } from './table';

const TOLERANCE = 1e-4;

interface JointPlace {
  root: Node;
  joint: RobotJoint<Node>;
  name: string;
  /** The joint's index in `jointValues`. */
  index: number;
}

const isJointValue = (path: Path = []): boolean =>
  path.length === 3 && path[0] === 'userData' && path[1] === 'jointValues';

/** The joint whose value a field holds. A node that was posed by hand holds none. */
export function jointAt(format: Format, record: JsonRecord | undefined, path: Path = []): JointPlace | undefined {
  if (!record || !format.isNode(record)) return undefined;
  const part = posePartAt(format, record, path);
  const isInTable = path.length === 4 && path[0] === 'threeppRobot' && path[3] === 'value';
  const root = part
    ? robotAbove(format, format.parentOf(record))
    : isInTable || isJointValue(path)
      ? record
      : undefined;
  const robot = root && robotOf(format, root);
  if (!robot) return undefined;
  const joints = movingJoints(robot);
  const isPosed = (joint: RobotJoint<Node>): boolean =>
    joint.node === record &&
    part === (joint.type === 'revolute' ? 'rotation' : 'position') &&
    posedMatrix(joint, joint.value).elements.every(
      (value, i) => Math.abs(value - format.matrixOf(record)[i]!) < TOLERANCE,
    );
  const index = part
    ? joints.findIndex(isPosed)
    : isInTable
      ? joints.findIndex(({ name }) => name === path[2])
      : Number(path[2]);
  return joints[index] && { root, joint: joints[index], name: joints[index].name, index };
}

export const describeJointValue: Describer = ({ matching, record }, { path, before, after }) => {
  const joint = isJointValue(path) ? jointAt(matching.after, record, path)?.joint : undefined;
  const values = [before, after].map(numberIn);
  if (!joint || !values.every(Number.isFinite)) return undefined;
  const isAngle = joint.type === 'revolute';
  const [from, to] = values.map((value) => (isAngle ? `${rounded((value * 180) / Math.PI)}°` : rounded(value)));
  return from === to ? undefined : { section: 'Robot', ...fromTo(joint.name, from!, to!, isAngle ? '' : 'm') };
};
