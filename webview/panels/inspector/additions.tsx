import { addableTo } from '../../../kit/editor/commands/components';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { ADD_BUTTONS, type Inspected } from '../../../kit/editor/extension-points';

/** The foot of the inspector: buttons for the commonest components, and a list of them all. */
export function Additions({ inspected }: { inspected: Inspected }) {
  const { format, nodes } = inspected;
  const addable = addableTo(format, nodes);
  if (!addable.length) return null;
  return (
    <div class="additions">
      {ADD_BUTTONS.all.map((Part, i) => (
        <Part key={i} inspected={inspected} addable={addable} />
      ))}
      <CommandButton
        label="More…"
        command="addComponent"
        title={`Add ${addable.map(({ label }) => label).join(', ')}`}
      />
    </div>
  );
}
