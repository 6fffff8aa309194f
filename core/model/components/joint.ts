import { labelOf, type Node } from '../nodes/format';
import { BODY_MAKERS, bodyMakerOf, bodyNodeOf, canMove } from './bodies';
import { defineComponent, type Entries, type EntryChanges } from './component';
import { choice, IN_DEGREES, nodeRef, number, toggle, type Values, type ValuesOf } from './fields';
import { encodeFlatValue } from './flat-string';
import { drawJoint } from './joint-overlay';
import { JOINT_START, readStart } from './joint-start';
import type { ComponentContext } from './traits';

const EIGHTH_TURN = 0.785398;
/** PhysX needs an angular limit to be open, and a cone to be short of a half turn. */
const SLIVER = 1e-4;
const LONGEST = 1e7;
/** threepp stores a drive's limit as an impulse over this time. */
export const IMPULSE_SECONDS = 1 / 60;
/** The largest 32-bit float, nearly. */
const MAX_FORCE = 3e38;

const is =
  (...types: string[]) =>
  ({ type }: Values): boolean =>
    types.includes(type as string);
const [isHinge, isTether, hasAxis] = [is('revolute'), is('distance'), is('revolute', 'prismatic')];
const hasRange = (values: Values): boolean => isTether(values) || (hasAxis(values) && values.limited === true);
const hasCone = (values: Values): boolean => values.type === 'spherical' && values.limited === true;
const isDriven = (values: Values): boolean =>
  values.type !== 'fixed' && (Number(values.stiffness) > 0 || Number(values.damping) > 0);
const hasMotor = (values: Values): boolean => hasAxis(values) && isDriven(values);
const isBreakable = ({ breakforce, breaktorque }: Values): boolean => Number(breakforce) > 0 || Number(breaktorque) > 0;
const asCoordinate = (values: Values) => (isHinge(values) ? IN_DEGREES : { unit: 'm' });
const asBound = (label: string) => (values: Values) => (isTether(values) ? { label, unit: 'm' } : asCoordinate(values));
const cone = (label: string) =>
  number({ label, default: EIGHTH_TURN, min: 0, max: 3.141593, shown: hasCone, shownAs: () => IN_DEGREES });

const FIELDS = {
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
  limited: toggle({ label: 'Limited', default: false, shown: is('revolute', 'prismatic', 'spherical') }),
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

export type JointSettings = ValuesOf<typeof FIELDS>;

const settingsOf = (entries: Entries): JointSettings => declared.read(entries);

const declared = defineComponent({
  key: 'joint',
  isUncheckedInPlay: true,
  label: 'Joint',
  icon: 'link',
  fields: FIELDS,
  switches: [
    { label: 'Driven', seeds: { stiffness: 500, damping: 50 }, shown: is('revolute', 'prismatic', 'spherical') },
    { label: 'Spring', seeds: { stiffness: 500, damping: 50 }, shown: isTether },
    { label: 'Breakable', seeds: { breakforce: 1000, breaktorque: 1000 } },
  ],
  marker: { color: 0xffb454, path: 'M9.5 12a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M10.2 13.8L6.5 17.5M14.5 12H19' },
  // Where a body cannot have children, as in a world, a joint sits on the body itself.
  suits(format, node) {
    const body = bodyNodeOf(format, node);
    return body === node ? !format.can(node, 'children') : Boolean(body) && format.typeOf(node).role === 'group';
  },
  describe,
  diagnostics,
  overlay(context, pen): void {
    const [settings, { a, b }] = [settingsOf(context.entries), sidesOf(context)];
    const start = readStart(context.entries, settings.type);
    drawJoint(pen, context, { ...settings, limits: limitsOf(settings), isDriven: isDriven(settings), start, a, b });
  },
});

/** The node's own pose is the joint's frame. */
export const joint = {
  ...declared,
  remove: (entries: Entries): EntryChanges => ({
    ...declared.remove(entries),
    ...(declared.isOn(entries) && typeof entries(JOINT_START) === 'string' && { [JOINT_START]: undefined }),
  }),
};

/** What is enforced: the least and the most of the coordinate, or the two half-angles of a cone. */
export function limitsOf(settings: Omit<JointSettings, 'body'>): [number, number] {
  const { type, lower, upper, coney, conez } = settings;
  const within = (least: number, most: number, ...values: number[]) =>
    values.map((value) => Math.min(Math.max(value, least), most)) as [number, number];
  if (type === 'spherical') return within(SLIVER, Math.PI - SLIVER, coney, conez);
  const [least, most] = within(
    type === 'distance' ? 0 : -LONGEST,
    LONGEST,
    Math.min(lower, upper),
    Math.max(lower, upper),
  );
  return [least, Math.max(most, least + SLIVER)];
}

export function sidesOf({ format, node, names }: ComponentContext) {
  const picked = names.picked(node, FIELDS.body);
  return { a: bodyNodeOf(format, node), b: picked && bodyNodeOf(format, picked), picked };
}

function describe(context: ComponentContext): string {
  const [{ a, b, picked }, { format, entries }] = [sidesOf(context), context];
  if (!a || (settingsOf(entries).body && !b)) return '';
  const partAbove = (node: Node | undefined) =>
    BODY_MAKERS.all.map((maker) => maker.partAbove?.(format, node)).find(Boolean);
  const [own, other] = [partAbove(context.node) ?? a, partAbove(picked) ?? b];
  return `Connects ${labelOf(format, own)} to ${other ? labelOf(format, other) : 'the world'}.${describeStart(entries)}`;
}

function describeStart(entries: Entries): string {
  const { type } = settingsOf(entries);
  const { offset, turn } = readStart(entries, type);
  const angle = Number((IN_DEGREES.factor * (type === 'revolute' ? turn.x : turn.length())).toFixed(1));
  const length = Number((type === 'prismatic' ? offset.x : offset.length()).toFixed(3));
  return angle || length ? ` It starts at ${angle ? `${angle}°` : `${length} m`}.` : '';
}

function diagnostics(context: ComponentContext): string[] {
  const { format, entries } = context;
  const [{ a, b, picked }, settings] = [sidesOf(context), settingsOf(entries)];
  if (!a) return ['It is inside no rigid body. Move it under one in the hierarchy, or add Physics to its parent.'];
  if (picked && !b) return [`Body B, "${settings.body}", is not a rigid body. Add Physics to it, or pick another.`];
  // Two links of one robot are two bodies.
  if (a === b && !bodyMakerOf(format, a))
    return [`Both of its sides are "${labelOf(format, a)}". Pick another Body B.`];
  if (!canMove(format, a) && (b ? !canMove(format, b) : !settings.body))
    return [`Neither of its sides can move. Make "${labelOf(format, a)}" dynamic.`];
  if (hasRange(settings) && settings.lower > settings.upper)
    return ['Its lower limit is above its upper one, so Play takes them the other way round. Swap them.'];
  return [];
}
