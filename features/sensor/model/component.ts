import { asNumber } from '../../../core/document/json';
import { bodyNodeOf } from '../../../core/model/components/bodies';
import { defineComponent, entriesOf } from '../../../core/model/components/component';
import {
  choice,
  integer,
  number,
  text,
  withinRanges,
  type Field,
  type Values,
  type ValuesOf,
} from '../../../core/model/components/fields';
import { physics } from '../../../core/model/components/physics';
import type { ComponentContext } from '../../../core/model/components/traits';
import { labelOf, type Format, type Node } from '../../../core/model/nodes/format';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import { joint } from '../../physics/model/joint';
import { articulation } from '../../robot/model/components';
import { isLink, isRobot, movingJoints, robotAbove, robotOf } from '../../robot/model/table';
import { MOUNTS, OPTICAL_FRAME, type Mount } from './mounts';
import { drawSensor } from './overlay';

export const ALL_JOINTS = '*';

export const SENSOR_LABELS = {
  imu: 'IMU',
  encoder: 'Encoder',
  forcetorque: 'Force/Torque',
  contact: 'Contact',
  depth: 'Depth',
  lidar: 'Lidar',
  camera: 'Camera',
};

const is =
  (...types: string[]) =>
  ({ type }: Values): boolean =>
    types.includes(type as string);
const [isImu, isScanner, hasImage] = [is('imu'), is('depth', 'lidar'), is('depth', 'camera')];
const readsJoint = is('encoder', 'forcetorque');
const isDense = (values: Values): boolean => values.type === 'lidar' && values.beams === 'dense';
const noise = (label: string, value: number, step: number, hint: string, shown = isImu) =>
  number({ label, default: value, min: 0, step, hint, shown });
const pixels = (label: string, value: number) =>
  integer({ label, default: value, min: 8, max: 2048, unit: 'px', shown: hasImage });

// In the order in which threepp writes them.
// prettier-ignore
const FIELDS = {
  type: choice({ label: 'Type', default: 'imu', options: SENSOR_LABELS, keptOptions: ['camera'] }),
  rate: number({
    label: 'Rate', default: 50, min: 0, step: 1, unit: 'Hz',
    hint: '0 is every physics step, and there are 60 of those in a second',
  }),
  seed: integer({
    label: 'Seed', default: 1, min: -(2 ** 31), max: 2 ** 31 - 1, shown: is('imu', 'depth', 'lidar'),
    hint: 'The same seed gives the same noise',
  }),
  gyrodensity: noise('Gyro noise', 0.005, 0.001, 'White noise, in rad/s/√Hz'),
  gyrowalk: noise('Gyro drift', 0.00004, 0.00001, 'How fast the bias wanders, in rad/s²/√Hz'),
  acceldensity: noise('Accel. noise', 0.06, 0.01, 'White noise, in m/s²/√Hz'),
  accelwalk: noise('Accel. drift', 0.004, 0.001, 'How fast the bias wanders, in m/s³/√Hz'),
  near: number({ label: 'Near', default: 0.1, min: 0, unit: 'm', hint: 'It sees through all that is closer', shown: isScanner }),
  far: number({ label: 'Far', default: 30, min: 0, step: 1, unit: 'm', shown: isScanner }),
  rangestddev: { ...noise('Noise', 0.02, 0.005, 'The standard deviation of a range', isScanner), unit: 'm' },
  rangepermetre: noise('Noise per m', 0, 0.001, 'More noise for each meter of range', isScanner),
  rangebias: number({ label: 'Bias', default: 0, step: 0.01, unit: 'm', hint: 'Positive reads long', shown: isScanner }),
  fov: number({ label: 'Field of view', default: 60, min: 1, max: 179, step: 1, unit: '°', hint: 'Vertical', shown: hasImage }),
  width: pixels('Width', 160),
  height: pixels('Height', 120),
  beams: choice({
    label: 'Beams', default: 'vlp16', shown: is('lidar'),
    options: { vlp16: 'VLP-16', hdl32e: 'HDL-32E', os1_64: 'OS1-64', os0_128: 'OS0-128', dense: 'Dense' },
  }),
  facesize: integer({
    label: 'Face size', default: 128, min: 16, max: 1024, unit: 'px', shown: isDense,
    hint: 'A ray goes through each pixel of the six faces of a cube',
  }),
  joint: text({ label: 'Joint', default: '', hint: 'Which of the robot\'s joints it reads', shown: readsJoint }),
  encoderres: number({
    label: 'Resolution', default: 0, min: 0, step: 0.001, shown: is('encoder'),
    hint: 'Radians or meters in a tick. 0 is exact',
  }),
  // threepp stores it, and no reading depends on it.
  contactthreshold: number({ label: 'Threshold', default: 0, min: 0, unit: 'N', shown: () => false }),
};

export type SensorSettings = ValuesOf<typeof FIELDS>;
export type SensorType = SensorSettings['type'];

export const sensor = defineComponent({
  key: 'sensor',
  label: 'Sensor',
  icon: 'pulse',
  fields: FIELDS,
  marker: { color: 0x5fd7c0, path: 'M7 16.5h.01M7 12.5a4 4 0 0 1 4 4M7 8a8.5 8.5 0 0 1 8.5 8.5' },
  describe,
  diagnostics: (context) => [nothingToMeasure(context) ?? unreachableRate(sensorSettingsOf(context)) ?? []].flat(),
  fieldFor,
  overlay: (context, pen): void => drawSensor(pen, context, sensorSettingsOf(context), mountOf(context)),
});

