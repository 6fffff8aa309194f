import { Box3, Vector3 } from 'three';
import { pathOf, pathThrough } from '../../../core/model/derive/points';
import { labelOf, nodesUnder, type Format, type Node } from '../../../core/model/nodes/format';
import { insideAny } from '../../../core/model/nodes/placement';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { measure } from '../../../viewer/specimen';
import type { Editor } from '../editor';
import { ADD_MENU_ITEMS, type Command, type Commands } from '../extension-points';
import { call, choose } from '../state/host';
import { FILE_COMMANDS } from './files';
import { editable, handlesOf, NotNow, selected, unlocked } from './guards';
import { middleOfView, present, restingPlace, rounded, spotInSight } from './placing';

const FROM_FILES = [
  { id: 'importModel', label: 'Import Model…', description: 'Its data goes into the scene', section: 'From a file' },
  { id: 'linkModel', label: 'Link Model…', description: 'It follows its file', section: 'From a file' },
];

const onSelection =
  (kind: 'duplicate' | 'group' | 'ungroup' | 'delete'): Command =>
  async (editor) => {
    editable(editor);
    const chosen = kind === 'duplicate' ? selected(editor) : unlocked(editor);
    const nodes = chosen.filter((node) => node.kind !== 'terrain' || chosen.length === 1);
    if (kind === 'delete' && nodes.length < chosen.length)
      editor.notice.show('The terrain was kept. Select it alone to delete it.');
    present(editor, await editor.mirror.edit({ kind, nodes: handlesOf(nodes) }));
  };

/** Where a new node goes. One with a size is placed clear of other nodes. */
async function placeFor(editor: Editor, addable: string): Promise<Vec3> {
  const format = editable(editor);
  const { size, section } = format.addables.find(({ id }) => id === addable) ?? {};
  const isShape = section === 'Shapes' || (section !== undefined && addable === 'box');
  if (!isShape && !size) return rounded(middleOfView(editor));
  const header = format.kind !== 'scene' && { schemaVersion: 2, environment: {} };
  const bounds = size
    ? new Box3().setFromCenterAndSize(new Vector3(0, size[1] / 2, 0), new Vector3(...size))
    : await measure({ ...header, ...format.contentOf(addable, [0, 0, 0]) }, editor.services);
  return restingPlace(editor, bounds, spotInSight(editor));
}

/** Adds a node in the middle of the view, or at its parent's origin. */
async function add(editor: Editor, id: unknown, parent?: Node): Promise<void> {
  const format = editable(editor);
  const { addables, kind } = format;
  const fromFeatures = ADD_MENU_ITEMS.all.filter((item) => item.isOffered(format));
  const choices = [...addables, ...(kind === 'scene' && !parent ? FROM_FILES : []), ...fromFeatures];
  const addable = typeof id === 'string' ? id : (await choose('Choose what to add', choices))?.id;
  if (addable === 'importModel' || addable === 'linkModel') return FILE_COMMANDS[addable](editor) as Promise<void>;
  const item = ADD_MENU_ITEMS.all.find((each) => each.id === addable);
  if (item) return void (await item.run(editor));
  if (!addable) return;
  if (addables.some((each) => each.id === addable && each.attaches)) parent ??= editor.selection.node.peek();
  const pose = parent && editor.viewport.view.poseOf(parent.handle);
  const at = pose ? pose.parentWorld.multiply(pose.local).elements.slice(12, 15) : await placeFor(editor, addable);
  present(editor, await editor.mirror.edit({ kind: 'add', addable, at: at as Vec3, parent: parent?.handle }));
}

async function copy(editor: Editor): Promise<boolean> {
  const nodes = selected(editor);
  const isCopied = (await call('copy', handlesOf(nodes))) ?? false;
  if (isCopied) editor.notice.show(`Copied ${nodes.length === 1 ? '1 node' : `${nodes.length} nodes`}.`);
  return isCopied;
}

/** Moves the selection past the next sibling that is not selected. */
const reorder =
  (direction: 1 | -1): Command =>
  (editor) => {
    const [nodes, format] = [unlocked(editor), editable(editor)];
    const parent = format.parentOf(nodes[0]!);
    if (!parent || nodes.some((node) => format.parentOf(node) !== parent))
      throw new NotNow('Select nodes that have the same parent.');
    const siblings = format.childrenOf(parent);
    const isChosen = (node: Node): boolean => editor.selection.handles.peek().has(node.handle);
    const index = direction < 0 ? Math.max(siblings.findIndex(isChosen) - 1, 0) : siblings.findLastIndex(isChosen) + 2;
    const before = siblings[index]?.handle;
    return editor.mirror.edit({ kind: 'move', nodes: handlesOf(nodes), parent: parent.handle, before });
  };

async function reparent(editor: Editor): Promise<void> {
  const [nodes, format] = [unlocked(editor), editable(editor)];
  const isMoved = insideAny(format, nodes);
  const parents = nodesUnder(format).filter((node) => format.can(node, 'children') && !isMoved(node));
  const choices = parents.map((node) => ({ node, label: labelOf(format, node), description: pathTo(format, node) }));
  const parent = (await choose('Choose the new parent', choices))?.node.handle;
  if (parent !== undefined)
    present(editor, await editor.mirror.edit({ kind: 'move', nodes: handlesOf(nodes), parent }));
}

function pathTo(format: Format, node: Node): string {
  const parent = format.parentOf(node);
  return parent && parent !== format.root
    ? `${pathTo(format, parent)}/${labelOf(format, parent)}`.replace(/^\//, '')
    : '';
}

/** For any component that has a path. */
const insertPoint =
  (side: 'before' | 'after'): Command =>
  async (editor) => {
    const [format, node] = [editable(editor), selected(editor).at(-1)!];
    if (!pathOf(format, node) && !pathThrough(format, node))
      throw new NotNow('Select a spline, a conveyor or one of their points.');
    present(editor, await editor.mirror.edit({ kind: 'insertPoint', node: node.handle, side }));
  };

export const STRUCTURE_COMMANDS = {
  add: (editor, id) => add(editor, id),
  addChild(editor, id) {
    const parent = selected(editor).at(-1)!;
    return add(editor, id, editable(editor).can(parent, 'children') ? parent : undefined);
  },
  delete: onSelection('delete'),
  duplicate: onSelection('duplicate'),
  group: onSelection('group'),
  ungroup: onSelection('ungroup'),
  copy,
  async cut(editor) {
    const nodes = handlesOf(unlocked(editor));
    if (await copy(editor)) await editor.mirror.edit({ kind: 'delete', nodes });
  },
  async paste(editor, text) {
    editable(editor);
    present(editor, await call('paste', typeof text === 'string' ? text : ''));
  },
  async copyName(editor) {
    const format = editor.mirror.format.peek()!;
    const names = selected(editor).map((node) => format.nameOf(node));
    await call('copyText', names.join('\n'));
    editor.notice.show(names.length === 1 ? `Copied "${names[0]}".` : `Copied ${names.length} names.`);
  },
  rename(editor) {
    const node = selected(editor).at(-1)!;
    if (!editable(editor).can(node, 'rename')) throw new NotNow('This node has no name in this format.');
    editor.preferences.showsHierarchy.value = true;
    editor.renaming.value = node.handle;
  },
  moveUp: reorder(-1),
  moveDown: reorder(1),
  reparent,
  insertPointBefore: insertPoint('before'),
  insertPointAfter: insertPoint('after'),
} satisfies Commands;
