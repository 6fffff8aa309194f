import { useId } from 'preact/hooks';
import { clamp } from 'three/src/math/MathUtils.js';
import type { JsonObject } from '../../../core/document/json';
import { clamped, IN_DEGREES, number } from '../../../core/model/components/fields';
import type { Node } from '../../../core/model/nodes/format';
import { ReadingRow } from '../../../kit/editor/controls/field-row';
import { useGesture } from '../../../kit/editor/controls/gesture';
import { useNumber } from '../../../kit/editor/controls/number-control';
import { singleSetting, type Setting } from '../../../kit/editor/controls/setting';
import type { Editor } from '../../../kit/editor/editor';
import { valueUnder } from '../model/kinematics';
import type { RobotJoint } from '../model/table';

interface Props {
  editor: Editor;
  root: Node;
  joint: RobotJoint<Node>;
  /** For a robot that has none of its own. */
  table?: JsonObject;
}

const IN_METERS = { unit: 'm', factor: 1, step: 0.005 };

/** During Play, where the joint is now. */
function shownValue({ playback, viewport }: Editor, joint: RobotJoint<Node>): number {
  const pose = playback.stats.value && joint.node && viewport.view.poseOf(joint.node.handle);
  return pose ? valueUnder(joint, pose.local) : joint.value;
}

function jointSetting({ editor, root, joint, table }: Props): Setting {
  const { unit, factor, step } = joint.type === 'revolute' ? IN_DEGREES : IN_METERS;
  const shown = (stored: number): number => Number((stored * factor).toFixed(factor === 1 ? 4 : 2)) + 0;
  const [min, max] = joint.limit?.map(shown) ?? [];
  const hint = joint.limit ? `From ${min} to ${max} ${unit}` : 'No limits';
  const field = number({ label: joint.name, default: 0, unit, step, min, max, hint });
  return singleSetting(field, shown(shownValue(editor, joint)), (value) => ({
    kind: 'pose',
    node: root.handle,
    values: { [joint.name]: Number(value) / factor },
    table,
  }));
}

/** One degree of freedom, in degrees or meters. */
export function JointSlider(props: Props) {
  const { editor, joint } = props;
  const setting = jointSetting(props);
  const { field } = setting;
  const [gesture, live] = useGesture(setting);
  const { input, handle } = useNumber({ setting: { ...setting, value: live ? Number(live) : setting.value } }, useId());
  const unit = field.unit === '°' ? '°' : ' m';
  if (joint.mimic)
    return <ReadingRow label={joint.name} text={`${setting.value}${unit}, follows ${joint.mimic.joint}`} />;

  const value = Number(live ?? setting.value);
  const reach = Math.max(joint.type === 'revolute' ? 180 : 1, Math.abs(Number(setting.value)));
  const [min, max] = [field.min ?? -reach, field.max ?? reach];
  const slideTo = (wanted: number): void => {
    const grain = field.step! / 10;
    const rounded = wanted === min || wanted === max ? wanted : Number((Math.round(wanted / grain) * grain).toFixed(4));
    gesture.update(() => clamped(field, rounded));
  };

  function onPointerDown(press: PointerEvent): void {
    if (press.button !== 0 || !editor.canEdit.value) return;
    const slider = press.currentTarget as HTMLElement;
    const { left, width } = slider.getBoundingClientRect();
    const follow = ({ clientX }: PointerEvent): void =>
      slideTo(min + (max - min) * clamp((clientX - left) / width, 0, 1));
    slider.focus();
    gesture.drag(press, follow);
    follow(press);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = field.step!;
    const moves: Record<string, number> = {
      ...{ ArrowLeft: value - step, ArrowDown: value - step, ArrowRight: value + step, ArrowUp: value + step },
      ...{ PageDown: value - 10 * step, PageUp: value + 10 * step, Home: min, End: max },
    };
    if (moves[event.key] === undefined || !editor.canEdit.value) return;
    event.preventDefault();
    event.stopPropagation();
    slideTo(moves[event.key]!);
  }

  const share = (at: number): string => `${100 * clamp((at - min) / (max - min || 1), 0, 1)}%`;
  return (
    <div class="field joint" title={`${joint.name}: ${field.hint}`}>
      <label {...handle}>{joint.name}</label>
      <span class="control" data-unit={field.unit}>
        {input}
      </span>
      <span
        class="joint-slider"
        role="slider"
        tabIndex={0}
        aria-label={`${joint.name} slider`}
        aria-valuemin={min}
        aria-valuemax={max}
        aria-valuenow={value}
        aria-valuetext={`${value}${unit}`}
        aria-disabled={!editor.canEdit.value}
        style={{ '--at': share(value), '--from': share(Math.min(value, 0)), '--to': share(Math.max(value, 0)) }}
        onPointerDown={onPointerDown}
        onKeyDown={onKeyDown}
        onKeyUp={() => gesture.finishKeys()}
        onBlur={() => gesture.finishKeys()}
      />
    </div>
  );
}