const hasOwnLens = ({ node, entries }: ComponentContext): boolean =>
  node.value.type === 'PerspectiveCamera' && hasImage(sensor.read(entries));

/** The settings as Play uses them: clamped to their ranges, and with the lens of a camera that carries the sensor. */
export function sensorSettingsOf(context: ComponentContext): SensorSettings {
  const settings = sensor.read(context.entries);
  const { fov, near, far } = context.node.value;
  if (hasOwnLens(context))
    Object.assign(settings, { fov: asNumber(fov, 50), near: asNumber(near, 0.1), far: asNumber(far, 2000) });
  return withinRanges(FIELDS, settings);
}

/** The names of a robot's moving joints. Nothing if the document has no joint table. */
function jointNamesOf(format: Format, robot: Node | undefined): string[] | undefined {
  const model = robot && robotOf(format, robot);
  return model && movingJoints(model).map(({ name }) => name);
}

function fieldFor(name: string, context: ComponentContext): Partial<Field> | undefined {
  const { format, node, entries } = context;
  if (['fov', 'near', 'far'].includes(name) && hasOwnLens(context)) return undefined;
  if (name !== 'joint') return {};
  const robot = robotAbove(format, node);
  if (!robot || joint.isOn(entries)) return undefined;
  const names = jointNamesOf(format, robot);
  const all = sensor.read(entries).type === 'encoder' && { [ALL_JOINTS]: 'All joints' };
  const options = { '': 'None', ...all, ...Object.fromEntries(names?.map((each) => [each, each]) ?? []) };
  return names ? { type: 'choice', options, keptOptions: [''] } : {};
}

/** Which way a lidar or a depth sensor faces within its node. On a robot's link it follows the frames of ROS. */
export function mountOf({ format, node, entries }: ComponentContext): Mount {
  if (!isScanner(sensor.read(entries)) || !(isLink(format, node) || isRobot(format, node))) return 'three';
  const link = robotOf(format, robotAbove(format, node)!)?.links.find((each) => each.node === node);
  return OPTICAL_FRAME.test(link?.name ?? '') ? 'optical' : 'body';
}

function describe(context: ComponentContext): string {
  const { format, node, entries } = context;
  const settings = sensor.read(entries);
  if (nothingToMeasure(context)) return '';
  const { forward, up } = MOUNTS[mountOf(context)];
  if (settings.type === 'lidar') return `Sweeps round its ${up.at(-1)} axis.`;
  if (settings.type === 'depth')
    return `Looks along ${forward}${hasOwnLens(context) ? ", with the camera's lens" : ''}.`;
  if (!readsJoint(settings)) return `Rides on ${labelOf(format, bodyNodeOf(format, node)!)}.`;
  return joint.isOn(entries) ? 'Reads the joint on this node.' : '';
}

/** A sensor samples at the end of a step, and so never more often than that. */
export function unreachableRate({ rate }: SensorSettings): string | undefined {
  const most = Math.round(1 / FIXED_STEP);
  if (rate <= most) return undefined;
  return `Its rate is ${rate} Hz, but it samples at ${most} Hz, once in each physics step. Set Rate to ${most} or less.`;
}

/** Why the sensor can measure nothing, and the remedy, as far as the document shows. */
export function nothingToMeasure(context: ComponentContext): string | undefined {
  const { format, node } = context;
  const settings = sensorSettingsOf(context);
  if (settings.type === 'camera')
    return 'A color camera needs a renderer, which Play does not have. It is kept in the file, and takes no pictures.';
  if (isScanner(settings))
    return settings.near < settings.far ? undefined : 'It can see nothing, because Far is not beyond Near. Raise Far.';
  if (readsJoint(settings)) return noJoint(context, settings);
  const [body, robot] = [bodyNodeOf(format, node), robotAbove(format, node)];
  if (!body && robot) return notSimulated(format, robot);
  if (!body) return 'It has no rigid body to measure. Add Physics to this node or to one above it.';
  const bodyEntries = entriesOf(format, body);
  if (settings.type === 'contact' && !robot && physics.read(bodyEntries).trigger)
    return `"${labelOf(format, body)}" is a trigger, which touches nothing. Untick Trigger, or move the sensor.`;
  return undefined;
}

const notSimulated = (format: Format, robot: Node): string =>
  `It has nothing to measure, because "${labelOf(format, robot)}" is not simulated. Tick Simulate in its Robot section.`;

function noJoint({ format, node, entries }: ComponentContext, settings: SensorSettings): string | undefined {
  if (joint.isOn(entries))
    return settings.type === 'encoder' && joint.read(entries).type === 'fixed'
      ? 'A fixed joint has no position to measure. Change the type of the joint, or use Force/Torque.'
      : undefined;
  const robot = robotAbove(format, node);
  if (!robot) return 'It has no joint to measure. Put it on a node with a Joint, on a robot or on one of its links.';
  if (!articulation.isOn(entriesOf(format, robot))) return notSimulated(format, robot);
  return unknownJoint(settings, jointNamesOf(format, robot));
}

/** @param names Of the robot's moving joints. */
export function unknownJoint({ type, joint: name }: SensorSettings, names?: readonly string[]): string | undefined {
  if (names?.length === 0) return 'Its robot has no joint that moves. Put it on another robot.';
  if (!name) return 'It has no joint to measure. In its Joint field, pick one.';
  if (name === ALL_JOINTS) return type === 'encoder' ? undefined : 'Force/Torque measures a single joint. Pick one.';
  if (!names || names.includes(name)) return undefined;
  return `Its robot has no moving joint named "${name}". Pick one of ${names.join(', ')}.`;
}
