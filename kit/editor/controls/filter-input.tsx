interface Props {
  label: string;
  placeholder?: string;
  value: string;
  onChange: (text: string) => void;
  /** Called on ArrowDown, to move the focus into the list. */
  onLeave?: () => void;
}

export function FilterInput({ label, placeholder = 'Filter', value, onChange, onLeave }: Props) {
  return (
    <input
      type="text"
      aria-label={label}
      placeholder={placeholder}
      spellcheck={false}
      value={value}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
      onKeyDown={(event) => {
        // VS Code would take Undo and Redo for the document.
        if (/^[zy]$/i.test(event.key)) event.stopPropagation();
        if (event.key === 'Escape' && value) onChange('');
        if (event.key === 'ArrowDown') onLeave?.();
      }}
    />
  );
}
