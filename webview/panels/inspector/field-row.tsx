import { useId } from 'preact/hooks';
import { parseTyped, type Field, type FieldValue } from '../../../core/components/fields';
import { DraftInput } from './draft-input';

interface Props {
  field: Field;
  value: FieldValue;
  disabled: boolean;
  onChange: (value: FieldValue) => Promise<unknown>;
}

/** One labelled setting, with the control that its type calls for. */
export function FieldRow(props: Props) {
  const { field } = props;
  const id = useId();
  return (
    <div class="field" title={field.hint}>
      <label for={id}>{field.label}</label>
      <span class="control" data-unit={field.unit}>
        <Control {...props} id={id} />
      </span>
    </div>
  );
}

function Control({ field, value, disabled, onChange, id }: Props & { id: string }) {
  if (field.type === 'toggle') {
    const flip = (event: Event): void => {
      // The tick follows the document, and so stays away if the host refuses.
      event.preventDefault();
      void onChange(!value);
    };
    return <input id={id} type="checkbox" checked={value === true} disabled={disabled} onClick={flip} />;
  }
  if (field.type === 'choice') {
    const offered = Object.entries(field.options ?? {}).filter(
      ([key]) => key === value || !field.keptOptions?.includes(key),
    );
    return (
      <select
        id={id}
        value={String(value)}
        disabled={disabled}
        onChange={({ currentTarget }) => void onChange(currentTarget.value)}
      >
        {offered.map(([key, label]) => (
          <option key={key} value={key}>
            {label}
          </option>
        ))}
      </select>
    );
  }
  return (
    <DraftInput
      id={id}
      label={field.label}
      value={String(value)}
      disabled={disabled}
      onCommit={(typed) => onChange(parseTyped(field, typed))}
    />
  );
}
