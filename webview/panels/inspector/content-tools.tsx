import type { Component } from '../../../core/components/component';
import { conveyor } from '../../../core/components/conveyor';
import { sound } from '../../../core/components/sound';
import { tree } from '../../../core/components/tree';
import { CommandButton } from './command-button';
import { PathTools } from './path-tools';
import type { Inspected } from './setting';
import { SoundTools } from './sound-tools';

/** The buttons at the head of a content component's section. */
export function ContentTools({ inspected, component }: { inspected: Inspected; component: Component }) {
  if (component === conveyor) {
    return (
      <PathTools inspected={inspected}>
        <CommandButton
          editor={inspected.editor}
          command="addConveyorWall"
          title="Put a guide on the edge. Drag a point inwards for a diverter"
        >
          Add Wall
        </CommandButton>
      </PathTools>
    );
  }
  if (component.derive?.points) return <PathTools inspected={inspected} />;
  if (component === sound) return <SoundTools inspected={inspected} />;
  if (component !== tree) return null;
  return (
    <div class="script-tools">
      <CommandButton editor={inspected.editor} command="reseedTree" title="Grow another tree of the same kind">
        Randomize
      </CommandButton>
    </div>
  );
}
