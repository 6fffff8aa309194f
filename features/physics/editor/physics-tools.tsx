import { entriesOf } from '../../../core/model/components/component';
import { physics } from '../../../core/model/components/physics';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import type { Inspected } from '../../../kit/editor/extension-points';

/** The head of the Physics section. */
export function PhysicsTools({ inspected: { format, nodes } }: { inspected: Inspected }) {
  const isSoft = physics.read(entriesOf(format, nodes[0]!)).body === 'soft';
  return (
    <div class="section-buttons">
      {nodes.length === 1 && format.can(nodes[0]!, 'children') && !isSoft && (
        <CommandButton
          label="Add Joint"
          command="add"
          argument="joint"
          title="Add a hinge, slider, ball, weld or tether inside this body"
        />
      )}
      <CommandButton label="Settle" command="settle" title="Let it fall until it rests, without playing" />
    </div>
  );
}
