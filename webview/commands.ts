import type { Signal } from '@preact/signals';
import type { ViewCommand } from '../core/protocol';
import type { Editor } from './editor';

const toggle = (setting: Signal<boolean>): void => void (setting.value = !setting.peek());

const COMMANDS: Record<ViewCommand, (editor: Editor) => unknown> = {
  pause: ({ playback }) => playback.togglePause(),
  step: ({ playback }) => playback.step(),
  stop: ({ playback }) => playback.stop(),
  delete({ selection, playback, mirror, log }) {
    const node = selection.node.peek();
    if (playback.state.peek() !== 'stopped') log.add({ level: 'info', text: 'Stop Play to edit the scene.' });
    else if (node) void mirror.edit({ kind: 'delete', nodes: [...selection.handles.peek()] });
    else log.add({ level: 'info', text: 'Select a node to delete.' });
  },
  deselect: ({ selection }) => selection.select(undefined),
  frameSelection: ({ viewport: { orbit, view }, selection }) =>
    orbit.frame(view.boundsOf(selection.node.peek()?.handle), true),
  moveTool: ({ preferences }) => (preferences.tool.value = 'move'),
  rotateTool: ({ preferences }) => (preferences.tool.value = 'rotate'),
  scaleTool: ({ preferences }) => (preferences.tool.value = 'scale'),
  toggleSpace: ({ preferences }) => toggle(preferences.usesLocalAxes),
  toggleHelpers: ({ preferences }) => toggle(preferences.showsHelpers),
  toggleHierarchy: ({ preferences }) => toggle(preferences.showsHierarchy),
  toggleInspector: ({ preferences }) => toggle(preferences.showsInspector),
  toggleConsole: ({ preferences }) => toggle(preferences.showsConsole),
};

/** The palette, a shortcut and a button all end here. */
export function runCommand(editor: Editor, command: ViewCommand): void {
  COMMANDS[command](editor);
}
