import type { FunctionComponent } from 'preact';
import type { Component } from '../../../core/model/components/component';
import { GeneratorTools } from '../../../features/generator/editor/generator-tools';
import { JointTools } from '../../../features/physics/editor/joint-tools';
import { PhysicsTools } from '../../../features/physics/editor/physics-tools';
import { ScriptTools } from '../../../features/script/editor/script-tools';
import { SoundTools } from '../../../features/sound/editor/sound-tools';
import { VehicleTools } from '../../../features/vehicle/editor/vehicle-tools';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { PathTools } from '../../../kit/editor/controls/path-tools';
import { COMPONENT_BUTTONS, type Inspected } from '../../../kit/editor/extension-points';

/** By a component's key. Only one that has buttons of its own needs a row. */
const TOOLS: Record<string, FunctionComponent<{ inspected: Inspected }>> = {
  generator: GeneratorTools,
  joint: JointTools,
  physics: PhysicsTools,
  script: ScriptTools,
  sound: SoundTools,
  tree: ({ inspected }) => (
    <div class="script-tools">
      <CommandButton editor={inspected.editor} command="reseedTree" title="Grow another tree of the same kind">
        Randomize
      </CommandButton>
    </div>
  ),
  vehicle: VehicleTools,
};

/** The buttons at the head of a component's section. */
export function ComponentTools({ inspected, component }: { inspected: Inspected; component: Component }) {
  const Tools =
    COMPONENT_BUTTONS.all.find((each) => each.component.key === component.key)?.Buttons ??
    TOOLS[component.key] ??
    (component.derive?.points && PathTools);
  return Tools ? <Tools inspected={inspected} /> : null;
}
