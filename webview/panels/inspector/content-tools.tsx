import type { Component } from '../../../core/components/component';
import { sound } from '../../../core/components/sound';
import { tree } from '../../../core/components/tree';
import { CommandButton } from './command-button';
import { PathTools } from './path-tools';
import type { Inspected } from './setting';
import { SoundTools } from './sound-tools';

/** The buttons at the head of a content component's section. */
export function ContentTools({ inspected, component }: { inspected: Inspected; component: Component }) {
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
