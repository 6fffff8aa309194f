import { entriesOf } from '../../../core/model/components/component';
import { physics } from '../../../core/model/components/physics';
import { runCommand } from '../../../kit/editor/commands';
import type { Inspected } from '../../../kit/editor/extension-points';

/** The head of the Physics section. */
export function PhysicsTools({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const disabled = !editor.canEdit.value;
  const isSoft = physics.read(entriesOf(format, nodes[0]!)).body === 'soft';
  return (
    <div class="script-tools">
      {nodes.length === 1 && format.can(nodes[0]!, 'children') && !isSoft && (
        <button
          class="button secondary"
          title="Add a hinge, slider, ball, weld or tether inside this body"
          disabled={disabled}
          onClick={() => runCommand(editor, 'add', 'joint')}
        >
          Add Joint
        </button>
      )}
      <button
        class="button secondary"
        title="Let it fall until it rests, without playing"
        disabled={disabled}
        onClick={() => runCommand(editor, 'settle')}
      >
        Settle
      </button>
    </div>
  );
}
