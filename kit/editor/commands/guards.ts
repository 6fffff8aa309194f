// What a command needs. Each throws `NotNow` with what the user should do first.
import type { Format, Node } from '../../../core/model/nodes/format';
import type { Editor } from '../editor';

/** Thrown by a command that does not apply just now. Its message is shown as a notice. */
export class NotNow extends Error {}

export function editable({ mirror, playback }: Editor): Format {
  if (mirror.isReadOnly.peek()) throw new NotNow('This version of the file is read-only.');
  if (playback.state.peek() !== 'stopped') throw new NotNow('Stop Play to edit the scene.');
  return mirror.format.peek()!;
}

export function selected({ selection }: Editor, fewest = 1): readonly Node[] {
  const nodes = selection.nodes.peek();
  if (nodes.length < fewest) throw new NotNow(`Select ${fewest > 1 ? `at least ${fewest} nodes` : 'a node'} first.`);
  return nodes;
}

/** The selection, if the document is editable and none of it is locked. */
export function unlocked(editor: Editor, fewest = 1): readonly Node[] {
  editable(editor);
  // Commands measure the nodes as they are drawn, which must be as the document has them.
  editor.posePreview.peek()?.stop();
  const nodes = selected(editor, fewest);
  if (nodes.some(editor.visibility.isLocked)) throw new NotNow('The selection is locked. Unlock it first.');
  return nodes;
}

export const handlesOf = (nodes: readonly Node[]): number[] => nodes.map(({ handle }) => handle);

/** The selected node, for a preview that needs Play to be stopped. It works in a file that cannot be edited. */
export function selectedWhileStopped(editor: Editor): Node {
  if (editor.playback.state.peek() !== 'stopped') throw new NotNow('Stop Play first.');
  return selected(editor).at(-1)!;
}
