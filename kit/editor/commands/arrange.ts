// Commands that drop, align and distribute the selection.
import { Ray, Vector3, type Box3 } from 'three';
import type { Node } from '../../../core/model/nodes/format';
import { insideAny } from '../../../core/model/nodes/placement';
import type { Vec3 } from '../../../core/model/nodes/transform';
import type { Editor } from '../editor';
import type { Commands } from '../extension-points';
import { chooseOne } from '../state/host';
import { DraggedNode } from '../tools/dragged-node';
import { editable, NotNow, unlocked } from './guards';

const AXES = ['X', 'Y', 'Z'];
const EDGES = { min: 'lowest', centre: 'middle', max: 'highest' };
/** Sample points under a bounding box, from -1 to 1. They are inset, so that a neighbor is not taken for a floor. */
const FOOTPRINT = [-0.98, 0, 0.98].flatMap((x) => [-0.98, 0, 0.98].map((z) => new Vector3(x, 0, z)));

interface Piece {
  node: Node;
  bounds: Box3;
}

function piecesOf(editor: Editor, fewest: number): Piece[] {
  unlocked(editor, fewest);
  const nodes = editor.movable.peek();
  if (nodes.length < fewest) throw new NotNow(`Select at least ${fewest} that can move and are not inside each other.`);
  return nodes.map((node) => ({ node, bounds: editor.viewport.view.boundsOf([node], true) }));
}

async function shift(editor: Editor, pieces: Piece[], axis: number, distanceOf: (piece: Piece, i: number) => number) {
  const format = editable(editor);
  const intents = pieces.flatMap((piece, i) => {
    const distance = distanceOf(piece, i);
    const motion = { shift: AXES.map((_, each) => (each === axis ? distance : 0)) as Vec3 };
    const isThere = Math.abs(distance) < 1e-6;
    return isThere ? [] : new DraggedNode(format, editor.viewport.view, piece.node).intentFor(motion, true);
  });
  if (!intents.length) throw new NotNow('The selection is there already.');
  await editor.mirror.editAll(intents);
}

function edgeOf(bounds: Box3, edge: string, axis: number): number {
  const [min, max] = [bounds.min.getComponent(axis), bounds.max.getComponent(axis)];
  return edge === 'min' ? min : edge === 'max' ? max : (min + max) / 2;
}

export const ARRANGE_COMMANDS = {
  /** Drops each node onto the highest surface under it, or y = 0. Rays start at its center, so a sunken node rises. */
  dropToFloor(editor) {
    const pieces = piecesOf(editor, 1);
    const isCarried = insideAny(editable(editor), editor.movable.peek());
    return shift(editor, pieces, 1, ({ bounds }) => {
      const [centre, half] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3()).divideScalar(2)];
      const heights = FOOTPRINT.flatMap((spot) => {
        const down = new Ray(spot.clone().multiply(half).add(centre), new Vector3(0, -1, 0));
        down.origin.y += 1e-4;
        return editor.viewport.view.cast(down, isCarried)?.point.y ?? [];
      });
      return (heights.length ? Math.max(...heights) : 0) - bounds.min.y;
    });
  },

  async align(editor, how) {
    piecesOf(editor, 2);
    const choices = AXES.flatMap((name, axis) =>
      Object.entries(EDGES).map(([edge, word]) => {
        return { id: `${name.toLowerCase()}-${edge}`, label: `${name}: ${word}`, axis, edge };
      }),
    );
    const choice = await chooseOne('Line them up at their', choices, how);
    if (!choice) return;
    const { axis, edge } = choice;
    const pieces = piecesOf(editor, 2);
    const line = edgeOf(editor.viewport.view.boundsOf(editor.movable.peek(), true), edge, axis);
    await shift(editor, pieces, axis, ({ bounds }) => line - edgeOf(bounds, edge, axis));
  },

  /** The outer two nodes stay, and the gaps between all become equal. */
  async distribute(editor, along) {
    piecesOf(editor, 3);
    const choices = AXES.map((name, axis) => ({ id: name.toLowerCase(), label: `Along ${name}`, axis }));
    const axis = (await chooseOne('Space them evenly', choices, along))?.axis;
    if (axis === undefined) return;
    const at = ({ bounds }: Piece, edge: string): number => edgeOf(bounds, edge, axis);
    const pieces = piecesOf(editor, 3).sort((a, b) => at(a, 'centre') - at(b, 'centre'));
    const filled = pieces.reduce((sum, piece) => sum + at(piece, 'max') - at(piece, 'min'), 0);
    let next = at(pieces[0]!, 'min');
    const gap = (at(pieces.at(-1)!, 'max') - next - filled) / (pieces.length - 1);
    await shift(editor, pieces, axis, (piece) => {
      const distance = next - at(piece, 'min');
      next = at(piece, 'max') + distance + gap;
      return distance;
    });
  },
} satisfies Commands;
