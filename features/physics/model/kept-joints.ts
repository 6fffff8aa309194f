// A joint's zero is where its bodies stand in the file, so new poses need a record of how far each joint has gone.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Quaternion } from 'three/src/math/Quaternion.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { contextOf, nodesWithUserData } from '../../../core/model/components/context';
import { limitsOf, type Frame, type JointSettings } from '../../../core/model/components/joint';
import { NodeNames } from '../../../core/model/components/node-names';
import type { NodeIntent } from '../../../core/model/intents';
import type { Format, Node } from '../../../core/model/nodes/format';
import { worldMatrixOf } from '../../../core/model/nodes/placement';
import { decompose } from '../../../core/model/nodes/transform';
import { joint, sidesOf } from './joint';
import { framesOf, freePartOf, JOINT_START, quaternionOf, readStart, startText, type JointStart } from './joint-start';

/** In meters or radians. The solver's own error is smaller, so beyond it the joint has broken or a body was left out. */
const MAX_VIOLATION = 0.1;
const UNMOVED = 1e-4;
const TURN = 2 * Math.PI;

/** @returns The intents, and the joints whose bodies are no longer where they could hold them. */
export function intentsForJoints(
  format: Format,
  worldAfter: (node: Node) => Matrix4,
): { intents: NodeIntent[]; parted: Node[] } {
  const [intents, parted, names] = [[] as NodeIntent[], [] as Node[], new NodeNames(format)];
  const motionOf = (node: Node | undefined): Matrix4 =>
    node ? worldAfter(node).multiply(worldMatrixOf(format, node).invert()) : new Matrix4();
  for (const node of nodesWithUserData(format)) {
    const context = contextOf(format, node, names);
    if (!joint.isOn(context.entries)) continue;
    const [settings, motions] = [joint.read(context.entries), [motionOf(node), motionOf(sidesOf(context).picked)]];
    if (motions.every(isStill) || !motions.every((motion) => motion.determinant())) continue;
    const before = readStart(context.entries, settings.type);
    const frames = framesOf(worldMatrixOf(format, node).elements, before);
    const [a, b] = frames.map((frame, i) => moved(frame, motions[i]!)) as [Frame, Frame];
    const back = a.quaternion.clone().invert();
    const own = new Quaternion(...decompose(worldAfter(node).elements).quaternion);
    const found = {
      offset: b.position.sub(a.position).applyQuaternion(back),
      turn: turnOf(back.multiply(b.quaternion)),
      axes: turnOf(own.invert().multiply(a.quaternion)),
    };
    const start = freePartOf(settings.type, found);
    if (settings.type === 'revolute' && settings.limited) {
      const [least, most] = limitsOf(settings);
      // Poses do not count turns, and 180° must not become -180°.
      const reach = Math.min(Math.PI, (most - least) / 2);
      const likely = Math.min(Math.max(before.turn.x, least + reach), most - reach);
      start.turn.x -= TURN * Math.round((start.turn.x - likely) / TURN);
    }
    const isParted = violationOf(settings, found, start) > MAX_VIOLATION;
    if (isParted) parted.push(node);
    const value = startText(isParted ? { ...before, axes: found.axes } : start);
    if (value !== context.entries(JOINT_START))
      intents.push({ kind: 'entry', node: node.handle, key: JOINT_START, value });
  }
  return { intents, parted };
}

const isStill = ({ elements }: Matrix4): boolean =>
  elements.every((value, i) => Math.abs(value - Number(i % 5 === 0)) < UNMOVED);

function moved({ position, quaternion }: Frame, motion: Matrix4): Frame {
  const turn = new Quaternion(...decompose(motion.elements).quaternion);
  return { position: position.applyMatrix4(motion), quaternion: turn.multiply(quaternion) };
}

/** The rotation as an axis times an angle of at most π. */
function turnOf({ x, y, z, w }: Quaternion): Vector3 {
  const axis = new Vector3(x, y, z);
  return axis.setLength(2 * Math.atan2(axis.length(), Math.abs(w)) * (w < 0 ? -1 : 1));
}

/** How far the bodies violate the joint, in meters or radians. */
function violationOf(settings: JointSettings, found: JointStart, free: JointStart): number {
  const { type, limited, stiffness, damping } = settings;
  const [least, most] = limitsOf(settings);
  const beyond = (value: number): number => Math.max(least - value, value - most);
  if (type === 'distance') return stiffness > 0 || damping > 0 ? 0 : found.offset.length() - most;
  return Math.max(
    found.offset.distanceTo(free.offset),
    quaternionOf(found.turn).angleTo(quaternionOf(free.turn)),
    limited && type === 'revolute' ? beyond(free.turn.x) : 0,
    limited && type === 'prismatic' ? beyond(free.offset.x) : 0,
  );
}
