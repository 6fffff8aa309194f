import { number } from '../../../core/model/components/fields';
import type { Intent } from '../../../core/model/intents';
import type { Node } from '../../../core/model/nodes/format';
import {
  toDegrees,
  toRadians,
  TRANSFORM_PARTS,
  transformFrom,
  type EulerOrder,
  type Transform,
  type TransformChange,
  type TransformPart,
} from '../../../core/model/nodes/transform';
import { VectorRow } from '../../../kit/editor/controls/field-row';
import { Section } from '../../../kit/editor/controls/section';
import { settingOf } from '../../../kit/editor/controls/setting';
import type { Inspected } from '../../../kit/editor/extension-points';

const asItIs = (value: number): number => value;

const PARTS = {
  position: { label: 'Position', unit: 'm', step: 0.1, decimals: 3, shown: asItIs, stored: asItIs },
  rotation: { label: 'Rotation', unit: '°', step: 5, decimals: 2, shown: toDegrees, stored: toRadians },
  scale: { label: 'Scale', unit: undefined, step: 0.05, decimals: 3, shown: asItIs, stored: asItIs },
};

/** Reading more poses than this on every frame would slow Play down. */
const MAX_LIVE_POSES = 500;

export function TransformSection({ inspected }: { inspected: Inspected }) {
  const { format, nodes } = inspected;
  const parts = TRANSFORM_PARTS.filter((part) => nodes.every((node) => format.can(node, part)));
  if (!parts.length) return null;
  const placed = nodes.map((node): Placed => ({
    transform: shownTransform(inspected, node),
    intentFor: (change) => ({ kind: 'transform', node: node.handle, change }),
  }));
  const isWater = nodes.every(({ kind }) => kind === 'water');
  return (
    <Section title="Transform">
      <TransformRows placed={placed} parts={parts} order={format.eulerOrder} scaleIsSize={isWater} />
    </Section>
  );
}

interface Placed {
  transform: Transform;
  intentFor: (change: TransformChange) => Intent;
}

interface RowsProps {
  placed: readonly Placed[];
  parts: readonly TransformPart[];
  order: EulerOrder;
  /** The prefix of each field's name, where the page shows another transform too. */
  prefix?: string;
  /** Labels the scale as a size in meters, for a node that is drawn as a unit box. */
  scaleIsSize?: boolean;
}

export function TransformRows({ placed, parts, order, prefix = '', scaleIsSize }: RowsProps) {
  const looks = scaleIsSize ? { ...PARTS, scale: { ...PARTS.position, label: 'Size' } } : PARTS;
  function axisOf(part: TransformPart, axis: number) {
    const { label, unit, step, decimals, shown, stored } = looks[part];
    return settingOf(
      number({ label: `${prefix}${label} ${'XYZ'[axis]}`, default: 0, unit, step }),
      placed,
      ({ transform }) => shown(transform[part][axis]!),
      (alike, value) => {
        const change = { [part]: [0, 1, 2].map((each) => (each === axis ? stored(Number(value)) : null)) };
        return alike.map(({ intentFor }) => intentFor(change));
      },
      (value) => shortened(Number(value), decimals),
    );
  }

  return parts.map((part) => (
    <VectorRow
      key={part}
      label={looks[part].label}
      unit={looks[part].unit}
      hint={part === 'rotation' ? `Degrees, in ${order} order` : undefined}
      axes={[0, 1, 2].map((axis) => ({ setting: axisOf(part, axis) }))}
    />
  ));
}

/** The stored transform, or during Play the simulated one. */
function shownTransform({ editor: { playback, viewport }, format, nodes }: Inspected, node: Node): Transform {
  const pose = nodes.length <= MAX_LIVE_POSES && playback.stats.value && viewport.view.poseOf(node.handle);
  const stored = format.transformOf(node);
  return pose ? transformFrom(pose.local.elements, format.eulerOrder, stored) : stored;
}

/** Small values keep three digits, down to where a 32-bit float's rounding noise begins. */
function shortened(value: number, decimals: number): string {
  const isSmall = Math.abs(value) < 0.1 && Math.abs(value) >= 10 ** -(decimals + 2);
  return String(Number(isSmall ? value.toPrecision(decimals) : value.toFixed(decimals)));
}
