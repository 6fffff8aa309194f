import { useEffect, useRef, useState } from 'preact/hooks';
import type { FieldValue } from '../../../core/components/fields';
import { shortestText } from '../../../core/components/number-text';
import { entryTypesOf, rawKeys, typeOfEntries } from '../../../core/components/user-data';
import type { Json } from '../../../core/document/json';
import type { Node } from '../../../core/formats/format';
import type { Intent } from '../../../core/intents';
import { IconButton } from '../icon';
import { FieldRow } from './field-row';
import { Section, setOpen } from './section';
import { settingOf, type Inspected } from './setting';

const TITLE = 'User data';

/** These are the user's own numbers, so every digit counts unless it is the noise of a 32-bit float. */
const exactly = (value: FieldValue): string =>
  typeof value === 'number' && Math.fround(value) === value ? shortestText(value) : String(value);

const entryIntents = (nodes: readonly Node[], key: string, value: Json | undefined): Intent[] =>
  nodes.map(({ handle }) => ({ kind: 'entry', node: handle, key, value }));

export function UserDataSection({ inspected }: { inspected: Inspected }) {
  const { editor, format, nodes } = inspected;
  const [isAdding, setAdding] = useState(false);
  const disabled = !editor.canEdit.value;
  const keys = rawKeys(format, nodes);

  function startAdding(): void {
    setOpen(TITLE, true);
    setAdding(true);
  }

  return (
    <Section
      title={TITLE}
      action={<IconButton icon="add" label="Add Entry" disabled={disabled} onClick={startAdding} />}
    >
      {keys.map((key) => {
        const valueOf = (node: Node): Json => format.entryOf(node, key)!;
        const type = typeOfEntries(nodes.map(valueOf));
        const remove = (): void => void editor.mirror.editAll(entryIntents(nodes, key, undefined));
        return (
          <FieldRow
            key={key}
            editor={editor}
            name={`userData.${key}`}
            setting={settingOf(
              type.field(key),
              nodes,
              (node) => type.toField(valueOf(node)),
              (alike, value) => entryIntents(alike, key, type.fromField(value)),
              exactly,
            )}
            action={<IconButton icon="close" label={`Remove userData.${key}`} disabled={disabled} onClick={remove} />}
          />
        );
      })}
      {isAdding && !disabled ? (
        <NewEntry inspected={inspected} onDone={() => setAdding(false)} />
      ) : (
        !keys.length && <p class="summary">Values for your own code go here.</p>
      )}
    </Section>
  );
}

function NewEntry({ inspected: { editor, format, nodes }, onDone }: { inspected: Inspected; onDone: () => void }) {
  const types = entryTypesOf(format);
  const [name, type] = [useRef<HTMLInputElement>(null), useRef<HTMLSelectElement>(null)];
  const [fault, setFault] = useState<string>();
  useEffect(() => name.current?.focus(), []);

  function add(): void {
    const key = name.current!.value.trim();
    const lacking = nodes.filter((node) => format.entryOf(node, key) === undefined);
    if (!key) return setFault('Give the entry a name.');
    if (!lacking.length) return setFault(`There is an entry called "${key}" already. Choose another name.`);
    void editor.mirror.editAll(entryIntents(lacking, key, types[type.current!.selectedIndex]!.initial));
    onDone();
  }

  function onKeyDown({ key, target, isComposing }: KeyboardEvent): void {
    if (key === 'Escape') onDone();
    else if (key === 'Enter' && target === name.current && !isComposing) add();
  }

  return (
    <div class="field new-entry" onKeyDown={onKeyDown}>
      <input
        ref={name}
        type="text"
        aria-label="New entry name"
        aria-invalid={Boolean(fault)}
        placeholder="Name"
        spellcheck={false}
        onInput={() => setFault(undefined)}
      />
      <select ref={type} aria-label="New entry type">
        {types.map(({ label }) => (
          <option key={label}>{label}</option>
        ))}
      </select>
      <IconButton icon="check" label="Create Entry" shortcut="Enter" onClick={add} />
      {fault && (
        <span class="fault" role="alert">
          {fault}
        </span>
      )}
    </div>
  );
}
