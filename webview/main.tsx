// The features' styles must come after these, so that they win a tie.
import './styles/editor.css';

import { render } from 'preact';
import '../features/landscape/editor/landscape.css';
import '../features/packs/editor/packs.css';
import '../features/world/editor/worlds.css';
import { keepLandscapeLive } from '../features/landscape/editor/live-picture';
import { followScriptErrors } from '../features/script/editor/script-errors';
import { showPointClouds } from '../features/sensor/editor/point-clouds';
import { runCommand } from '../kit/editor/commands';
import { acceptDrops } from '../kit/editor/commands/file-drop';
import { createEditor } from '../kit/editor/editor';
import { assets, memory, post, receiveAnswer } from '../kit/editor/state/host';
import type { ToView } from '../protocol/editor';
import '../registry/editor';
import { routeKeys } from './keyboard';
import { App } from './panels/app';
import { preventStrayMenus } from './stray-menus';
import { addViewportTools } from './tools/viewport-tools';

export const editor = createEditor();
addViewportTools(editor);
keepLandscapeLive(editor);
showPointClouds(editor);

window.addEventListener('message', ({ data: message }: MessageEvent<ToView>) => {
  switch (message.type) {
    case 'command':
      return runCommand(editor, message.command, message.argument);
    case 'snapSteps':
      return void (editor.gizmo.steps.value = message.steps);
    case 'automaticLevels':
      return void (editor.hasAutomaticLevels.value = message.isOn);
    case 'play':
      // Scripts read the keys of the viewport.
      editor.viewport.canvas.focus();
      return editor.playback.play(message.settings);
    case 'generatorSaved':
      return void editor.generators.run(message.node, { isUnasked: true });
    case 'unsavedGenerators':
      return editor.generators.noteUnsaved(message.nodes);
    case 'standing':
      return editor.gitStatus.receive(message);
    case 'deleted':
      return void (editor.gitStatus.isDeleted.value = message.isDeleted);
    case 'linksChanged':
      return editor.links.reload(message.links);
    case 'answer':
      return receiveAnswer(message.id, message.result);
    case 'asset':
      return assets.receive(message.reply);
    case 'document':
    case 'unreadable':
    case 'patches':
    case 'outcome':
      return editor.mirror.receive(message);
  }
});

render(<App editor={editor} />, document.getElementById('app')!);
routeKeys(editor);
preventStrayMenus();
acceptDrops(editor);
followScriptErrors(editor);
post({ type: 'ready' });
memory.subscribe((value) => post({ type: 'memory', memory: value }));
