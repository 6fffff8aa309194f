import { physics } from '../../../core/model/components/physics';
import { script } from '../../../core/model/components/script';
import { addableTo } from '../../../kit/editor/commands/components';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import type { Inspected } from '../../../kit/editor/extension-points';

/** The foot of the inspector: the two commonest components, and a list of them all. */
export function Additions({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const addable = addableTo(format, nodes);
  if (!addable.length) return null;
  return (
    <div class="additions">
      {addable.includes(physics) && (
        <CommandButton
          editor={editor}
          command="addComponent"
          argument={physics.key}
          title="Make it a body that falls and collides in Play"
        >
          Add Physics
        </CommandButton>
      )}
      {nodes.length === 1 && addable.includes(script) && (
        <CommandButton
          editor={editor}
          command="editScript"
          argument="script"
          title="Write a Python script that is stored in the scene"
        >
          New Script
        </CommandButton>
      )}
      <CommandButton
        editor={editor}
        command="addComponent"
        title={`Add ${addable.map(({ label }) => label).join(', ')}`}
      >
        More…
      </CommandButton>
    </div>
  );
}
