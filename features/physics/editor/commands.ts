// Commands that bring the result of a simulation into the document.
import { Matrix4 } from 'three';
import { counted } from '../../../core/compare/records/words';
import { labelOf, nodeFor, type Format, type Node } from '../../../core/model/nodes/format';
import { DEFAULT_SCRIPT_TIMEOUT, type Jobs } from '../../../core/runtime/context/protocol';
import { editable, handlesOf, NotNow, selected, unlocked } from '../../../kit/editor/commands/guards';
import type { Command } from '../../../kit/editor/extension-points';
import { spawnWorker } from '../../../kit/editor/state/host';
import { keptPoses } from '../model/kept-poses';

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
    notice.show(`Kept the poses of ${counted(count, 'node')}.${describeParted(format, parted)}`);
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
    const poses = await new Promise<Jobs['settle']['output']>((resolve, reject) => {
      const settle = async () => (await spawning).work({ kind: 'settle', setup, nodes }).then(resolve);
      const cancel = (): void => reject(new NotNow('Settle was cancelled, so nothing was moved.'));
      editor.viewport.whileBusy('Settling…', settle, cancel).catch(reject);
    }).finally(() => void spawning.then((player) => player.end('It has settled.')).catch(() => {}));
    if (editable(editor) !== format || mirror.revision.peek() !== revision)
      throw new NotNow('The scene changed meanwhile, so nothing was moved. Settle again.');
    if (!poses.length)
      throw new NotNow('Select dynamic bodies, or meshes with no Physics. Other bodies stay where they are.');
    const rested = new Map(poses.map(([node, world]) => [nodeFor(format, node), new Matrix4().fromArray(world)]));
    const { intents, count, parted } = keptPoses(format, [...rested.keys()], (node) => rested.get(node)?.clone());
    if (!intents.length) throw new NotNow('The selection is at rest already.');
    await mirror.editAll(intents);
    notice.show(`Settled ${counted(count, 'node')}.${describeParted(format, parted)}`);
  },
} satisfies Record<string, Command>;
