import { UserError } from '../../../core/errors';
import { entriesOf } from '../../../core/model/components/component';
import { parseTypedNumber } from '../../../core/model/components/fields';
import type { AssetSource } from '../../../core/model/files/assets';
import { labelOf, type Format, type Node } from '../../../core/model/nodes/format';
import { UsageError } from '../../../kit/cli/command';
import { tableByNames } from '../model/new-table';
import type { RobotIntent } from '../model/posing';
import { isRobot, movingJoints, robotOf, tableOf } from '../model/table';
import { RobotFiles } from '../model/urdf/robot-files';

/** `joints.NAME=VALUE` of `scenewright set`, in degrees or meters. */
export async function poseIntent(
  format: Format,
  root: Node,
  name: string,
  typed: string,
  assets: AssetSource,
): Promise<RobotIntent> {
  if (!isRobot(format, root)) throw new UserError(`"${labelOf(format, root)}" is not a robot, so it has no joints.`);
  const { descriptionOf } = await import('../model/read-description');
  const table =
    tableOf(root) ?? tableByNames(format, root, await descriptionOf(entriesOf(format, root), new RobotFiles(assets)));
  const joints = movingJoints(robotOf(format, root, table)!);
  const joint = joints.find((each) => each.name === name);
  if (!joint)
    throw new UsageError(
      `There is no joint "${name}" that moves. There are: ${joints.map((each) => each.name).join(', ')}.`,
    );
  if (joint.mimic) throw new UsageError(`"${name}" follows "${joint.mimic.joint}". Set that joint.`);
  const [factor, unit] = joint.type === 'revolute' ? [180 / Math.PI, 'degrees'] : [1, 'meters'];
  const [min = -1e9, max = 1e9] = joint.limit?.map((bound) => Number((bound * factor).toFixed(3))) ?? [];
  const value = parseTypedNumber(typed);
  if (value === undefined || value < min || value > max)
    throw new UsageError(`joints.${name} takes ${unit}${joint.limit ? ` from ${min} to ${max}` : ''}, not "${typed}".`);
  return { kind: 'pose', node: root.handle, values: { [name]: value / factor }, table };
}
