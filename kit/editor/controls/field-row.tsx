import type { ComponentChildren, ComponentType } from 'preact';
import { useId } from 'preact/hooks';
import { parseTyped, type Field } from '../../../core/model/components/fields';
import { useEditor } from '../editor';
import { FIELD_MARKS } from '../extension-points';
import { ColorControl } from './color-control';
import { DraftInput } from './draft-input';
import { useNumber } from './number-control';
import { store, textOf, type ControlProps } from './setting';

interface RowProps extends ControlProps {
  /** A button at the end of the row. */
  action?: ComponentChildren;
  /** Called when an option is chosen. If it returns true, the option is not stored. */
  intercept?: (option: string) => boolean;
}

type WithId = RowProps & { id: string };
type VectorProps = Pick<Field, 'label' | 'unit' | 'hint'> & { axes: ControlProps[] };

const CONTROLS: Partial<Record<Field['type'], ComponentType<WithId>>> = {
  toggle: Toggle,
  choice: Choice,
  text: Text,
  color: ColorControl,
};

export const tooltipOf = ({ label, hint }: Field): string => (hint ? `${label}: ${hint}` : label);

export function FieldMarks({ setting }: ControlProps) {
  return FIELD_MARKS.all.map((Mark, i) => <Mark key={i} intents={() => setting.intents((value) => value)} />);
}

/** One labelled setting, with the control that its type calls for. */
export function FieldRow(props: RowProps) {
  const { field } = props.setting;
  const id = useId();
  const Control = CONTROLS[field.type];
  if (!Control) return <NumberRow {...props} id={id} />;
  return (
    <div class="field" title={tooltipOf(field)}>
      <FieldMarks setting={props.setting} />
      <label for={id}>{field.label}</label>
      <Control {...props} id={id} />
      {props.action}
    </div>
  );
}

function NumberRow(props: WithId) {
  const { field } = props.setting;
  const { input, handle } = useNumber(props, props.id);
  return (
    <div class="field" title={tooltipOf(field)}>
      <FieldMarks setting={props.setting} />
      <label {...handle}>{field.label}</label>
      <span class="control" data-unit={field.unit}>
        {input}
      </span>
      {props.action}
    </div>
  );
}

/** Two or three numbers side by side. */
export function VectorRow({ label, unit, hint, axes }: VectorProps) {
  return (
    <div class="field" data-axes={axes.length}>
      <FieldMarks setting={axes[0]!.setting} />
      <span class="label" title={hint ?? label}>
        {label} <span class="unit">{unit}</span>
      </span>
      <span class="vector">
        {axes.map((props, axis) => (
          <Axis key={axis} {...props} axis={'XYZ'[axis]!} />
        ))}
      </span>
    </div>
  );
}

function Axis(props: ControlProps & { axis: string }) {
  const { input, handle } = useNumber(props, useId(), '—');
  return (
    <span class="control" data-axis={props.axis} title={props.setting.field.label}>
      <label class="strip" {...handle} />
      {input}
    </span>
  );
}

export function ReadingRow({ label, text }: { label: string; text: string }) {
  return (
    <div class="field" title={`${label}: ${text}`}>
      <span class="label">{label}</span>
      <span class="reading truncated">{text}</span>
    </div>
  );
}

function Toggle({ setting, id, name }: WithId) {
  const editor = useEditor();
  const flip = (event: Event): void => {
    // The checkbox shows the document's value, so it stays as it is if the host refuses.
    event.preventDefault();
    void store(editor, setting, !setting.value);
  };
  return (
    <input
      id={id}
      type="checkbox"
      aria-label={name}
      checked={setting.value === true}
      indeterminate={setting.value === undefined}
      disabled={!editor.canEdit.value}
      onClick={flip}
    />
  );
}

function Choice({ setting, id, name, intercept }: WithId) {
  const editor = useEditor();
  const { options = {}, keptOptions = [] } = setting.field;
  const value = textOf(setting);

  function choose(select: HTMLSelectElement): void {
    const option = select.value;
    // Puts the stored option back, since the host may refuse the new one.
    const showStored = (): void => void (select.value = select.dataset.stored!);
    if (intercept?.(option)) showStored();
    else void store(editor, setting, option).then(() => requestAnimationFrame(showStored));
  }

  return (
    <select
      id={id}
      aria-label={name ?? setting.field.label}
      value={value}
      data-stored={value}
      disabled={!editor.canEdit.value}
      onChange={({ currentTarget }) => choose(currentTarget)}
    >
      {!Object.hasOwn(options, value) && (
        <option value={value} disabled>
          {setting.value === undefined ? 'Mixed' : value}
        </option>
      )}
      {Object.entries(options)
        .filter(([key]) => key === value || !keptOptions.includes(key))
        .map(([key, label]) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
    </select>
  );
}

function Text({ setting, id, name }: WithId) {
  const editor = useEditor();
  return (
    <span class="control">
      <DraftInput
        id={id}
        label={name ?? setting.field.label}
        value={textOf(setting)}
        placeholder={setting.value === undefined ? 'Mixed' : undefined}
        hasLines={setting.field.hasLines}
        disabled={!editor.canEdit.value}
        onCommit={(typed) => store(editor, setting, parseTyped(setting.field, typed))}
      />
    </span>
  );
}
