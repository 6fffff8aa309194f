// The features' styles must come after these, so that they win a tie.
import './styles/editor.css';

import { render } from 'preact';
import { runCommand } from '../kit/editor/commands';
import { acceptDrops } from '../kit/editor/commands/file-drop';
import { Editor, EditorContext } from '../kit/editor/editor';
import { MESSAGE_HANDLERS, VIEWPORT_TOOLS, type MessageHandlers } from '../kit/editor/extension-points';
import { assets, connection, memory, post } from '../kit/editor/state/host';
import type { ToView } from '../protocol/editor';
import '../registry/editor';
import type { DocumentMessage } from '../viewer/mirror';
import { routeKeys } from './keyboard';
import { App } from './panels/app';
import { preventStrayMenus } from './stray-menus';
import { placeTool } from './tools/place-tool';
import { scatterTool } from './tools/scatter-tool';

export const editor = new Editor();
editor.toolbox.add(...[placeTool, scatterTool, ...VIEWPORT_TOOLS.all].map((create) => create(editor)));

const toMirror = ({ mirror }: Editor, message: DocumentMessage): void => mirror.receive(message);

const BUILT_IN: MessageHandlers = {
  document: toMirror,
  unreadable: toMirror,
  patches: toMirror,
  outcome: toMirror,
  command: (_, { command, argument }) => runCommand(editor, command, argument),
  snapSteps: ({ gizmo }, { steps }) => (gizmo.steps.value = steps),
  play({ viewport, playback }, { settings }) {
    // Scripts read the keys of the viewport.
    viewport.canvas.focus();
    playback.play(settings);
  },
  gitStatus: ({ gitStatus }, message) => (gitStatus.value = { ...message, marks: new Map(message.marks) }),
  deleted: ({ isDeleted }, message) => (isDeleted.value = message.isDeleted),
  linksChanged: ({ links }, message) => links.reload(message.links),
  call: (_, { packet }) => void connection.receive(packet),
  asset: (_, { packet }) => void assets.receive(packet),
};

window.addEventListener('message', ({ data: message }: MessageEvent<ToView>) => {
  for (const handlers of [BUILT_IN, ...MESSAGE_HANDLERS.all]) handlers[message.type]?.(editor, message as never);
});

render(
  <EditorContext value={editor}>
    <App editor={editor} />
  </EditorContext>,
  document.getElementById('app')!,
);
routeKeys(editor);
preventStrayMenus();
acceptDrops(editor);
post({ type: 'ready' });
memory.subscribe((value) => post({ type: 'memory', memory: value }));
