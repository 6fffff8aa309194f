import { contextOf } from '../../../core/model/components/context';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import type { Inspected } from '../../../kit/editor/extension-points';
import { measured, refusalOf, vehicle, wheelsOf } from '../model/component';
import type { Measured } from '../model/measure';

/** The head of the Vehicle section. */
export function VehicleTools({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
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
