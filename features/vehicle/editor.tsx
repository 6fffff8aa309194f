import { defineFeature } from '../../core/facet';
import { entriesOf } from '../../core/model/components/component';
import { contextOf } from '../../core/model/components/context';
import { labelOf, type Format, type Node } from '../../core/model/nodes/format';
import { ancestry } from '../../core/model/nodes/placement';
import { editable, NotNow, unlocked } from '../../kit/editor/commands/guards';
import { CommandButton } from '../../kit/editor/controls/command-button';
import { COMMANDS, COMPONENT_BUTTONS, type Command, type Inspected } from '../../kit/editor/extension-points';
import { couldBeVehicle, measured, refusalOf, vehicle, wheelsOf } from './model/component';
import { guessWheels, intentsForWheels } from './model/guess';
import type { Measured } from './model/measure';

const vehicleAbove = (format: Format, node?: Node): Node | undefined =>
  ancestry(format, node).find((each) => vehicle.isOn(entriesOf(format, each)));

const VEHICLE_COMMANDS = {
  /** It makes the model a vehicle, if it is not one yet. */
  async guessWheels(editor) {
    const [format, chosen] = [editable(editor), unlocked(editor).at(-1)!];
    const top = vehicleAbove(format, chosen) ?? chosen;
    if (!couldBeVehicle(format, top))
      throw new NotNow('Select the top node of a model that has its four wheels as nodes of their own.');
    const wheels = guessWheels(editor.viewport.graph!, top);
    if (!wheels) throw new NotNow(`"${labelOf(format, top)}" does not stand on four round parts. Pick its wheels.`);
    await editor.mirror.editAll(intentsForWheels(format, top, wheels));
    editor.notice.show('Found four wheels. If the chevrons point backwards, choose Swap Front and Rear.');
  },

  swapAxles(editor) {
    const format = editable(editor);
    const top = vehicleAbove(format, unlocked(editor).at(-1));
    const wheels = top && wheelsOf(contextOf(format, top));
    if (!wheels?.every((wheel) => wheel !== undefined)) throw new NotNow('Select a vehicle that has four wheels.');
    return editor.mirror.editAll(intentsForWheels(format, top!, wheels.toReversed()));
  },
} satisfies Record<string, Command>;

/** The head of the Vehicle section. */
function VehicleTools({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const [context, { graph }] = [contextOf(format, nodes[0]!), editor.viewport];
  if (nodes.length > 1 || !graph?.objectOf(context.node.handle)) return null;
  const hasWheels = !wheelsOf(context).includes(undefined);
  // During Play the wheels are not where the document has them.
  const isAtRest = editor.playback.state.value === 'stopped';
  const shape = isAtRest && hasWheels && !refusalOf(context) && measured(context, graph);
  return (
    <>
      {!isAtRest && hasWheels && <p class="summary">W and S drive and brake, A and D steer, Space is the handbrake.</p>}
      {typeof shape === 'string' && <p class="summary warning">{shape}</p>}
      {typeof shape === 'object' && vehicle.read(context.entries).auto && <p class="summary">{describe(shape)}</p>}
      <div class="section-buttons">
        <CommandButton label="Guess Wheels" command="guessWheels" title="Pick the four round parts that it stands on" />
        {hasWheels && (
          <CommandButton
            label="Swap Front and Rear"
            command="swapAxles"
            title="Make it face the other way, without moving it"
          />
        )}
      </div>
    </>
  );
}

function describe({ sizes }: Measured): string {
  const meters = (...lengths: number[]): string =>
    `${lengths.map((length) => Number(length.toPrecision(3))).join(' × ')} m`.replaceAll(' ', '\u00a0');
  const chassis = meters(sizes.chassiswidth, sizes.chassisheight, sizes.chassislength);
  return `Chassis ${chassis}, wheelbase ${meters(sizes.wheelbase)}, track ${meters(sizes.track)}, wheel radius ${meters(sizes.wheelradius)}.`;
}

export default defineFeature(
  COMMANDS.of([VEHICLE_COMMANDS]),
  COMPONENT_BUTTONS.of([{ component: vehicle, Buttons: VehicleTools }]),
);
