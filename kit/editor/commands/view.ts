// Commands that change how the scene is looked at, and which tool is active.
import type { Signal } from '@preact/signals';
import { writeViewpoint } from '../../../core/model/nodes/viewpoint';
import { overviewOf } from '../../../viewer/camera-rules';
import type { Side } from '../../../viewer/orbit';
import type { Command, Commands } from '../extension-points';
import { chooseOne } from '../state/host';
import type { Pivot, Snap, Tool } from '../state/preferences';
import { editable, handlesOf, NotNow, selected } from './guards';

export const SNAPS: readonly { id: Snap; label: string; description: string }[] = [
  { id: 'off', label: 'No snap', description: 'Hold Shift during a drag to snap to the grid' },
  { id: 'grid', label: 'Grid', description: 'In steps, which are in Settings' },
  { id: 'surface', label: 'Surface', description: 'Rests on what is under the pointer' },
  { id: 'vertex', label: 'Vertex', description: 'Its nearest corner meets the one under the pointer' },
];
export const PIVOTS: readonly { id: Pivot; label: string; description: string }[] = [
  { id: 'centre', label: 'Center', description: 'The middle of the selection' },
  { id: 'active', label: 'Active', description: 'The node that was selected last' },
  { id: 'each', label: 'Each', description: 'Every node stays where it is' },
];

const toggle = (setting: Signal<boolean>): void => void (setting.value = !setting.peek());

const useTool =
  (tool: Tool): Command =>
  ({ preferences, flight, toolbox }) => {
    toolbox.deactivate();
    preferences.tool.value = tool;
    flight.isOn.value = false;
  };

const lookFrom =
  (side: Side): Command =>
  ({ viewport, flight }) => {
    flight.isOn.value = false;
    viewport.orbit.lookFrom(side);
  };

export const toggleDock =
  (dock: string): Command =>
  ({ preferences }) => {
    preferences.showsConsole.value = !preferences.showsConsole.peek() || preferences.dock.peek() !== dock;
    preferences.dock.value = dock;
  };

export const VIEW_COMMANDS = {
  selectTool: useTool('select'),
  moveTool: useTool('move'),
  rotateTool: useTool('rotate'),
  scaleTool: useTool('scale'),
  rulerTool: useTool('ruler'),
  async useTool(editor, id) {
    const { toolbox, flight, viewport } = editor;
    const { kind } = editable(editor);
    const tools = toolbox.offered.peek();
    if (!tools.some((tool) => typeof id !== 'string' || tool.id === id))
      throw new NotNow(`A ${kind} has no such tool.`);
    const choices = tools.map((tool) => ({ id: tool.id, label: tool.label, description: tool.shortcut }));
    const choice = await chooseOne('Take up a tool', choices, id);
    if (!choice) return;
    flight.isOn.value = false;
    toolbox.activate(choice.id);
    viewport.canvas.focus();
  },
  toggleSpace: ({ preferences }) => toggle(preferences.usesLocalAxes),
  async chooseSnap({ preferences: { snap } }, id) {
    snap.value = (await chooseOne('Snap a drag to', SNAPS, id))?.id ?? snap.peek();
  },
  async choosePivot({ preferences: { pivot } }, id) {
    pivot.value = (await chooseOne('Turn and scale several nodes about', PIVOTS, id))?.id ?? pivot.peek();
  },

  deselect({ selection, ruler, flight }) {
    if (flight.isOn.peek()) flight.isOn.value = false;
    else if (ruler.ends.peek().length) ruler.clear();
    else selection.select(undefined);
  },
  selectAll({ mirror, selection, visibility }) {
    const format = mirror.format.peek()!;
    const isConcealed = visibility.isConcealed.peek();
    const nodes = format.childrenOf(format.root).filter((node) => !visibility.isLocked(node) && !isConcealed?.(node));
    selection.selectAll(handlesOf(nodes.filter(({ kind }) => kind !== 'terrain')));
  },
  toggleHidden: (editor) => editor.visibility.toggle(editor.visibility.hidden, selected(editor)),
  toggleLock: (editor) => editor.visibility.toggle(editor.visibility.locked, selected(editor)),
  toggleIsolation(editor) {
    const { isolated } = editor.visibility;
    isolated.value = new Set(isolated.peek().size ? [] : handlesOf(selected(editor)));
  },
  showAll: ({ visibility }) => visibility.showAll(),

  frameSelection({ viewport: { orbit, view }, selection, mirror }) {
    const nodes = selection.nodes.peek();
    orbit.frame(nodes.length ? view.boundsOf(nodes) : overviewOf(mirror.format.peek()!, view), true);
  },
  toggleFollow({ follower, flight }) {
    flight.isOn.value = false;
    toggle(follower.isOn);
  },
  toggleFlight({ follower, flight }) {
    follower.isOn.value = false;
    toggle(flight.isOn);
  },
  toggleProjection({ viewport: { orbit }, flight }) {
    flight.isOn.value = false;
    orbit.setOrthographic(!orbit.isOrthographic.peek());
  },
  viewTop: lookFrom('Top'),
  viewBottom: lookFrom('Bottom'),
  viewFront: lookFrom('Front'),
  viewBack: lookFrom('Back'),
  viewRight: lookFrom('Right'),
  viewLeft: lookFrom('Left'),
  async storeView(editor) {
    const { mirror, viewport, follower, selection, notice } = editor;
    const format = editable(editor);
    if (format.kind !== 'scene') throw new NotNow(`A ${format.kind} has no place to store a view.`);
    const subject = follower.isOn.peek() ? selection.node.peek() : undefined;
    const node = format.root.handle;
    await mirror.edit(
      { kind: 'entry', node, key: 'editorView', value: writeViewpoint(viewport.orbit.viewpoint) },
      { kind: 'entry', node, key: 'editorFollow', value: (subject && format.nameOf(subject)) || undefined },
    );
    notice.show('The scene will open with this view.');
  },

  toggleHelpers: ({ preferences }) => toggle(preferences.showsHelpers),
  toggleHierarchy: ({ preferences }) => toggle(preferences.showsHierarchy),
  toggleInspector: ({ preferences }) => toggle(preferences.showsInspector),
  toggleConsole: toggleDock('console'),
  toggleAssets: toggleDock('assets'),
} satisfies Commands;
