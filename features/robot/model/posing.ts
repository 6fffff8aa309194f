// The intents that change a robot.
import { Vector3 } from 'three/src/math/Vector3.js';
import { asList, asNumber, asObject, type JsonObject } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import { labelOf, type Node } from '../../../core/model/nodes/format';
import { decompose, withoutNoise } from '../../../core/model/nodes/transform';
import type { Work } from '../../../core/model/nodes/work';
import { OBJECT_KEYS } from '../../../core/model/scene-format/key-order';
import { posedMatrix, restUnder, settledValues, valuesText } from './kinematics';
import { collidersOf, isRobot, movingJoints, robotOf, tableOf } from './table';

export type RobotIntent = { node: Handle } &
  /** `values` are by joint name, in radians or meters. `table` is for a robot that has none yet. */
  (
    | { kind: 'pose'; values: Record<string, number> | 'home'; table?: JsonObject }
    | { kind: 'showColliders'; isShown: boolean }
    /** `content` is what importing the robot's file gives now. */
    | { kind: 'reimport'; content: JsonObject; formerMaterials: Record<string, string> }
  );

export function pose(
  { format, draft }: Work,
  root: Node,
  wanted: Record<string, number> | 'home',
  table?: JsonObject,
): void {
  if (table && !tableOf(root)) draft.set(root, ['threeppRobot'], table, [OBJECT_KEYS]);
  const robot = robotOf(format, root);
  if (!robot) throw new UserError(`"${labelOf(format, root)}" has no joint table. Re-import it.`);
  const joints = movingJoints(robot);
  const asked = new Map(wanted === 'home' ? joints.map(({ name }) => [name, 0]) : Object.entries(wanted));
  const unknown = [...asked.keys()].find((name) => !joints.some((joint) => joint.name === name));
  if (unknown !== undefined) throw new UserError(`"${labelOf(format, root)}" has no joint "${unknown}" that moves.`);

  const values = settledValues(
    joints,
    joints.map(({ name, value }) => asked.get(name) ?? value),
  ).map(withoutNoise);
  joints.forEach((joint, i) => {
    const [value, index] = [values[i]!, robot.joints.indexOf(joint)];
    const shown = asNumber(asObject(asList(tableOf(root)!.joints)[index]).value, 0);
    if (Math.fround(value) === Math.fround(shown) && !asked.has(joint.name)) return;
    const place = ['threeppRobot', 'joints', index];
    if (joint.node) {
      const matrix = format.matrixOf(joint.node);
      const rest = restUnder(joint, matrix, shown);
      if (rest !== joint.rest) draft.set(root, [...place, 'rest'], rest);
      const scale = decompose(matrix).scale.map((factor) => Number(factor.toPrecision(6)));
      const posed = posedMatrix({ ...joint, rest }, value).scale(new Vector3(...scale)).elements;
      if (posed.some((number, at) => Math.abs(number - matrix[at]!) > 2e-7))
        format.setMatrix(draft, joint.node, posed.map(withoutNoise));
    }
    draft.set(root, [...place, 'value'], value);
  });
  format.setEntry(draft, root, 'jointValues', valuesText(values));
}

/** The colliders' own `visible` changes too, so that a plain three.js page shows the same. */
export function showColliders({ format, draft }: Work, root: Node, isShown: boolean): void {
  if (!isRobot(format, root)) throw new UserError(`"${labelOf(format, root)}" is not a robot.`);
  format.setEntry(draft, root, 'showColliders', isShown || undefined);
  for (const collider of collidersOf(format, root)) format.setFlag(draft, collider, 'visible', isShown);
}
