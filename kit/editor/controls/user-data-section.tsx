import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { exactValueAt } from '../../../core/document/exact-numbers';
import type { Json } from '../../../core/document/json';
import type { FieldValue } from '../../../core/model/components/fields';
import { shortestText } from '../../../core/model/components/number-text';
import { entryTypesOf, rawKeys, typeOfEntries } from '../../../core/model/components/user-data';
import type { Intent } from '../../../core/model/intents';
import type { Node } from '../../../core/model/nodes/format';
import { ENTRY_BUTTONS, type Inspected } from '../extension-points';
import { setOpen } from '../state/folds';
import { Button } from './button';
import { EditButton } from './command-button';
import { InputError } from './draft-input';
import { FieldRow } from './field-row';
import { Section } from './section';
import { settingOf } from './setting';

/** Shows every digit of a user's number, unless the digits are the noise of a 32-bit float. */
const exactly = (value: FieldValue): string =>
  typeof value === 'number' && Math.fround(value) === value ? shortestText(value) : String(value);

const entryIntents = (nodes: readonly Node[], key: string, value: Json | undefined): Intent[] =>
  nodes.map(({ handle }) => ({ kind: 'entry', node: handle, key, value }));

/** A map whose keys the user chooses. */
interface Entries {
  title: string;
  /** The prefix of each field's accessible name. */
  prefix: string;
  keys: string[];
  valueOf: (node: Node, key: string) => Json | undefined;
  intents: typeof entryIntents;
}

interface Props {
  inspected: Inspected;
  entries: Entries;
}

export function UserDataSection({ inspected }: { inspected: Inspected }) {
  const { format, nodes } = inspected;
  const valueOf: Entries['valueOf'] = (node, key) => exactValueAt(node.value, ['userData', key]);
  const entries = { keys: rawKeys(format, nodes), valueOf, intents: entryIntents };
  return <EntriesSection inspected={inspected} entries={{ title: 'User data', prefix: 'userData', ...entries }} />;
}

export function EntriesSection({ inspected, entries }: Props) {
  const { editor, nodes } = inspected;
  const { title, prefix, intents } = entries;
  const [isAdding, setAdding] = useState(false);
  /** The entry that was added last, with its value until the document has it. */
  const [added, setAdded] = useState<{ key: string; initial?: Json }>();
  // The new row shows before the host answers, and stays last, so that it keeps the focus while the user types.
  const others = entries.keys.filter((key) => key !== added?.key);
  const keys =
    added && (added.initial !== undefined || others.length < entries.keys.length) ? [...others, added.key] : others;

  function add(key: string, initial: Json, lacking: Node[]): void {
    setAdding(false);
    setAdded({ key, initial });
    void editor.mirror
      .editAll(intents(lacking, key, initial))
      .then(() => setAdded((latest) => (latest?.key === key ? { key } : latest)));
  }

  useLayoutEffect(() => {
    if (added?.initial === undefined) return;
    document.querySelector<HTMLElement>(`[aria-label="${CSS.escape(`${prefix}.${added.key}`)}"]`)?.focus();
  }, [added]);

  function startAdding(): void {
    setOpen(title, true);
    setAdding(true);
  }

  return (
    <Section title={title} action={<EditButton icon="add" label="Add Entry" edit={startAdding} />}>
      {keys.map((key) => {
        const valueOf = (node: Node): Json => entries.valueOf(node, key) ?? added?.initial ?? null;
        const [type, name] = [typeOfEntries(nodes.map(valueOf)), `${prefix}.${key}`];
        return (
          <FieldRow
            key={key}
            name={name}
            setting={settingOf(
              type.field(key),
              nodes,
              (node) => type.toField(valueOf(node)),
              (alike, value) => intents(alike, key, type.fromField(value)),
              exactly,
            )}
            action={
              <span class="actions">
                {nodes.length === 1 &&
                  ENTRY_BUTTONS.all.map((Part, i) => (
                    <Part key={i} node={nodes[0]!} entry={key} value={valueOf(nodes[0]!)} name={name} />
                  ))}
                <EditButton icon="close" label={`Remove ${name}`} edit={intents(nodes, key, undefined)} />
              </span>
            }
          />
        );
      })}
      {isAdding && editor.canEdit.value ? (
        <NewEntry inspected={inspected} entries={entries} onAdd={add} onCancel={() => setAdding(false)} />
      ) : (
        !keys.length && <p class="summary">Values for your own code go here.</p>
      )}
    </Section>
  );
}

interface NewEntryProps extends Props {
  onAdd: (key: string, initial: Json, lacking: Node[]) => void;
  onCancel: () => void;
}

function NewEntry({ inspected: { format, nodes }, entries, onAdd, onCancel }: NewEntryProps) {
  const types = entryTypesOf(format);
  const [name, type] = [useRef<HTMLInputElement>(null), useRef<HTMLSelectElement>(null)];
  const [problem, setProblem] = useState<string>();
  useLayoutEffect(() => name.current?.focus(), []);

  function add(): void {
    const key = name.current!.value.trim();
    const lacking = nodes.filter((node) => entries.valueOf(node, key) === undefined);
    if (!key) return setProblem('Give the entry a name.');
    if (!lacking.length) return setProblem(`There is an entry called "${key}" already. Choose another name.`);
    onAdd(key, types[type.current!.selectedIndex]!.initial, lacking);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') onCancel();
    if (event.key !== 'Enter' || event.isComposing || event.target instanceof HTMLButtonElement) return;
    // The key would go on to the new row's field.
    event.preventDefault();
    add();
  }

  return (
    <div class="field new-entry" onKeyDown={onKeyDown}>
      <input
        ref={name}
        type="text"
        aria-label="New entry name"
        aria-invalid={Boolean(problem)}
        placeholder="Name"
        spellcheck={false}
        onInput={() => setProblem(undefined)}
      />
      <select ref={type} aria-label="New entry type">
        {types.map(({ label }) => (
          <option key={label}>{label}</option>
        ))}
      </select>
      <Button icon="check" label="Create Entry" shortcut="Enter" onClick={add} />
      <InputError text={problem} />
    </div>
  );
}
