import { number, parseTyped } from '../../../core/components/fields';
import type { Format, Node } from '../../../core/formats/format';
import { anglesOf, decompose, toDegrees, toRadians, TRANSFORM_PARTS } from '../../../core/formats/transform';
import type { Transform, TransformPart } from '../../../core/formats/transform';
import type { Editor } from '../../editor';
import { DraftInput } from './draft-input';
import { Section } from './section';

const PARTS = {
  position: { label: 'Position', unit: 'm' },
  rotation: { label: 'Rotation', unit: '°' },
  scale: { label: 'Scale', unit: undefined },
};

interface Props {
  editor: Editor;
  format: Format;
  node: Node;
  revision: number;
}

export function TransformSection({ editor, format, node }: Props) {
  const parts = TRANSFORM_PARTS.filter((part) => format.can(node, part));
  if (!parts.length) return null;
  const transform = shownTransform(editor, format, node);

  function store(part: TransformPart, axis: number, label: string, typed: string) {
    const value = parseTyped(
      number({ label, default: 0 }),
      part === 'rotation' ? typed.replace(/°\s*$/, '') : typed,
    ) as number;
    const axes = [0, 1, 2].map((each) => (each !== axis ? null : part === 'rotation' ? toRadians(value) : value));
    return editor.mirror.edit({ kind: 'transform', node: node.handle, change: { [part]: axes } });
  }

  return (
    <Section title="Transform">
      {parts.map((part) => (
        <div
          key={part}
          class="field vector"
          title={part === 'rotation' ? `Degrees, in ${format.eulerOrder} order` : undefined}
        >
          <span class="label">
            {PARTS[part].label} <span class="unit">{PARTS[part].unit}</span>
          </span>
          {transform[part].map((value, axis) => {
            const label = `${PARTS[part].label} ${'XYZ'[axis]}`;
            return (
              <span key={axis} class="control" data-axis={'XYZ'[axis]} title={label}>
                <DraftInput
                  label={label}
                  value={part === 'rotation' ? shortened(toDegrees(value), 2) : shortened(value, 3)}
                  disabled={!editor.canEdit.value}
                  onCommit={(typed) => store(part, axis, label, typed)}
                />
              </span>
            );
          })}
        </div>
      ))}
    </Section>
  );
}

/** During Play, where the node is now. */
function shownTransform({ playback, viewport }: Editor, format: Format, node: Node): Transform {
  const pose = playback.tally.value && viewport.view.poseOf(node.handle);
  if (!pose) return format.transformOf(node);
  const { position, quaternion, scale } = decompose(pose.local.elements);
  return { position, scale, rotation: anglesOf(quaternion, format.eulerOrder) };
}

/** Small values keep three digits, down to where a 32-bit float's rounding noise begins. */
function shortened(value: number, decimals: number): string {
  const isSmall = Math.abs(value) < 0.1 && Math.abs(value) >= 10 ** -(decimals + 2);
  return String(Number(isSmall ? value.toPrecision(decimals) : value.toFixed(decimals)));
}
