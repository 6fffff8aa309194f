// Commands that bring the result of a simulation into the document.
import { Matrix4 } from 'three';
import { labelOf, nodeFor, type Format, type Node } from '../../../core/model/nodes/format';
import { DEFAULT_SCRIPT_TIMEOUT } from '../../../core/runtime/context/protocol';
import { editable, handlesOf, selected, unlocked } from '../../../kit/editor/commands/guards';
import type { Command } from '../../../kit/editor/extension-points';
import { spawnWorker } from '../../../kit/editor/state/host';
import { NotNow } from '../../../kit/editor/state/notice';
import { keptPoses } from '../model/kept-poses';

/** The result of Settle has a handle and a matrix for each node. */
const NUMBERS_PER_PROP = 17;

const counted = (count: number): string => (count === 1 ? '1 node' : `${count} nodes`);

function describeParted(format: Format, joints: readonly Node[]): string {
  const names = joints.map((node) => `"${labelOf(format, node)}"`).join(', ');
  return names && ` The bodies of ${names} have parted, and will be joined as they now stand.`;
}

export const PHYSICS_COMMANDS = {
  /** Stores the poses of the selection and the bodies in it. It stops Play, because the view shows no edit until then. */
  async keepPoses(editor) {
    const { mirror, playback, viewport, visibility, notice } = editor;
    if (playback.state.peek() === 'stopped') throw new NotNow('Play first, and keep poses while it runs or is paused.');
    if (mirror.isReadOnly.peek()) throw new NotNow('This version of the file is read-only.');
    const format = mirror.format.peek()!;
    const { intents, count, parted } = keptPoses(format, selected(editor), (node) => {
      const pose = visibility.isLocked(node) ? undefined : viewport.view.poseOf(node.handle);
      return pose?.parentWorld.multiply(pose.local);
    });
    if (!intents.length) throw new NotNow('Nothing that is selected and unlocked has moved.');
    playback.stop();
    await mirror.editAll(intents);
    notice.show(`Kept the poses of ${counted(count)}.${describeParted(format, parted)}`);
  },

  async settle(editor) {
    const { mirror, notice } = editor;
    unlocked(editor);
    const [format, revision, nodes] = [editable(editor), mirror.revision.peek(), handlesOf(editor.movable.peek())];
    const setup = {
      file: format.tree.root.value,
      handles: format.tree.handles(),
      scriptTimeout: DEFAULT_SCRIPT_TIMEOUT,
    };
    const spawning = spawnWorker(() => {});
    const numbers = await new Promise<ArrayLike<number>>((resolve, reject) => {
      const settle = async () => (await spawning).work({ kind: 'settle', setup, nodes }).then(resolve);
      const cancel = (): void => reject(new NotNow('Settle was cancelled, so nothing was moved.'));
      editor.viewport.whileBusy('Settling…', settle, cancel).catch(reject);
    }).finally(() => void spawning.then((player) => player.end('It has settled.')).catch(() => {}));
    if (editable(editor) !== format || mirror.revision.peek() !== revision)
      throw new NotNow('The scene changed meanwhile, so nothing was moved. Settle again.');
    if (!numbers.length)
      throw new NotNow('Select dynamic bodies, or meshes with no Physics. Other bodies stay where they are.');
    const worlds = Array.from({ length: numbers.length / NUMBERS_PER_PROP }, (_, i) => {
      const at = i * NUMBERS_PER_PROP;
      return [nodeFor(format, numbers[at]!), new Matrix4().fromArray(numbers, at + 1)] as const;
    });
    const rested = new Map(worlds);
    const { intents, count, parted } = keptPoses(format, [...rested.keys()], (node) => rested.get(node)?.clone());
    if (!intents.length) throw new NotNow('The selection is at rest already.');
    await mirror.editAll(intents);
    notice.show(`Settled ${counted(count)}.${describeParted(format, parted)}`);
  },
} satisfies Record<string, Command>;
