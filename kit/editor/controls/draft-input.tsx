import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors';

interface Props {
  label: string;
  value: string;
  disabled: boolean;
  id?: string;
  placeholder?: string;
  /** Shift+Enter starts a new line. */
  hasLines?: boolean;
  /** Throws for text that cannot be stored, and resolves once the document has it. */
  onCommit: (typed: string) => Promise<unknown>;
  /** Called for a key press while the field has no uncommitted text. */
  onIdleKey?: (event: KeyboardEvent) => void;
  /** Called on keyup and on blur. */
  onRelease?: () => void;
}

/** A text field that makes one edit when the user has finished typing. */
export function DraftInput(props: Props) {
  const { label, value, disabled, id, placeholder, hasLines, onCommit, onIdleKey, onRelease } = props;
  const [draft, setDraft] = useState<string>();
  const [problem, setProblem] = useState<string>();
  // The uncommitted text is also kept in a ref, because keys can arrive faster than renders.
  const unsent = useRef<string | undefined>(undefined);

  function drop(): void {
    unsent.current = undefined;
    setDraft(undefined);
    setProblem(undefined);
  }

  function commit(): boolean {
    const typed = unsent.current;
    if (typed === undefined) return true;
    try {
      const stored = typed === value ? Promise.resolve() : onCommit(typed);
      unsent.current = undefined;
      void stored.then(() => unsent.current === undefined && drop());
      return true;
    } catch (error) {
      setProblem(messageOf(error));
      return false;
    }
  }

  function onKeyDown(event: KeyboardEvent): void {
    const chord = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : '';
    if (event.isComposing || (hasLines && event.key === 'Enter' && event.shiftKey)) return;
    if (hasLines && event.key === 'Enter') event.preventDefault();
    if (unsent.current === undefined) onIdleKey?.(event);
    if (event.key === 'Enter' || chord === 's') commit();
    else if (event.key === 'Escape') drop();
    // While typing, Undo belongs to the text. Otherwise it goes on to VS Code, and undoes the scene.
    else if ((chord === 'z' || chord === 'y') && unsent.current !== undefined) event.stopPropagation();
  }

  const Field = (hasLines ? 'textarea' : 'input') as 'input';
  return (
    <>
      <Field
        {...(hasLines ? { rows: Math.min((draft ?? value).split('\n').length, 8) } : { type: 'text' })}
        id={id}
        aria-label={label}
        aria-invalid={Boolean(problem)}
        spellcheck={false}
        autocomplete="off"
        placeholder={placeholder}
        readOnly={disabled}
        value={draft ?? value}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => {
          setDraft((unsent.current = currentTarget.value));
          setProblem(undefined);
        }}
        onKeyDown={onKeyDown}
        onKeyUp={onRelease}
        onBlur={() => {
          onRelease?.();
          if (!commit()) drop();
        }}
      />
      <InputError text={problem} />
    </>
  );
}

/** Says under a field why its text cannot be stored. */
export const InputError = ({ text }: { text?: string }) =>
  text ? (
    <span class="problem" role="alert">
      {text}
    </span>
  ) : null;
