import type { ViewCommand } from '../../core/protocol';
import { runCommand } from '../commands';
import type { Editor } from '../editor';
import { post } from '../host';
import { Icon, IconButton } from './icon';

export function Toolbar({ editor }: { editor: Editor }) {
  const { preferences, playback, canEdit, mirror } = editor;
  const run = (command: ViewCommand) => () => runCommand(editor, command);
  const request = (name: 'play' | 'add') => () => post({ type: 'request', request: name });
  const [tool, isLocal, state] = [preferences.tool.value, preferences.usesLocalAxes.value, playback.state.value];
  const [isLocked, isStopped] = [!canEdit.value, state === 'stopped'];
  const panelToggle = (icon: string, name: 'Hierarchy' | 'Console' | 'Inspector') => {
    const isShown = preferences[`shows${name}`].value;
    return (
      <IconButton
        icon={isShown ? icon : `${icon}-off`}
        label={`${isShown ? 'Hide' : 'Show'} ${name}`}
        onClick={run(`toggle${name}`)}
      />
    );
  };

  return (
    <div class="toolbar" role="toolbar" aria-label="Scene tools">
      <div class="tools">
        <IconButton
          icon="move"
          label="Move"
          shortcut="W"
          pressed={tool === 'move'}
          disabled={isLocked}
          onClick={run('moveTool')}
        />
        <IconButton
          icon="rotate"
          label="Rotate"
          shortcut="E"
          pressed={tool === 'rotate'}
          disabled={isLocked}
          onClick={run('rotateTool')}
        />
        <IconButton
          icon="scale"
          label="Scale"
          shortcut="R"
          pressed={tool === 'scale'}
          disabled={isLocked}
          onClick={run('scaleTool')}
        />
        <IconButton
          icon={isLocal ? 'symbol-method' : 'globe'}
          label={isLocal ? 'Local axes: switch to world' : 'World axes: switch to local'}
          text={isLocal ? 'Local' : 'World'}
          shortcut="Q"
          disabled={isLocked}
          onClick={run('toggleSpace')}
        />
        <span class="divider" />
        <IconButton icon="add" label="Add" text="Add" disabled={isLocked} onClick={request('add')} />
        {mirror.isReadOnly.value && (
          <span class="note">
            <Icon name="lock-small" /> Read-only
          </span>
        )}
      </div>
      <div class="tools transport">
        <IconButton icon="play" label="Play" disabled={!isStopped && state !== 'paused'} onClick={request('play')} />
        <IconButton
          icon="debug-pause"
          label="Pause"
          pressed={state === 'paused'}
          disabled={isStopped}
          onClick={run('pause')}
        />
        <IconButton icon="debug-step-over" label="Step" disabled={isStopped} onClick={run('step')} />
        <IconButton icon="debug-stop" label="Stop" disabled={isStopped} onClick={run('stop')} />
      </div>
      <div class="tools">
        <IconButton icon="screen-full" label="Frame Selection" shortcut="F" onClick={run('frameSelection')} />
        <IconButton
          icon="grid"
          label="Grid and Helpers"
          pressed={preferences.showsHelpers.value}
          onClick={run('toggleHelpers')}
        />
        <span class="divider" />
        {panelToggle('layout-sidebar-left', 'Hierarchy')}
        {panelToggle('layout-panel', 'Console')}
        {panelToggle('layout-sidebar-right', 'Inspector')}
      </div>
    </div>
  );
}
