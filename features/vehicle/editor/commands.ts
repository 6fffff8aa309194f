import { entriesOf } from '../../../core/model/components/component';
import { contextOf } from '../../../core/model/components/context';
import { labelOf, type Format, type Node } from '../../../core/model/nodes/format';
import { ancestry } from '../../../core/model/nodes/placement';
import { editable, unlocked } from '../../../kit/editor/commands/guards';
import type { Command } from '../../../kit/editor/extension-points';
import { NotNow } from '../../../kit/editor/state/notice';
import { couldBeVehicle, vehicle, wheelsOf } from '../model/component';
import { guessWheels, intentsForWheels } from '../model/guess';

const vehicleAbove = (format: Format, node?: Node): Node | undefined =>
  ancestry(format, node).find((each) => vehicle.isOn(entriesOf(format, each)));

export const VEHICLE_COMMANDS = {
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
