import { BODY_MAKERS, bodyMakerOf, bodyNodeOf, canMove } from '../../../core/model/components/bodies';
import { defineComponent, type Entries, type EntryChanges } from '../../../core/model/components/component';
import { IN_DEGREES } from '../../../core/model/components/fields';
import type { JointSettings } from '../../../core/model/components/joint';
import { hasRange, isDriven, JOINT_FIELDS, limitsOf, ofJointType } from '../../../core/model/components/joint';
import type { ComponentContext } from '../../../core/model/components/traits';
import { labelOf, type Node } from '../../../core/model/nodes/format';
import { drawJoint } from './joint-overlay';
import { JOINT_START, readStart } from './joint-start';

const settingsOf = (entries: Entries): JointSettings => declared.read(entries);

const declared = defineComponent({
  key: 'joint',
  needs: () => ['play', 'physics'],
  isUncheckedInPlay: true,
  label: 'Joint',
  icon: 'link',
  fields: JOINT_FIELDS,
  switches: [
    {
      label: 'Driven',
      seeds: { stiffness: 500, damping: 50 },
      shown: ofJointType('revolute', 'prismatic', 'spherical'),
    },
    { label: 'Spring', seeds: { stiffness: 500, damping: 50 }, shown: ofJointType('distance') },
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

export function sidesOf({ format, node, names }: ComponentContext) {
  const picked = names.picked(node, JOINT_FIELDS.body);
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
