// A joint's settings, which the physics world reads too. The component itself is in features/physics.
import type { Quaternion } from 'three/src/math/Quaternion.js';
import type { Vector3 } from 'three/src/math/Vector3.js';
import { BODY_MAKERS, bodyNodeOf } from './bodies';
import { choice, IN_DEGREES, nodeRef, number, toggle, type Values, type ValuesOf } from './fields';
import { encodeFlatValue } from './flat-string';

const EIGHTH_TURN = 0.785398;
/** In radians or meters. PhysX needs a gap between the two limits, and a cone angle below a half turn. */
const MIN_GAP = 1e-4;
const MAX_COORDINATE = 1e7;
/** threepp stores a drive's limit as an impulse over this time. */
export const IMPULSE_SECONDS = 1 / 60;
/** The largest 32-bit float, nearly. */
const MAX_FORCE = 3e38;

export const ofJointType =
  (...types: string[]) =>
  ({ type }: Values): boolean =>
    types.includes(type as string);
const [isHinge, isTether, hasAxis] = [
  ofJointType('revolute'),
  ofJointType('distance'),
  ofJointType('revolute', 'prismatic'),
];
export const hasRange = (values: Values): boolean => isTether(values) || (hasAxis(values) && values.limited === true);
const hasCone = (values: Values): boolean => values.type === 'spherical' && values.limited === true;
export const isDriven = (values: Values): boolean =>
  values.type !== 'fixed' && (Number(values.stiffness) > 0 || Number(values.damping) > 0);
const hasMotor = (values: Values): boolean => hasAxis(values) && isDriven(values);
const isBreakable = ({ breakforce, breaktorque }: Values): boolean => Number(breakforce) > 0 || Number(breaktorque) > 0;
const asCoordinate = (values: Values) => (isHinge(values) ? IN_DEGREES : { unit: 'm' });
const asBound = (label: string) => (values: Values) => (isTether(values) ? { label, unit: 'm' } : asCoordinate(values));
const cone = (label: string) =>
  number({ label, default: EIGHTH_TURN, min: 0, max: 3.141593, shown: hasCone, shownAs: () => IN_DEGREES });

export const JOINT_FIELDS = {
  type: choice({
    label: 'Type',
    default: 'revolute',
    options: {
      fixed: 'Fixed',
      revolute: 'Revolute',
      prismatic: 'Prismatic',
      spherical: 'Spherical',
      distance: 'Distance',
    },
    hint: 'Fixed welds, Revolute hinges about X, Prismatic slides along X, Spherical is a ball, Distance is a tether',
  }),
  body: nodeRef({
    label: 'Body B',
    hint: 'The other side. Body A is the body that this node is in',
    entry: 'jointBody',
    none: 'The world',
    offers: (format, candidate, node) =>
      (bodyNodeOf(format, candidate) === candidate && candidate !== bodyNodeOf(format, node)) ||
      BODY_MAKERS.all.some((maker) => maker.isPart?.(format, candidate)),
  }),
  limited: toggle({ label: 'Limited', default: false, shown: ofJointType('revolute', 'prismatic', 'spherical') }),
  lower: number({ label: 'Lower limit', default: -EIGHTH_TURN, shown: hasRange, shownAs: asBound('Shortest') }),
  upper: number({ label: 'Upper limit', default: EIGHTH_TURN, shown: hasRange, shownAs: asBound('Longest') }),
  coney: cone('Cone Y'),
  conez: cone('Cone Z'),
  stiffness: number({ label: 'Stiffness', default: 0, min: 0, step: 10, hint: 'Pulls to the target', shown: isDriven }),
  damping: number({ label: 'Damping', default: 0, min: 0, step: 1, hint: 'Pulls to the velocity', shown: isDriven }),
  maxforce: number({
    label: 'Most force',
    default: 1e6 / IMPULSE_SECONDS,
    min: 0,
    step: 10,
    hint: 'The most that the drive exerts, in N or N·m. The file holds a sixtieth of it, as threepp does',
    decode(text) {
      const force = Math.min(Number.parseFloat(text) / IMPULSE_SECONDS, MAX_FORCE);
      return Number.isNaN(force) ? undefined : Number(force.toPrecision(11));
    },
    encode: (force) => encodeFlatValue(Number((Number(force) * IMPULSE_SECONDS).toPrecision(13))),
    shown: (values) => isDriven(values) && !isTether(values),
    shownAs: ({ type }) => ({ unit: type === 'prismatic' ? 'N' : 'N·m' }),
  }),
  target: number({ label: 'Target', default: 0, hint: 'Needs stiffness', shown: hasMotor, shownAs: asCoordinate }),
  velocity: number({
    label: 'Velocity',
    default: 0,
    hint: 'Needs damping',
    shown: hasMotor,
    shownAs: (values) => (isHinge(values) ? { ...IN_DEGREES, unit: '°/s' } : { unit: 'm/s' }),
  }),
  breakforce: number({ label: 'Break force', default: 0, min: 0, unit: 'N', hint: '0 is never', shown: isBreakable }),
  breaktorque: number({
    label: 'Break torque',
    default: 0,
    min: 0,
    unit: 'N·m',
    hint: '0 is never',
    shown: isBreakable,
  }),
  collide: toggle({ label: 'Collide', default: false, hint: 'Whether the two bodies collide with each other' }),
};

export type JointSettings = ValuesOf<typeof JOINT_FIELDS>;

/** The limits that Play enforces: the coordinate's minimum and maximum, or the two half-angles of a cone. */
export function limitsOf(settings: Omit<JointSettings, 'body'>): [number, number] {
  const { type, lower, upper, coney, conez } = settings;
  const within = (least: number, most: number, ...values: number[]) =>
    values.map((value) => Math.min(Math.max(value, least), most)) as [number, number];
  if (type === 'spherical') return within(MIN_GAP, Math.PI - MIN_GAP, coney, conez);
  const [least, most] = within(
    type === 'distance' ? 0 : -MAX_COORDINATE,
    MAX_COORDINATE,
    Math.min(lower, upper),
    Math.max(lower, upper),
  );
  return [least, Math.max(most, least + MIN_GAP)];
}

/** One side of a joint, in world space. */
export interface Frame {
  position: Vector3;
  quaternion: Quaternion;
}
